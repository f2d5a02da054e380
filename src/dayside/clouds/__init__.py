"""What the reflected light says about clouds: DISORT, Mie scattering and condensation."""
