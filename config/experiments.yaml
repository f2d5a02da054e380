# Changes to the defaults, which `dayside defaults experiments` prints. docs/configuration.md explains the keys.
experiments: {}
