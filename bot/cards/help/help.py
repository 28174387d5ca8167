"""/help. Its topics come from rules.md, with each number filled in from the module that holds it."""

import re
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
from rules.table.game import Game
from rules.table.table import RuleSet, Settings, Table
from rules.tasks import scales, task

_MODULES = (
    character,
    hardship,
    motes,
    check,
    modifiers,
    defence,
    fight,
    attack_moves,
    exchange,
    damage,
    compel,
    movement,
    ordeals,
    ladder,
    rainbow,
    task,
)
_SECTION = re.compile(r"^## (.+)\n((?:(?!## ).*\n)*)", re.MULTILINE)  # a title, and all up to the next one
# A paragraph or bullet is wrapped in the file, and must be one line for Discord.
_WRAPPED_LINE_BREAK = re.compile(r"(?<!\n)\n(?!\n|- |\d\. ) *")
_ALSO_CALLED = {
    "Dice": "Rolls",
    "Odds": "Rolls",
    "Traits": "Sheets",
    "Essence": "Charms",
    "Motes": "Charms",
    "Anima": "Charms",
    "Effects": "Charm effects",
    "Tasks": "Dramatic actions",
    "Bids": "Bidding",
    "Fudging": "Ranks",
    "Disputes": "Scene changes",
    "Bank": "Story bank",
    "Aspects": "Checks",
    "Combat": "Fights",
    "Defence": "Attacks",
    "Compels": "Fights",
    "1e": "Turns and ticks",
    "2e": "Turns and ticks",
    "Ticks": "Turns and ticks",
    "DVs": "Attacks with d10s",
    "Healing": "Wounds",
    "Threads": "Play by post",
    "Timer": "Play by post",
    "Undo": "The GM",
    "GM": "The GM",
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
# Each wish, with the rules that it needs.
TOUR = [
    (None, "**Start a game**: the GM uses `/table open`, and each player `/table join`"),
    (None, "**Make a character**: `/sheet import` your own, or `/sheet create`"),
    (None, "**Roll dice**: `/roll`, with `12` or `dex+melee`. `/odds` shows your chances"),
    (None, "**Use a Charm**: write it down once with `/charm set`, then `/charm use`, or add it to a pool"),
    (
        RuleSet.STUNTS,
        "**Do something spectacular**: `/stunt`, or **Apps → Stunt on this post** on what you wrote",
    ),
    (RuleSet.TASKS, "**Work at something long**: `/dramatic start`. `/dramatic plan` finds the fastest way"),
    (RuleSet.BIDDING, "**Change the story**: `/bid scene`, then everyone reacts"),
    (RuleSet.BIDDING, "**Test a rank**: `/rank test`, or `/rank contest` against somebody"),
    (RuleSet.FIGHTS, "**Fight**: the GM uses `/gm npc` and `/fight start`; the rest is buttons"),
    (RuleSet.FIGHTS, "**Roll 5dF for anything else**: `/check`"),
    (RuleSet.PROWESS, "**Run, leap, fall or swim**: `/prowess speeds`, `/prowess fall`, `/prowess exert`"),
    (None, "**Catch up**: `/table recap` tells the story, and `/table show` what waits on whom"),
    (None, "**As GM, call for a roll**: `/gm call`. `/gm party` shows how everyone stands"),
    (None, "**Put something right**: the GM can `/gm undo` any move in `/table log`"),
]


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
        shift_prices=listing((str(price) for price in ladder.prices_going_up()), "or"),
    )


RULES = rules_text()
TOPICS: dict[str, str] = {
    title: _WRAPPED_LINE_BREAK.sub(" ", text.strip()) for title, text in _SECTION.findall(RULES)
}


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
def help_view(game: Game, topic: str = "") -> Card:
    if not topic:
        lines = [line for rule_set, line in TOUR if _in_play(game, rule_set)]
        lines += ["", "Or read the rules:"]
        links = [Link(title, help_view.at(title)) for title in topics_in_play(game)]
        title = "What do you want to do?"
        return Card(title, lines, links, private=True, mentions_commands=True)
    title = _find_title(topic)
    lines = TOPICS[title].splitlines()
    footer = "A Ruling is this bot's own decision, where the authors are silent or unclear."
    back = Link("All topics", help_view.at())
    source = help_view.at(title)
    return Card(title, lines, [back], footer=footer, private=True, source=source, mentions_commands=True)


def _find_title(topic: str) -> str:
    """Returns the title that was meant. A topic's other names count only if no title matches."""
    titles = {title: title for title in TOPICS}
    try:
        return pick(topic, titles, "topic")
    except Refusal:
        return pick(topic, titles | _ALSO_CALLED, "topic")
