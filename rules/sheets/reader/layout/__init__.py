"""Finds the rows, sections and rated items in plain lines."""
