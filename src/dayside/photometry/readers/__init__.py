"""One reader for each format. Each returns a `RawTable`, and leaves times and flags uninterpreted."""
