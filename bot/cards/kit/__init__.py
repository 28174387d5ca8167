"""What a card is, and the pieces of text that every feature uses."""
