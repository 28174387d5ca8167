"""/charm use: a Charm goes on whatever its user has open, or else stands by itself."""

from functools import partial
from typing import NamedTuple

from rules.calls import entrant_moves
from rules.calls.call import Call
from rules.characters.character import Character, by_name
from rules.charms import using
from rules.charms.pricing import Purchase, find_charm, purchase_of
from rules.charms.writing import CharmChanges
from rules.checks import check_moves, modifiers
from rules.checks.check import Check
from rules.checks.check_moves import OpenCheck
from rules.checks.fitting import what_it_does
from rules.core.errors import Refusal
from rules.core.records import Live
from rules.core.text import pick
from rules.fights.aspect_moves import within_reach
from rules.fights.fudge import answer_moves
from rules.fights.fudge.attack import Attack
from rules.sheets import sheet_moves
from rules.sheets.sheet_moves import CharmWritten
from rules.table.game import Game


class Use(NamedTuple):
    name: str
    times: int = 1
    on: str | None = None
    shown: bool = False  # the GM lets the players see an NPC's Charm
    peripheral: bool = False


def use(game: Game, user: Character, asked: Use) -> Live | None:
    game.require_control(user)
    purchase = purchase_of(find_charm(game, user, asked.name), user, asked.times, asked.peripheral)
    bearer = user
    if asked.on is not None:
        bearer = pick(asked.on, by_name(within_reach(game)), "character")
    if bearer.id != user.id and purchase.lasts.instant and purchase.effects:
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
    """For a Charm that was only a name. One that needs a roll is just written down, if none is open."""
    written = sheet_moves.set_charm(game, user, asked.name, changes)
    purchase = purchase_of(written.charm, written.character, asked.times)
    if written.character.bears(purchase.name):
        return written
    if using.needs_a_roll(purchase):
        return _put_on_an_open_roll(game, written.character, asked, purchase) or written
    return use(game, written.character, asked)


def _put_on_an_open_roll(game: Game, user: Character, asked: Use, purchase: Purchase) -> Live | None:
    def belongs_on(check: Check) -> bool:
        if check.character != user.id:
            return False
        if purchase.lasts.instant:
            return using.needs_a_roll(purchase)
        return not check.chance and any(what_it_does(user, check, purchase))

    modifier = partial(modifiers.use_charm, name=asked.name, times=asked.times, peripheral=asked.peripheral)

    def on_an_attack(attacks: list[Attack]) -> Live | None:
        for attack in attacks:
            for side in answer_moves.sides_of(attack, user.id):
                if answer_moves.may_add(attack, side, game.is_gm) and belongs_on(attack.check(side)):
                    game.go_to(attack)
                    return answer_moves.modify(game, attack, side, modifier)
        return None

    played = on_an_attack([each for each in game.all(Attack) if not each.done])
    if played:
        return played
    for roll in game.all(OpenCheck, user.id):
        if not roll.done and belongs_on(roll.check):
            game.go_to(roll)
            return check_moves.modify(game, roll, modifier)
    for called in game.all(Call, game.place):
        for entrant in called.entrants:
            if not called.done and entrant.check and belongs_on(entrant.check):
                return entrant_moves.modify(game, called, user.id, modifier)
    if purchase.lasts.instant:  # a lasting one is for what comes next
        return on_an_attack([each for each in game.all(Attack) if each.revisable])
    return None
