"""Rolls for several: the GM calls for one, or one character rolls against another."""
