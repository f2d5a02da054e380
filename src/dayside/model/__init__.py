"""The phase-curve model: its parameters and additive components."""
