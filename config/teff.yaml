# Changes to the defaults, which `dayside defaults teff` prints. docs/temperatures.md explains the keys.
teff: {}
