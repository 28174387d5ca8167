"""Draws the cards of character sheets."""
