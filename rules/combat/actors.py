"""Finding the fight, and whom in it a move means."""

from rules.characters.character import Character
from rules.combat import coordination
from rules.combat.combatant import Condition
from rules.combat.fight import Fight
from rules.combat.order import sheets
from rules.core.errors import Refusal
from rules.core.text import fold
from rules.sheets.groups import find_party
from rules.table.game import Game


def fight_here(game: Game) -> Fight:
    game.require_seat()
    fights = game.all(Fight, game.place)
    if not fights:
        raise Refusal("There is no fight here. The GM can start one with /fight start.")
    return fights[0]


def find_combatants(game: Game, fight: Fight, names: str) -> list[Character]:
    """By their names, or their group's. Anyone can name an NPC who is in the fight."""
    return find_party(game, names, among=sheets(game, fight), noun="combatant")


def played(game: Game, fight: Fight, names: str | None) -> list[Character]:
    """The combatants whom the mover is playing, named or not."""
    return [game.require_control(each) for each in _meant(game, fight, names)]


def _meant(game: Game, fight: Fight, names: str | None) -> list[Character]:
    if names is None:
        group = fight.group_of(default_actor(game, fight).id)
        standing = [each for each in group if not each.out] or group
        return [game.get(Character, each.character) for each in standing]
    own = [each for each in sheets(game, fight) if each.key == fold(names) and each.decider == game.me.id]
    if own and not game.is_gm:  # an NPC may have the same name
        return own
    return find_combatants(game, fight, names)


def default_actor(game: Game, fight: Fight) -> Character:
    """Of those whom the mover may play: whoever is up, or else their current character, or else the first."""
    me = game.me
    playable = {each.id: each for each in sheets(game, fight) if me.gm or each.decider == me.id}
    if not playable:
        raise Refusal("You have nobody in this fight. Join it with /fight join.")
    if fight.up in playable:
        return playable[fight.up]
    if me.character in playable:
        return playable[me.character]
    return next(iter(playable.values()))


Who = str | list[Character] | None  # as typed, or as a card has them


def acting(game: Game, fight: Fight, who: Who, *, early: bool = False) -> list[Character]:
    """Those who take an action. A group's name means those of it who can."""
    if isinstance(who, list):
        return [game.require_control(each) for each in who]
    named = played(game, fight, who)
    if who and "," in who:
        return named
    return [each for each in named if fight.may_act(each.id, early=early)] or named[:1]


def able(game: Game, fight: Fight, who: Who, *, early: bool = False) -> list[Character]:
    """Like `acting`, for an action that the helpless can't take."""
    found = acting(game, fight, who, early=early)
    fit = [each for each in found if Condition.HELPLESS not in fight.get(each.id).conditions]
    if not fit:
        raise Refusal(f"{found[0].name} is helpless, and can't act. /fight next moves on.")
    return fit


def ready_for_action(game: Game, fight: Fight, *, even_in_an_attack: bool = False) -> Fight:
    """The fight, ready for an action. The first action begins it, if the GM hasn't."""
    if fight.attack and not even_in_an_attack:
        raise Refusal("An attack is still open. Its sides must stand first, or the GM resolve it.")
    if fight.turn:
        return fight.but(silences=0)
    if len(fight.combatants) < 2 and not game.is_gm:
        raise Refusal("The fight hasn't begun. The GM presses Begin when everyone has joined.")
    return fight.but(turn=1).move_on()


def use_action(fight: Fight, character: Character, *, early: bool = False) -> Fight:
    """On anything but a coordinated attack, from which they then drop out."""
    require_uncommitted(fight, character)
    return coordination.drop_out(fight.act(character.id, early=early), {character.id})


def require_uncommitted(fight: Fight, character: Character) -> None:
    if coordination.is_committed(fight, character.id):
        raise Refusal(
            f"{character.name} is committed to a coordinated attack that has begun."
            " Make it, or give up the action with /fight next."
        )
