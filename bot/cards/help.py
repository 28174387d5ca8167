"""/help. The topics come from rules.md, which is also the source of docs/rules.md."""

import re

from bot.cards.card import Card, Link, Source
from bot.cards.house_rules import rules_text
from rules.core.errors import Refusal
from rules.core.text import pick
from rules.table.game import Game

_SECTION = re.compile(r"^## (.+)\n((?:(?!## ).*\n)*)", re.MULTILINE)  # a title, and all up to the next one
# A paragraph or bullet is wrapped in the file, and must be one line for Discord.
_WRAPPED_LINE_BREAK = re.compile(r"(?<!\n)\n(?!\n|- |\d\. ) *")

RULES = rules_text()
TOPICS: dict[str, str] = {
    title: _WRAPPED_LINE_BREAK.sub(" ", text.strip()) for title, text in _SECTION.findall(RULES)
}
_ALSO_CALLED = {
    "Dice": "Rolls",
    "Odds": "Rolls",
    "Traits": "Sheets",
    "Essence": "Charms",
    "Motes": "Charms",
    "Anima": "Charms",
    "Effects": "Charms",
    "Tasks": "Dramatic actions",
    "Bids": "Bidding",
    "Fudging": "Ranks",
    "Disputes": "Scene changes",
    "Bank": "Story bank",
    "Aspects": "Checks",
    "Combat": "Fights",
    "Defence": "Attacks",
    "Compels": "Fights",
    "Healing": "Wounds",
    "Threads": "Play by post",
    "Timer": "Play by post",
    "Undo": "The GM",
    "GM": "The GM",
}

TOUR = """\
**Start a game.** The GM uses `/table open`, and each player `/table join`.
**Make a character.** `/sheet import` your own sheet, or `/sheet create` with traits such as `Dexterity 4, Melee 3`.
**Roll.** `/roll 12`, or `/roll dex+melee`. `/odds` shows your chances first.
**Use your Charms.** Write each down once with `/charm set`. Then `/roll dex+melee+tiger+4m`, or `/charm use`.
**Do something spectacular.** `/stunt`, then take sure successes or roll.
**Work at something long.** `/dramatic start`, then choose a pair for each Interval. `/dramatic plan` finds the fastest.
**Change the story.** `/bid scene`, then everyone reacts.
**Fight.** The GM uses `/gm npc` and `/fight start`. Press **Join**, and attack from the tracker.
**Roll 5dF for anything else.** `/check`.
**Run, fall, swim or starve.** `/prowess`.
**Find your place.** `/table show` says what waits on whom, and `/table log` what has happened.
**Put it right.** The GM can `/gm undo` any move.

For the rules, choose a topic:"""


def help_view(game: Game, topic: str) -> Card:
    if not topic:
        links = [Link(title, Source("help", title)) for title in TOPICS]
        return Card("Dramaturge", TOUR.splitlines(), links, private=True, source=Source("help"))
    title = _find_title(topic)
    lines = TOPICS[title].splitlines()
    footer = "A Ruling is this bot's own decision, where the authors are silent or unclear."
    back = Link("All topics", Source("help"))
    return Card(title, lines, [back], footer=footer, private=True, source=Source("help", title))


def _find_title(topic: str) -> str:
    """The title that was meant. A topic's other names count only if no title matches."""
    titles = {title: title for title in TOPICS}
    try:
        return pick(topic, titles, "topic")
    except Refusal:
        return pick(topic, titles | _ALSO_CALLED, "topic")
