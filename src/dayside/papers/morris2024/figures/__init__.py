"""Figures of Morris, Heng & Kitzmann (2024)."""
