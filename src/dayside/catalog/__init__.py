"""Stars, planets and the planet table."""
