"""What the bot needs on Discord, and which of that it lacks."""

import discord

from bot.cards.kit.card import Card
from bot.delivery.errors import MISSING_ACCESS, UNKNOWN_SERVER, fails_with
from bot.delivery.places import is_a_private_thread
from rules.core.errors import Refusal
from rules.core.text import listing

NEEDED = {
    "View Channel": discord.Permissions(view_channel=True),
    "Send Messages": discord.Permissions(send_messages=True),
    "Send Messages in Threads": discord.Permissions(send_messages_in_threads=True),
    "Embed Links": discord.Permissions(embed_links=True),
    "Attach Files": discord.Permissions(attach_files=True),
    "Add Reactions": discord.Permissions(add_reactions=True),
    "Read Message History": discord.Permissions(read_message_history=True),
}
SHUT_OUT = "I'm not in this private thread, so I can't hear reactions or post turns. Mention me here once, to add me."


def invite_link(application: int) -> str:
    asked_for = discord.Permissions(sum(each.value for each in NEEDED.values()))
    return discord.utils.oauth_url(application, permissions=asked_for)


def lacking(has: discord.Permissions) -> list[str]:
    if has.administrator:
        return []
    return [name for name, permission in NEEDED.items() if not permission <= has]


def _lacking_here(interaction: discord.Interaction) -> list[str]:
    has = interaction.app_permissions
    channel = interaction.channel
    not_needed = "Send Messages" if isinstance(channel, discord.Thread) else "Send Messages in Threads"
    missing = [name for name in lacking(has) if name != not_needed]
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel) and not has.connect:
        missing.append("Connect")  # without it, a voice channel's chat can't be read
    return missing


def warning_for_a_bid(interaction: discord.Interaction) -> list[Card]:
    missing = [name for name in _lacking_here(interaction) if name != "Attach Files"]
    if not missing:
        return []
    warning = (
        f"Bidding by reaction needs a permission that I lack here: {', '.join(missing)}."
        " Until somebody grants that, play with `/bid side`, `/bid equalize`, `/bid raise` and `/bid pass`."
    )
    return [Card("", [warning], private=True)]


def warning_for_a_new_table(interaction: discord.Interaction) -> list[Card]:
    missing = _lacking_here(interaction)
    if not missing:
        return []
    warning = f"I lack {listing(missing)} here. Turns, reminders, bids or exports will fail without that."
    return [Card("", [warning], private=True)]


async def warning_if_shut_out(interaction: discord.Interaction) -> list[Card]:
    """Warns if the bot isn't in this private thread. A command reaches it even from one that it hasn't joined."""
    thread = interaction.channel
    if not is_a_private_thread(thread):
        return []
    # An interaction brings its user's membership, which discord.py takes for the bot's own.
    bot = interaction.client.user
    if thread.me and bot and thread.me.id == bot.id:
        return []
    if await fails_with(thread.fetch_member(interaction.user.id), MISSING_ACCESS):
        return [Card("", [SHUT_OUT], private=True)]
    return []


class NotInTheServer(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "This server has my commands but not me, so I couldn't post a table's cards or hear its reactions."
            " Somebody with Manage Server can add me:"
        )


async def require_bot_in_the_server(interaction: discord.Interaction) -> None:
    """Refuses unless the bot is in the server. Discord's Add App can install the commands alone."""
    server = interaction.guild_id or 0
    if interaction.client.get_guild(server):
        return
    if await fails_with(interaction.client.fetch_guild(server), UNKNOWN_SERVER, MISSING_ACCESS):
        raise NotInTheServer
