"""Using a Charm apart from any roll, ending one, and the GM's own effects."""

from rules.characters.character import Character
from rules.characters.effect_words import read_effects, say_effects
from rules.characters.effects import Figure
from rules.characters.lasting import Lasting, read_lasts
from rules.characters.purchases import Purchase
from rules.core.errors import Refusal
from rules.core.text import pick
from rules.dice.extras import spelt_for_a_pool
from rules.sheets.groups import gms_party
from rules.table import lasting_effects
from rules.table.game import Game
from rules.table.paying import buy

USUAL_DURATION = "scene"  # of a GM's effect


def needs_a_roll(purchase: Purchase) -> bool:
    return purchase.lasts.instant and any(each.figure is not Figure.ACTIONS for each in purchase.effects)


def use(game: Game, user: Character, purchase: Purchase, bearer: Character, shown: bool = False) -> None:
    if needs_a_roll(purchase):
        raise Refusal(
            f"{purchase.name} goes on one roll, attack or defence, and none is open. Add it to a pool, as in"
            f" dex+melee+{spelt_for_a_pool(purchase.name)}, or to the charms option."
        )
    if bearer.bears(purchase.name):
        raise Refusal(f"{purchase.name} is already on {bearer.name}, and doesn't stack with itself.")
    buy(game, user, [purchase], on=bearer, shown=shown)
    gives = say_effects(purchase.effects)
    if gives:
        what = user.words.but(text=f"{gives} {purchase.lasts.phrase}".strip())
        game.tell_of(None if shown else user, bearer, "has", what, ".")
    elif bearer.id != user.id:
        game.tell_of(None if shown else user, "It is on", bearer, ".")


def endable(game: Game, character: Character) -> dict[str, tuple[Character, Lasting]]:
    """What is on a character, and what they keep up on others, with whoever bears each. By name."""
    found = {}
    for lasting in character.lasting:
        found[lasting.name.text if game.is_gm else lasting.public_name] = (character, lasting)
    for held in character.commitments:
        bearer = game.get(Character, held.on)
        borne = bearer.bears(held.charm)
        if borne and bearer.id != character.id:
            found[f"{held.charm} on {bearer.name}"] = (bearer, borne)
    return found


def end(game: Game, name: str, who: str | None = None) -> None:
    """By the player whose Charm it is, or by the GM."""
    character = game.character(who)
    found = endable(game, character)
    if not found:
        raise Refusal(f"No lasting effect is on {character.name}, or kept up by them.")
    bearer, lasting = pick(name, found, "lasting effect")
    if lasting.innate:
        raise Refusal(f"{lasting.name.text} is permanent. Take it off the sheet with /sheet set remove.")
    if lasting.user:
        game.require_control(game.get(Character, lasting.user))
    else:
        game.step_in_for([bearer])
    lasting_effects.end(game, bearer.id, lasting)


def put_on_as_gm(game: Game, party: str, name: str, effect: str | None, lasts: str | None) -> None:
    """For nothing. One of the same name that the GM put there is replaced."""
    characters = gms_party(game, party)
    words = game.name_for_a_sheet(name, "an effect's name")
    duration = read_lasts(lasts or USUAL_DURATION)
    if duration.instant:
        raise Refusal("An effect must last: a turn, 3 turns, the scene, 1 day, until ended, or permanent.")
    for character in characters:
        old = character.bears(words.text)
        if old and not (old.user or old.innate):
            lasting_effects.take_off(game, character.id, old)
        effects = read_effects(effect or "", character)
        lasting_effects.put_on(game, character.id, Lasting(words, duration, effects))
        gives = say_effects(effects)
        how = words.but(text=f"{gives} {duration.phrase}".strip())
        game.tell_of(character, words, "is on", character, ":", how, ".")
