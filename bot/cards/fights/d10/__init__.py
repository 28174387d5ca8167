"""The cards of an attack on d10s."""
