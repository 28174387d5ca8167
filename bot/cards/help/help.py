"""/help. Its topics come from rules.md, with each number filled in from the module that holds it."""

import re
from dataclasses import dataclass
from pathlib import Path

from bot.cards.kit.card import Card, Link
from bot.cards.kit.view import view
from rules.characters import character, hardship, health, levels, motes
from rules.checks import check, modifiers
from rules.core.durations import say_duration
from rules.core.errors import Refusal
from rules.core.text import listing, pick
from rules.fights import fight
from rules.fights.d10 import attack_moves, damage, exchange
from rules.fights.fudge import defence
from rules.prowess import movement, ordeals
from rules.ranks import ladder, rainbow
from rules.scenes import compel
from rules.sheets import experience
from rules.table.game import Game
from rules.table.table import RuleSet, Settings, Table
from rules.tasks import scales, task

_MODULES = [character, hardship, motes, experience, check, modifiers, compel, task, ladder, rainbow]
_MODULES += [fight, defence, attack_moves, exchange, damage, movement, ordeals]
_TOPIC = re.compile(r"^## (.+)\n((?:(?!## ).*\n)*)", re.MULTILINE)  # a title, and all up to the next one
_HOW_TO = "How to do it"  # a topic's first page, which has no heading of its own
# A paragraph or bullet is wrapped in the file, and must be one line for Discord.
_WRAPPED_LINE_BREAK = re.compile(r"(?<!\n)\n(?!\n|- |\d\. ) *")
_ALSO_CALLED = {
    "Rolls": ("Dice", "Odds"),
    "Sheets": ("Traits", "Characters"),
    "XP": ("Experience",),
    "Charms": ("Essence", "Motes", "Anima"),
    "Charm effects": ("Effects",),
    "Dramatic actions": ("Tasks",),
    "Bidding": ("Bids",),
    "Ranks": ("Fudging",),
    "Scene changes": ("Twists", "Disputes"),
    "Story bank": ("Bank",),
    "Checks": ("Aspects",),
    "Fights": ("Combat", "Compels"),
    "Attacks": ("Defence",),
    "Turns and ticks": ("1e", "2e", "Ticks"),
    "Attacks with d10s": ("DVs",),
    "Wounds": ("Healing",),
    "Play by post": ("Threads", "Timer"),
    "The GM": ("Undo", "GM"),
}
_ON_5DF = ("Fights", "Attacks", "Wounds")
_WITH_D10S = ("Turns and ticks", "Attacks with d10s", "Health levels")
_RULE_SET_OF = {
    "Stunts": RuleSet.STUNTS,
    "Dramatic actions": RuleSet.TASKS,
    **dict.fromkeys(("Ranks", "Scene changes", "Bidding", "Story bank"), RuleSet.BIDDING),
    **dict.fromkeys(("Checks", *_ON_5DF, *_WITH_D10S), RuleSet.FIGHTS),
    "Prowess": RuleSet.PROWESS,
}
# Each line, with the rules that it needs.
TOUR = [
    (None, "**Use `/play`.** It starts or joins a game, makes your character, and has buttons for the rest."),
    (None, ""),
    (None, "If you would rather type:"),
    (None, "- **Roll dice**: `/roll`, with `12` or `dex+melee`"),
    (None, "- **Bring your own sheet**: `/sheet import`"),
    (RuleSet.STUNTS, "- **Do something spectacular**: `/stunt`"),
    (RuleSet.TASKS, "- **Work at something long**: `/dramatic start`"),
    (RuleSet.BIDDING, "- **Change the story**: `/bid scene`"),
    (RuleSet.FIGHTS, "- **Attack somebody**: `/fight attack`"),
    (RuleSet.PROWESS, "- **Run, leap or swim**: `/prowess speeds`"),
    (None, "- **Catch up**: `/table recap`"),
]


@dataclass(frozen=True)
class Page:
    heading: str
    text: str


