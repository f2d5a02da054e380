# Changes to the defaults, which `dayside defaults clouds` prints. docs/clouds.md explains the keys.
clouds: {}
