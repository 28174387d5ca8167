"""Putting a lasting effect on a character, and ending it. Its user's motes are committed in between."""

from rules.characters.character import Character
from rules.characters.lasting import Lasting
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.records import GM
from rules.core.text import fold
from rules.table.game import Game
from rules.table.journal import Told


def put_on(game: Game, bearer_id: str, lasting: Lasting) -> None:
    bearer = game.get(Character, bearer_id)
    if bearer.bears(lasting.name.text):
        raise Refusal(f"{lasting.name.text} is already on {bearer.name}, and doesn't stack with itself.")
    passing = [each for each in bearer.lasting if not each.innate]
    limits.at_most(len(passing) + 1, limits.LASTING, "lasting effects on one character")
    game.put(bearer.but(lasting=(*bearer.lasting, lasting)))


def take_off(game: Game, bearer_id: str, lasting: Lasting) -> None:
    """Without a word. The motes that it held are then merely spent."""
    bearer = game.get(Character, bearer_id)
    game.put(bearer.but(lasting=tuple(each for each in bearer.lasting if each != lasting)))
    user = game.maybe(Character, lasting.user)
    if user is None:
        return
    for held in user.commitments:
        if held.on == bearer_id and fold(held.charm) == lasting.key:
            used = user.motes_used
            used = used.but(
                personal=used.personal + held.personal, peripheral=used.peripheral + held.peripheral
            )
            game.put(user.but(motes_used=used, commitments=tuple(c for c in user.commitments if c != held)))


def end(game: Game, bearer_id: str, lasting: Lasting, in_view: bool = False) -> None:
    """Takes it off, and says so. `in_view` is for a bearer whom the players can see, even if it is an NPC."""
    take_off(game, bearer_id, lasting)
    bearer = game.get(Character, bearer_id)
    seen = in_view or not bearer.npc
    if seen:
        name = lasting.name.but(text=lasting.public_name)
        game.events.append(Told((name, "ends on", bearer.words, "."), announced=True))
    if lasting.alias or not seen:
        game.events.append(Told((lasting.name, "ends on", bearer.words, "."), announced=True, only_for=GM))


def end_all_of(game: Game, character: Character) -> None:
    """For one who is going: whatever they keep up on others, and whatever others keep up on them."""
    for held in character.commitments:
        lasting = game.get(Character, held.on).bears(held.charm)
        if lasting and held.on != character.id:
            end(game, held.on, lasting)
    for lasting in character.lasting:
        if lasting.user not in ("", character.id):
            take_off(game, character.id, lasting)


def run_down(game: Game, bearer_id: str, lasting: Lasting, by: int, in_view: bool = False) -> None:
    """Takes some turns or seconds off it, and ends it if that leaves none."""
    if by >= lasting.lasts.left:
        end(game, bearer_id, lasting, in_view)
        return
    bearer = game.get(Character, bearer_id)
    shorter = lasting.but(lasts=lasting.lasts.but(left=lasting.lasts.left - by))
    game.put(bearer.but(lasting=tuple(shorter if each == lasting else each for each in bearer.lasting)))
