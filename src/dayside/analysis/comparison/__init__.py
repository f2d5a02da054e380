"""Model comparison by leave-one-out cross-validation and evidence."""
