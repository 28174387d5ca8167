"""Writes the two pages of docs/ that come from the bot itself. `make docs` runs it, and a test checks them."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
from discord import app_commands

from bot.cards.help.help import RULES
from tests.club import open_club

DOCS = Path(__file__).parent.parent / "docs"
GENERATED = "<!-- Written by `make docs`, from {}. Edit that instead. -->\n"

RULES_HEAD = """\
# The rules, as the bot runs them

`/help` shows the same text, a heading to a page. Each topic says how to do the thing, and then gives its rules.

The rules come from five fan-written texts for White Wolf's Exalted:

| Part | Author |
|---|---|
| Streamlined Stunt System | AlecAustin |
| Dramatic Actions | unsigned |
| Drama Mechanics: ranks, scene changes, bidding and the story bank | 1nfinite zer0's wiki |
| Another Exalted: checks, fights and wounds | Gayo |
| Prowess | the XerExaltedLite wiki |

Rolls, and fights with d10s, follow Exalted itself, as fan sites and fan software give it.

**Ruling** marks this project's own decision where a text is silent or unclear. It reaches to the end of its bullet or
paragraph.

"""
COMMANDS_HEAD = """\
# Commands

Options in brackets may be left out. `/play`, `/roll`, `/stunt`, `/odds`, `/help` and `/privacy` work anywhere; the rest
need a table. [Dice, sheets and limits](input.md) says what can be typed, and [the rules](rules.md) what it does.
"""


ON_A_POST = """
## On a post

Hold or right-click a message, and choose **Apps**.

| Command | What it does |
|---|---|
| Stunt on this post | Asks for the pool, and starts a stunt that links to the post. A GM's is for the post's author. |
| I'm bidding against that | Opens a dispute about whether the post stands. |
"""


def slash_commands(tree):
    return tree.get_commands(type=discord.AppCommandType.chat_input)


def leaves(command):
    return command.commands if isinstance(command, app_commands.Group) else [command]


def _row(command):
    usage = " ".join(
        each.display_name if each.required else f"[{each.display_name}]" for each in command.parameters
    )
    options = "".join(f"<br>`{each.display_name}`: {each.description}" for each in command.parameters)
    return f"| `{f'/{command.qualified_name} {usage}'.strip()}` | {command.description}{options} |\n"


def pages(tree):
    commands = GENERATED.format("bot/cogs") + COMMANDS_HEAD
    for top in slash_commands(tree):
        commands += f"\n## /{top.name}\n\n| Command | What it does |\n|---|---|\n" + "".join(
            map(_row, leaves(top))
        )
    commands += ON_A_POST
    return {
        "commands.md": commands,
        "rules.md": GENERATED.format("bot/cards/help/rules.md") + RULES_HEAD + RULES,
    }


async def main():
    with TemporaryDirectory() as folder:
        async with open_club(Path(folder, "game.db")) as club:
            for name, text in pages(club.env.bot.tree).items():
                (DOCS / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main())
