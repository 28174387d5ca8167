"""A compel: an Aspect makes trouble for a character, who is paid for it."""

from rules.characters.character import Character
from rules.characters.reserves import Reserve
from rules.core.errors import Refusal
from rules.core.records import Id, Live, Words
from rules.core.text import pick
from rules.scenes.temporary_aspect import placed_in
from rules.table.game import Game
from rules.table.journal import Story
from rules.table.paying import restore_pool

COMPEL_PAYS = 1  # Agency


class Compel(Live, frozen=True, tag="Compel"):
    noun = "compel"

    character: Id
    decider: str
    aspect: Words
    complication: Words | None = None
    accepted: bool = False
    lapsed: bool = False  # its scene ended first
    done: bool = False

    @property
    def key(self) -> str:
        return self.character

    @property
    def open(self) -> bool:
        return not self.done

    @property
    def needs(self) -> tuple[str, ...]:
        return (self.character,)

    @property
    def waits_on(self) -> tuple[str, ...]:
        if self.done:
            return ()
        return (self.decider,)


def compellable(game: Game, character: Character, place: str) -> dict[str, Words]:
    """Returns a character's own Aspects, and the temporary ones around them, by name."""
    aspects = [character.words.but(text=each.name) for each in character.aspects]
    aspects += [each.name for each in placed_in(game, place)]
    return {each.text: each for each in aspects}


def compel(game: Game, who: str, aspect: str, complication: str | None = None) -> Compel:
    game.require_gm()
    character = game.find_character(who)
    if character.npc:
        raise Refusal(f"{character.name} is an NPC. Only a player's character can be compelled.")
    if game.all(Compel, character.id):
        raise Refusal(f"{character.name} has a compel to answer already. /table show links to it.")
    aspects = compellable(game, character, game.place)
    if not aspects:
        raise Refusal(f"{character.name} has no Aspect. Add one with /sheet aspect, or /fight aspect.")
    offer = Compel(
        id=game.new_id(),
        place=game.place,
        character=character.id,
        decider=character.decider,
        aspect=pick(aspect, aspects, "Aspect"),
        complication=game.words_if_any(complication, "what it makes happen"),
    )
    game.tell(game.me, "compels", character, ":", offer.aspect, ".", *filter(None, [offer.complication]))
    return game.put(offer)


def accept(game: Game, offer: Compel) -> Compel:
    character = game.require_control(game.get(Character, offer.character))
    complication = [offer.complication] if offer.complication else []
    game.tell(character, "accepts the compel:", offer.aspect, ".", *complication, story=Story.TWIST)
    restore_pool(game, character, Reserve.AGENCY, COMPEL_PAYS)
    return game.put(offer.but(done=True, accepted=True))


def refuse(game: Game, offer: Compel) -> Compel:
    game.tell(game.require_control(game.get(Character, offer.character)), "refuses the compel.")
    return game.put(offer.but(done=True))
