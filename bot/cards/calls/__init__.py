"""The cards of calls for a roll, and opposed rolls."""
