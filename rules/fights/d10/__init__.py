"""Fights with d10s, as Exalted's First and Second Editions have them."""
