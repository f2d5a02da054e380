"""Downloads, checksums and the mirror."""
