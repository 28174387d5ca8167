"""The cards of 5dF checks."""
