"""Code that exists only to rebuild the two papers."""
