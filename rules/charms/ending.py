"""Putting a lasting effect on a character, and ending it. Its user's motes are committed in between."""

from rules.characters.character import Character
from rules.characters.lasting import Lasting
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.records import GM
from rules.core.text import fold, pick
from rules.table.game import Game


def put_on(game: Game, bearer_id: str, lasting: Lasting) -> None:
    bearer = game.get(Character, bearer_id)
    if bearer.bears(lasting.name.text):
        raise Refusal(f"{lasting.name.text} is already on {bearer.name}, and a second use would add nothing.")
    passing = [each for each in bearer.lasting if not each.innate]
    limits.at_most(len(passing) + 1, limits.LASTING, "lasting effects on one character")
    game.put(bearer.but(lasting=(*bearer.lasting, lasting)))
    game.in_play.add(bearer_id)
    game.newly_borne.append((bearer_id, lasting.key))


def take_off(game: Game, bearer_id: str, lasting: Lasting) -> None:
    """Removes an effect without announcing it. Its committed motes become ordinary spent motes."""
    bearer = game.get(Character, bearer_id)
    bearer = game.put(bearer.but(lasting=tuple(each for each in bearer.lasting if each != lasting)))
    user = game.maybe(Character, lasting.user)
    if user is None:
        return
    # The name of the one that has ended may have been erased, so this goes by those that are left.
    keys = {each.key for each in bearer.lasting if each.user == user.id}
    released = [each for each in user.commitments if each.on == bearer_id and fold(each.charm) not in keys]
    used = user.motes_used
    for held in released:
        used = used.but(personal=used.personal + held.personal, peripheral=used.peripheral + held.peripheral)
    kept = tuple(each for each in user.commitments if each not in released)
    game.put(user.but(motes_used=used, commitments=kept))


def end(game: Game, bearer_id: str, lasting: Lasting, in_view: bool = False) -> None:
    """Takes an effect off, and says so. `in_view` is for a bearer whom the players can see, even if it is an NPC."""
    take_off(game, bearer_id, lasting)
    bearer = game.get(Character, bearer_id)
    seen = in_view or not bearer.npc
    name = lasting.as_seen_in(game.in_view).name
    if lasting.alias:
        name = name.but(text=lasting.alias)
    if seen:
        game.tell(name, "ends on", bearer, ".", announced=True)
    if name != lasting.name or not seen:
        game.tell(lasting.name, "ends on", bearer, ".", only_for=GM, announced=True)


def end_all_of(game: Game, character: Character) -> None:
    """Ends whatever a departing character keeps up on others, and whatever others keep up on them."""
    for bearer_id in dict.fromkeys(held.on for held in character.commitments if held.on != character.id):
        for lasting in game.get(Character, bearer_id).lasting:
            if lasting.user == character.id:
                end(game, bearer_id, lasting)
    for lasting in character.lasting:
        if lasting.user not in ("", character.id):
            take_off(game, character.id, lasting)


def pass_to_its_new_player(game: Game, character: Character) -> None:
    """Makes the names of a character's Charms its new player's words, so that erasing the old one leaves them."""
    for bearer_id in {character.id, *(held.on for held in character.commitments)}:
        bearer = game.get(Character, bearer_id)
        borne = []
        for lasting in bearer.lasting:
            if lasting.user == character.id or (lasting.innate and bearer_id == character.id):
                lasting = lasting.but(name=character.words.but(text=lasting.name.text))
            borne.append(lasting)
        game.put(bearer.but(lasting=tuple(borne)))


def run_down(game: Game, bearer_id: str, lasting: Lasting, by: int, in_view: bool = False) -> None:
    """Takes some turns or seconds off an effect, and ends it if that leaves none."""
    if by >= lasting.lasts.left:
        end(game, bearer_id, lasting, in_view)
        return
    bearer = game.get(Character, bearer_id)
    shorter = lasting.but(lasts=lasting.lasts.but(left=lasting.lasts.left - by))
    game.put(bearer.but(lasting=tuple(shorter if each == lasting else each for each in bearer.lasting)))


def endable(game: Game, character: Character) -> dict[str, tuple[Character, Lasting]]:
    """Returns by name what is on a character, and what they keep up on others, with whoever bears each."""
    found = {}
    for lasting in character.lasting:
        found[lasting.name.text if game.is_gm else lasting.public_name] = (character, lasting)
    for held in character.commitments:
        bearer = game.get(Character, held.on)
        borne = bearer.bears(held.charm)
        if borne and bearer.id != character.id:
            found[f"{held.charm} on {bearer.name}"] = (bearer, borne)
    return found


def end_by_name(game: Game, name: str, who: str | None = None) -> None:
    character = game.character(who)
    found = endable(game, character)
    if not found:
        raise Refusal(f"{character.name} has no lasting Charm or effect to end.")
    end_on(game, *pick(name, found, "lasting effect"))


def end_on(game: Game, bearer: Character, lasting: Lasting) -> None:
    """Ends a lasting effect, for the player whose Charm it is, or for the GM."""
    if lasting.innate:
        raise Refusal(f"{lasting.name.text} is permanent. Take it off the sheet with /sheet set remove.")
    if lasting.user:
        game.require_control(game.get(Character, lasting.user))
    else:
        game.step_in_for([bearer])
    end(game, bearer.id, lasting)
