"""The cards of Dramatic actions."""
