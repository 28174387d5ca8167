"""Reads and writes sheets, and holds the moves that change one."""
