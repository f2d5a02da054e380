"""The stages that turn photometry into results."""
