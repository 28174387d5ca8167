"""The cards of the table and its log."""
