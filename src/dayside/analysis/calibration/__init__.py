"""Coverage tests on planets injected into real photometry."""
