"""The compressed likelihood, whose cost is independent of the cadence count."""
