"""Turning a command's name in the bot's own text into a mention, which starts it when clicked."""

import re
from collections.abc import Iterable
from dataclasses import replace

from discord import app_commands

from bot.cards.kit.card import Card

_COMMAND = re.compile(r"`/([a-z]+(?: [a-z]+)?)`")


class Mentions:
    def __init__(self) -> None:
        self._ids: dict[str, int] = {}  # by the whole name of each command that can be run

    def learn(self, synced: Iterable[app_commands.AppCommand]) -> None:
        for command in synced:
            subcommands = [each for each in command.options if isinstance(each, app_commands.AppCommandGroup)]
            names = [each.qualified_name for each in subcommands] or [command.name]
            self._ids |= dict.fromkeys(names, command.id)

    def added_to(self, card: Card) -> Card:
        if not card.mentions_commands:
            return card
        return replace(card, lines=[_COMMAND.sub(self._mention, line) for line in card.lines])

    def _mention(self, found: re.Match[str]) -> str:
        name = found[1]
        if name not in self._ids:
            return found[0]
        return f"</{name}:{self._ids[name]}>"
