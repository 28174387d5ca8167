"""Dice: what was asked (notation), what was rolled (pools), and how likely it was (odds)."""
