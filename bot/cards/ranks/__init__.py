"""The cards of rank tests and contests."""
