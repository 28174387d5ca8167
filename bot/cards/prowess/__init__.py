"""The cards of feats of Prowess."""
