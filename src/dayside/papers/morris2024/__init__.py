"""Morris, Heng & Kitzmann (2024)."""
