"""The fit of the physical phase-curve model."""
