"""The cards of /help."""
