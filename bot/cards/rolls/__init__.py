"""The cards of plain rolls, stunts and odds."""
