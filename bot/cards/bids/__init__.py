"""The cards of scene changes and disputes."""
