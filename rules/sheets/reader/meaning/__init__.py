"""Decides what each passage says about the character."""
