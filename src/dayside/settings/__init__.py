"""Typed settings, overrides, and the defaults."""
