"""The cards of scenes and their Aspects."""
