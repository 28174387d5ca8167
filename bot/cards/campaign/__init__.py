"""The cards of the recap and undo."""
