"""Pass et al. (2019)."""
