"""Figures for any planet, drawn from saved results."""
