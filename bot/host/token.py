"""The bot's token."""

import os

REJECTED = "Discord rejected DISCORD_TOKEN. Reset the token in the Developer Portal; see docs/setup.md."


class TokenError(Exception):
    """A fault in the token, which trying again won't mend. The text is for whoever hosts the bot."""


def read_token() -> str:
    token = os.environ.get("DISCORD_TOKEN", "").strip().strip("\"'")  # Docker's --env-file keeps quotes
    if not token:
        raise TokenError(
            "DISCORD_TOKEN isn't set. Put the bot's token in it, or in a .env file; see docs/setup.md."
        )
    if not (token.isascii() and token.isprintable()):
        raise TokenError("DISCORD_TOKEN has characters that no token has. Copy it again; see docs/setup.md.")
    return token
