"""The eclipse and phase curve, measured without an atmosphere model (docs/measurement.md)."""
