# Changes to the defaults. docs/configuration.md explains every key, and `dayside defaults` prints their values.

planet_table: config/planets.csv
# The rows that the default target fits. Every row has a target of its own, listed here or not.
planets: [TrES-2 b, Kepler-7 b, Kepler-41 b, HAT-P-7 b, KOI-13 b]
results: results
downloads: downloads
seed: 2024

# These apply after every method's settings. They take any key of a method, and `system`.
#   all_planets: {priors: {hotspot_east_deg: {distribution: uniform, lower: -45, upper: 45}}}
#   per_planet: {HAT-P-7 b: {priors: {g: {distribution: fixed, value: 0}}}}
all_planets: {}
per_planet: {}
