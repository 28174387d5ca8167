"""Discord and storage. docs/architecture.md follows one move from end to end."""
