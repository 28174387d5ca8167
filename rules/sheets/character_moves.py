"""Holds the moves that take a character up, hurt it, hand it over or delete it."""

from rules.characters.character import Character
from rules.characters.health import Severity, say_landed, why_rolled_up
from rules.characters.levels import Harm, say_levels
from rules.core.errors import Refusal
from rules.core.records import Words
from rules.table.finding import called, in_groups
from rules.table.game import Game
from rules.table.journal import Part, Story
from rules.table.seat import Person


def use(game: Game, who: str) -> None:
    me = game.me
    character = game.find_character(who)
    if character.npc and me.gm:
        character = game.put(character.but(owner=me.id))
    if character.owner != me.id:
        raise Refusal(f"{character.name} is {game.name(character.owner)}'s. They can use /sheet give.")
    game.put(me.but(character=character.id))
    game.tell_of(character, me, "now plays", character, ".")


def give(game: Game, who: str | None, person: Person) -> None:
    character = game.character(who)
    seat = game.seated(person)
    if character.owner == seat.id:
        raise Refusal(f"{character.name} is already {seat.name}'s.")
    character = game.put(character.but(owner=seat.id, npc=character.npc and seat.gm))
    if sum(each.npc == character.npc for each in game.all(Character, character.key)) > 1:
        raise Refusal(f"A player already has a {character.name}. Rename this one first, with /sheet set.")
    if not (character.npc or game.character_of(seat)):
        game.put(seat.but(character=character.id))
    game.tell_of(character, game.me, "gives", character, "to", seat, ".")


def delete(game: Game, *ids: str) -> None:
    characters = [game.require_control(game.get(Character, id)) for id in ids]
    for character in characters:
        if character.deleted:
            raise Refusal(f"{character.name} has been deleted already.")
        game.put(character.but(deleted=True))
    for group in in_groups(characters):
        game.tell_of(
            group[0], game.me, "deletes", *called(group), ". The GM can bring the sheet back with /gm undo."
        )


def take_harm(
    game: Game, character: Character, severity: Severity | None, name: Words | None = None
) -> Character:
    """Gives a consequence, or a Health box if `severity` is None. It rolls up past whatever is full."""
    landed = character.health.roll_up(severity, character.frame())
    verb = "is" if landed is Severity.TAKEN_OUT else "takes"
    takes = f"{verb} {say_landed(landed)}. {why_rolled_up(severity, landed)}".strip()
    if landed:
        game.tell(character, takes, *filter(None, [name]), story=Story.WOUND)
    elif name:
        game.tell(character, takes, "That is no consequence, so it keeps no name:", name)
    else:
        game.tell(character, takes)
    return game.put(character.but(health=character.health.take(landed, name)))


def lose_levels(game: Game, character: Character, number: int, harm: Harm, *why: Part) -> Character:
    """Marks health levels, where fights use d10s."""
    hurt = game.put(character.marked(number, harm))
    game.tell(hurt, f"takes {say_levels(number, harm)}{_say_plight(hurt)}.", *why, story=Story.WOUND)
    return hurt


def _say_plight(character: Character) -> str:
    if character.taken_out:
        return ", and is Incapacitated"
    if character.wound_penalty and not character.npc:
        return f", and is at −{character.wound_penalty}"
    return ""
