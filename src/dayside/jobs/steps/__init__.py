"""The functions that the planets' rules call. A rule depends on all that its module imports, so each has its own."""
