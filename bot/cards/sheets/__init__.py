"""The cards of character sheets."""
