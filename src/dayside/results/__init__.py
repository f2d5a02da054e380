"""Saved results and their paths."""
