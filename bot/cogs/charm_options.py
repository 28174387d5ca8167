"""Options that take Charms and spending. Each suggestion shows its price."""

import re
from typing import Annotated

from bot.cards.charms import what_it_does
from bot.cogs.options import HINT, MOST_CHOICES, Filled, Suggesting, attacker, defender, matching
from rules.characters.character import Character
from rules.characters.charms import Charm
from rules.characters.lookup import own_names
from rules.characters.namesakes import by_name
from rules.characters.reserves import Reserve
from rules.characters.traits import VIRTUES
from rules.combat.aspect_moves import within_reach
from rules.core.text import count
from rules.dice.extras import Buys, read_extra, spelt_for_a_pool
from rules.rolls.effect_moves import endable
from rules.sheets.pool_moves import PERIPHERAL
from rules.sheets.storing import charms_of
from rules.table.game import Game
from rules.table.rule_sets import RuleSet
from rules.tasks.finding import own_task

Offered = list[str | tuple[str, str]]


def _matching_charms(game: Game, character: Character, typed: str) -> list[Charm]:
    charms = {charm.name: charm for charm in charms_of(game, character)}
    return [charms[name] for name in matching(typed, charms)[:MOST_CHOICES]]


def _charm_names(game: Game, typed: str, filled: Filled) -> Offered:
    character = game.character(filled.get("character"))
    charms = _matching_charms(game, character, typed)
    return [(f"{charm.name}{HINT}{what_it_does(charm, character)}", charm.name) for charm in charms]


def _purchases(game: Game, character: Character, start: str, last: str) -> Offered:
    """Ways to finish the last term with something that costs."""
    extra = read_extra(last.strip().lower())
    if extra and extra.buys is Buys.EXCELLENCY:
        price = f"{count(extra.amount, 'mote')} of {character.has(Reserve.MOTES)}"
        return [(f"{start}{last}{HINT}{price}", start + last)]
    offered: Offered = []
    for charm in _matching_charms(game, character, last):
        value = start + spelt_for_a_pool(charm.name)
        offered.append((f"{value}{HINT}{what_it_does(charm, character)}", value))
    virtues = [f"channel {name}" for name in VIRTUES if character.traits.get(name)]
    if last:
        offered += [start + each for each in matching(last, virtues)]
    return offered


def _pool(game: Game, typed: str, filled: Filled) -> Offered:
    """Completes the last term of `dex+mel`. Anything else is offered back as it was typed."""
    start, last = re.fullmatch(r"(.*[+-] ?)?(.*)", typed, re.DOTALL).groups("")  # type: ignore[union-attr]
    character = game.find_character(filled.get("character"))
    offered: Offered = []
    if not re.search(r"[!#;\d]", last):
        names = [each.name for each in character.macros] + own_names(character)
        offered += [start + name for name in matching(last, names)]
    if start:
        offered += _purchases(game, character, start, last)
    if not offered and typed.strip():
        return [typed]
    return offered


def _extras(game: Game, character: Character, typed: str) -> Offered:
    start, last = re.fullmatch(r"(.*[+,] ?)?(.*)", typed, re.DOTALL).groups("")  # type: ignore[union-attr]
    combos = [macro.name for macro in game.require_control(character).macros if not macro.parts]
    offered: Offered = [start + name for name in matching(last, combos)]
    offered += _purchases(game, character, start, last)
    if not offered and typed.strip():
        return [typed]
    return offered


def _own_extras(game: Game, typed: str, filled: Filled) -> Offered:
    return _extras(game, game.find_character(filled.get("character")), typed)


def _attackers_extras(game: Game, typed: str, filled: Filled) -> Offered:
    return _extras(game, attacker(game, filled), typed)


def _defenders_extras(game: Game, typed: str, filled: Filled) -> Offered:
    return _extras(game, defender(game), typed)


def _leaders_extras(game: Game, typed: str, filled: Filled) -> Offered:
    return _extras(
        game, game.get(Character, own_task(game, filled.get("task"), or_finished=True).leader), typed
    )


def _lasting(game: Game, typed: str, filled: Filled) -> list[str]:
    found = endable(game, game.character(filled.get("character")))
    return matching(typed, (name for name, (_, lasting) in found.items() if not lasting.innate))


def _pools_and_tracks(game: Game, typed: str, filled: Filled) -> list[str]:
    character = game.character_if_any(filled.get("character"))
    tracks = [track.name for track in character.tracks] if character else []
    reserves = [each for each in Reserve if each is not Reserve.AGENCY or game.table.plays(RuleSet.FIGHTS)]
    return matching(typed, [*reserves, PERIPHERAL, *tracks])


Dice = Annotated[str, Suggesting(_pool)]
CharmName = Annotated[str, Suggesting(_charm_names)]
LastingName = Annotated[str, Suggesting(_lasting)]
Bearer = Annotated[str, Suggesting(lambda game, typed, filled: matching(typed, by_name(within_reach(game))))]
PoolName = Annotated[str, Suggesting(_pools_and_tracks)]
Charms = Annotated[str, Suggesting(_own_extras)]
AttackCharms = Annotated[str, Suggesting(_attackers_extras)]
DefenceCharms = Annotated[str, Suggesting(_defenders_extras)]
TaskCharms = Annotated[str, Suggesting(_leaders_extras)]
