# The DISORT comparison, Mie scattering and condensation. docs/clouds.md explains each setting.
clouds:
  disort:
    omega: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 1.0]
    streams: 16
    nodes: 8
  figures:
    disort_omega: 0.5
    cornette_shanks_g: [-0.5, -0.2, 0.0, 0.2, 0.5]
    edge_planet: Kepler-41 b
    edge_species: [perovskite, forsterite, enstatite]
  mie:
    species: [perovskite, forsterite, enstatite, corundum, iron]
    optical_tables: {}
    bands: [kepler, tess]
    radius_um: {min: 0.001, max: 10.0, per_decade: 50}
    geometric_std: [1.0, 1.5]
  sizes:
    largest_g: 0.2
    bright_omega: 0.9
    quoted_radius_um: 0.03
  condensation:
    species: [corundum, perovskite, spinel, forsterite, enstatite, iron]
    metallicity_dex: 0.38  # Kepler-41's, as in the paper
    pressure_bar: {min: 1.0e-6, max: 100.0, per_decade: 8}
