"""The cards of a 5dF attack."""
