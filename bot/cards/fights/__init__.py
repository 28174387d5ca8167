"""The cards of fights."""
