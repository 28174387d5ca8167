"""Writes and reads our own sheet text, which exports, Edit and the `traits` boxes use."""
