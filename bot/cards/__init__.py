"""State as text and plain descriptions of controls. Nothing here calls Discord or changes a game."""
