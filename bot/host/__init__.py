"""What a host does at the command line: running the bot, and checking on it."""
