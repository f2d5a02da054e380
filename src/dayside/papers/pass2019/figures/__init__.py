"""Figures of Pass et al. (2019)."""
