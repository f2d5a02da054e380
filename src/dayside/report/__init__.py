"""Tables and documents for readers, made from saved results."""
