"""The real process, against a stand-in for Discord on loopback. simcord skips login and the gateway."""
