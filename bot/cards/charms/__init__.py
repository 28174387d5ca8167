"""The cards of Charms."""
