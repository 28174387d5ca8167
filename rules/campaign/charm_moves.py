"""/charm use: a Charm goes on whatever its user has open, or else stands by itself."""

from typing import NamedTuple

from rules.campaign.record_types import LIFECYCLE_OF
from rules.characters.character import Character, by_name
from rules.characters.costs import Purchase
from rules.charms import using
from rules.charms.pricing import find_charm, purchase_of, usable
from rules.charms.writing import CharmChanges
from rules.core.errors import Refusal
from rules.core.records import Live
from rules.core.text import pick
from rules.dice.spending import Buys, Spend
from rules.fights.aspect_moves import within_reach
from rules.sheets import sheet_moves
from rules.sheets.sheet_moves import CharmWritten
from rules.table.game import Game
from rules.table.lifecycle import Opening
from rules.table.paying import can_pay


class Use(NamedTuple):
    name: str
    times: int = 1
    on: str | None = None
    shown: bool = False  # the GM lets the players see an NPC's Charm
    peripheral: bool = False
    paying: str = ""  # for a Charm whose cost varies


def use(game: Game, user: Character, asked: Use) -> Live | None:
    game.require_control(user)
    charm = find_charm(game, user, asked.name)
    purchase = purchase_of(charm, user, asked.times, asked.peripheral, asked.paying)
    bearer = user
    if asked.on is not None:
        bearer = pick(asked.on, by_name(within_reach(game)), "character")
    if bearer.id != user.id and using.needs_a_roll(purchase):
        raise Refusal(f"Only a lasting Charm can be put on somebody else, and {purchase.name} is instant.")
    played = None
    if bearer.id == user.id and not user.bears(purchase.name):
        played = _put_on_an_open_roll(game, user, asked, purchase)
    if played is None:
        using.use(game, user, purchase, bearer, asked.shown)
    elif asked.shown and user.npc:
        game.announce(game.me, "shows the Charm:", user.words.but(text=purchase.name), ".")
    return played


def write_and_use(
    game: Game, user: Character, asked: Use, changes: CharmChanges
) -> Live | CharmWritten | None:
    """Writes down a Charm that was only a name, and uses it, unless it needs a roll and none is open."""
    written = sheet_moves.set_charm(game, user, asked.name, changes)
    purchase = usable(written.charm, written.character)
    if purchase is None or written.character.bears(purchase.name):
        return written
    if using.needs_a_roll(purchase):
        return _put_on_an_open_roll(game, written.character, asked, purchase) or written
    return use(game, written.character, asked)


def can_be_used_now(user: Character, purchase: Purchase, open_rolls: list[Opening]) -> bool:
    """Returns whether a Charm can be paid for, and either needs no roll or fits one that is open."""
    if user.bears(purchase.name) or not can_pay(user, purchase.cost):
        return False
    return not using.needs_a_roll(purchase) or any(each.fits(purchase) for each in open_rolls)


def _put_on_an_open_roll(game: Game, user: Character, asked: Use, purchase: Purchase) -> Live | None:
    """Puts a Charm on the first roll that it fits. If it fits none and needs one, the first roll says why not."""
    openings = open_rolls_of(game, user)
    if purchase.lasts.instant and not using.needs_a_roll(purchase):
        return None
    if not purchase.lasts.instant:  # a lasting one is for what comes next
        openings = [each for each in openings if not each.late]
    chosen = [each for each in openings if each.fits(purchase)]
    if purchase.lasts.instant and not chosen:
        chosen = openings
    if not chosen:
        return None
    game.go_to(chosen[0].record)
    return chosen[0].add(Spend(Buys.CHARM, purchase.name, asked.times, asked.peripheral, asked.paying))


def open_rolls_of(game: Game, user: Character) -> list[Opening]:
    """Returns a character's open rolls: those that are here first, and the latest first."""
    openings: list[Opening] = []
    for record in game.all(Live):
        openings += LIFECYCLE_OF[type(record)].openings(game, record, user)
    return sorted(
        openings, key=lambda each: (not game.is_here(each.record), -game.stored.revision(each.record.id))
    )
