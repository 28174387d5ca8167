"""The form that asks what a Charm costs, when one that was only a name is first used."""

from hashlib import blake2s

from bot.cards.card import Card, Field, Form, Move, Source, does
from rules.campaign import charm_moves
from rules.campaign.charm_moves import Use
from rules.characters.character import Character
from rules.characters.charms import Charm
from rules.core.errors import Refusal
from rules.sheets import sheet_moves
from rules.sheets.charm_writing import CharmChanges
from rules.sheets.storing import charms_of
from rules.table.game import Game


def _short_id(charm: Charm) -> str:
    """A name is too long for a form's address."""
    return blake2s(charm.name.encode(), digest_size=4).hexdigest()


def ask_its_cost(game: Game, character: Character, charm: Charm, use_it: bool) -> Card:
    return cost_view(game, f"{character.id} {_short_id(charm)} {int(use_it)}")


def cost_view(game: Game, address: str) -> Card:
    character_id, charm_id, use_it = address.split()
    character = game.require_control(game.get(Character, character_id))
    charm = next((each for each in charms_of(game, character) if _short_id(each) == charm_id), None)
    if charm is None:
        raise Refusal("That Charm is no longer on the sheet.")
    name = charm.name

    def read(said: dict[str, str]) -> Move:
        changes = CharmChanges(said["cost"], said.get("effect", ""), said.get("lasts", ""))
        if int(use_it):
            return does(charm_moves.write_and_use, character, Use(name), changes)
        return does(sheet_moves.set_charm, character, name, changes)

    fields = [
        Field("cost", "Cost, such as 3m, 5m 1wp, or free", charm.cost),
        Field("effect", "Effect, if any, such as +3 on Melee", charm.effect, required=False),
        Field("lasts", "Lasts, if not instant, such as scene", charm.lasts, required=False),
    ]
    return Card(
        "",
        [],
        [Form(name, fields, read, does(Game.require_control, character))],
        private=True,
        source=Source("cost", address),
    )
