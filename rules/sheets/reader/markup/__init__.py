"""Turns a file into plain lines."""