def _say_healing_of_levels() -> str:
    by_level = {
        f"Worse damage, in a −{penalty}": times for penalty, times in levels.HEALING_BY_PENALTY.items()
    }
    every = {"Bashing": levels.HEALING_BASHING, **by_level, "The rest": levels.HEALING_THE_REST}
    return "\n".join(
        f"- {what}: {say_duration(times.exalt)}, or {say_duration(times.mortal)}."
        for what, times in every.items()
    )


def rules_text() -> str:
    """Returns rules.md, with each placeholder such as `{defence.GUARD_BONUS}` replaced by that constant."""
    template = Path(__file__).with_name("rules.md").read_text(encoding="utf-8")
    modules_by_name = {module.__name__.split(".")[-1]: module for module in _MODULES}
    return template.format(
        **modules_by_name,
        settings=Settings(),
        thresholds={harm: ", ".join(map(str, least)) for harm, least in health.THRESHOLDS.items()},
        mortal_healing=listing(say_duration(times.mortal) for times in health.HEALING.values()),
        exalt_healing=listing(say_duration(times.exalt) for times in health.HEALING.values()),
        levels_healing=_say_healing_of_levels(),
        anima=listing(f"{shows} at {least}" for least, shows in motes.ANIMA.items()),
        task_needs=listing((str(scales.successes_needed(rank)) for rank in scales.RANKS), "or"),
        shift_prices=listing((str(price) for price in ladder.PRICES_GOING_UP), "or"),
    )


def _pages(topic: str) -> list[Page]:
    """Splits a topic's text at its `###` headings."""
    parts = (part.partition("\n") for part in f"{_HOW_TO}\n{topic}".split("\n### "))
    return [Page(heading, _WRAPPED_LINE_BREAK.sub(" ", text.strip())) for heading, _, text in parts]


RULES = rules_text()
TOPICS: dict[str, list[Page]] = {title: _pages(text) for title, text in _TOPIC.findall(RULES)}


def _in_play(game: Game, rule_set: RuleSet | None) -> bool:
    table = game.maybe(Table, game.table_id)
    return table is None or rule_set is None or table.plays(rule_set)


def topics_in_play(game: Game) -> list[str]:
    titles = [title for title in TOPICS if _in_play(game, _RULE_SET_OF.get(title))]
    table = game.maybe(Table, game.table_id)
    if table is None:
        return titles
    of_other_fights = _ON_5DF if table.settings.fights.uses_d10s else _WITH_D10S
    return [title for title in titles if title not in of_other_fights]


@view("help")
def help_view(game: Game, topic: str = "", page: int = 0) -> Card:
    if topic:
        return _topic_card(_find_title(topic), page)
    lines = [line for rule_set, line in TOUR if _in_play(game, rule_set)]
    lines += ["", "Tap a topic to see how it works."]
    links = [Link(title, help_view.at(title)) for title in topics_in_play(game)]
    return Card("What do you want to do?", lines, links, private=True, mentions_commands=True)


def _topic_card(title: str, number: int) -> Card:
    """Draws one page of a topic, with a link to each of its others."""
    pages = TOPICS[title]
    if number >= len(pages):  # a link from before the topic was rewritten
        number = 0
    links = [Link(each.heading, help_view.at(title, n)) for n, each in enumerate(pages) if n != number]
    links.append(Link("All topics", help_view.at()))
    source = help_view.at(title, number)
    footer = ""
    if number:
        title += f" · {pages[number].heading}"
        footer = "A Ruling is this bot's own decision, where the authors are silent or unclear."
    lines = pages[number].text.splitlines()
    return Card(title, lines, links, footer=footer, private=True, source=source, mentions_commands=True)


def _find_title(topic: str) -> str:
    """Returns the title that was meant. A topic's other names count only if no title matches."""
    titles = {title: title for title in TOPICS}
    try:
        return pick(topic, titles, "topic")
    except Refusal:
        other_names = {name: title for title, names in _ALSO_CALLED.items() for name in names}
        return pick(topic, titles | other_names, "topic")
