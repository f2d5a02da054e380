"""The transit fit, which replaces the planet table's ephemeris and geometry with measured values."""
