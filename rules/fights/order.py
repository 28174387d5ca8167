"""Finding a fight and whom in it a move means, and keeping its order up to date with its sheets and seats."""

from collections.abc import Iterable
from contextlib import suppress

from rules.characters.character import Character
from rules.characters.effects import Figure
from rules.characters.fight_kind import FightKind
from rules.core.errors import Refusal
from rules.core.records import GM, Live
from rules.core.text import fold
from rules.dice.terms import add_up
from rules.fights import coordination
from rules.fights.fight import ANYTHING_ELSE, Action, Combatant, Condition, Fight
from rules.fights.initiative import initiative_terms, rolled_afresh
from rules.table.finding import find_party
from rules.table.game import Game
from rules.table.seat import Seat

Who = str | list[Character] | None  # as typed, or as a card has them


def sheets(game: Game, fight: Fight) -> list[Character]:
    return sheets_of(game, fight.combatants)


def sheets_of(game: Game, combatants: Iterable[Combatant]) -> list[Character]:
    return [game.get(Character, each.character) for each in combatants]


def call_next(game: Game, fight: Fight) -> Fight:
    """Catches up with the sheets and seats, and finds who is up."""
    for old, character in zip(fight.combatants, sheets(game, fight), strict=True):
        new = old.but(decider=who_plays(game, character), out=character.taken_out)
        new = new.but(charm_actions=max(0, add_up(character.terms_for(Figure.ACTIONS))))
        if not character.npc:  # it may have been given to a player
            new = new.but(group="")
        if not fight.kind.counts_ticks:
            with suppress(Refusal):  # a sheet that has lost those traits keeps its place
                new = new.but(base=add_up(initiative_terms(character)))
        if new != old:
            fight = fight.update(new)
    if fight.lone:
        return game.put(fight.but(ended=not fight.attack))
    moved_on = coordination.without_those_who_cannot(fight).move_on()
    if fight.kind is FightKind.FIRST and moved_on.turn > fight.turn:
        moved_on = rolled_afresh(game, moved_on).but(up=None).move_on()
    return game.put(moved_on)


def resume(game: Game, fight: Fight) -> None:
    """Lets the fight go on, now that its attack is over."""
    fight = game.put(fight.but(attack=None))
    if fight.open:
        call_next(game, fight)


def who_plays(game: Game, character: Character) -> str:
    """Returns the character's decider, or the GM while its player is absent."""
    if character.npc or game.get(Seat, character.owner).here:
        return character.decider
    return GM


def timed(fight: Fight) -> bool:
    """Returns whether the timer runs. It rests after a round of silence, or an abandoned fight would ping for ever."""
    goes = {each.group or each.character for each in fight.combatants if not each.out}
    return bool(fight.waits_on) and fight.silences < len(goes)


def fight_here(game: Game) -> Fight:
    game.require_seat()
    fights = game.all(Fight, game.place)
    if not fights:
        raise Refusal("There is no fight here. The GM can start one with /fight start.")
    return fights[0]


def with_a_card_here(game: Game) -> Live:
    """Returns the fight here or, if it is only for one attack, that attack."""
    fight = fight_here(game)
    if fight.lone and fight.attack:
        return game.get(Live, fight.attack)
    return fight


def require_kind(fight: Fight, what: str, *kinds: FightKind) -> None:
    if fight.kind not in kinds:
        raise Refusal(f"This table's fights are {fight.kind}, which have no {what}.")


def find_combatants(game: Game, fight: Fight, names: str) -> list[Character]:
    """Finds combatants by their names, or their group's. Anyone can name an NPC who is in the fight."""
    return find_party(game, names, among=sheets(game, fight), noun="combatant")


def played(game: Game, fight: Fight, names: str | None) -> list[Character]:
    """Returns the combatants whom the mover is playing, named or not."""
    return [game.require_control(each) for each in _meant(game, fight, names)]


def _meant(game: Game, fight: Fight, names: str | None) -> list[Character]:
    if names is None:
        group = fight.group_of(_default_actor(game, fight).id)
        return sheets_of(game, [each for each in group if not each.out] or group)
    own = [each for each in sheets(game, fight) if each.key == fold(names) and each.decider == game.me.id]
    if own and not game.is_gm:  # an NPC may have the same name
        return own
    return find_combatants(game, fight, names)


def _default_actor(game: Game, fight: Fight) -> Character:
    """Returns, of those whom the mover may play, whoever is up, or else their current character, or the first."""
    me = game.me
    playable = {each.id: each for each in sheets(game, fight) if me.gm or each.decider == me.id}
    if not playable:
        raise Refusal("You have nobody in this fight. Join it with /fight join.")
    if fight.up in playable:
        return playable[fight.up]
    if me.character in playable:
        return playable[me.character]
    return next(iter(playable.values()))


def acting(game: Game, fight: Fight, who: Who, *, early: bool = False) -> list[Character]:
    """Returns those who take an action. A group's name means those of it who can."""
    if isinstance(who, list):
        return [game.require_control(each) for each in who]
    named = played(game, fight, who)
    if who and "," in who:
        return named
    return [each for each in named if fight.may_act(each.id, early=early)] or named[:1]


def able(game: Game, fight: Fight, who: Who, *, early: bool = False) -> list[Character]:
    """Returns those who take an action, as `acting` does, but without the helpless."""
    found = acting(game, fight, who, early=early)
    fit = [each for each in found if not fight.has(each.id, Condition.HELPLESS)]
    if not fit:
        raise Refusal(f"{found[0].name} is helpless, and can't act. /fight next moves on.")
    return fit


def require_no_lone_attack(fight: Fight) -> None:
    if fight.attack and fight.lone:
        raise Refusal(
            "An attack is still open here, with no fight. Answer it on its card, or with /fight defend."
        )


def ready_for_action(game: Game, fight: Fight, *, even_in_an_attack: bool = False) -> Fight:
    """Returns the fight, ready for an action. The first action begins it, if the GM hasn't."""
    require_no_lone_attack(fight)
    if fight.attack and not even_in_an_attack:
        raise Refusal("An attack is still open. Finish it on its card first, or the GM can use /gm resolve.")
    if fight.turn:
        return fight.but(silences=0)
    if len(fight.combatants) < 2 and not game.is_gm:
        raise Refusal("The fight hasn't begun. The GM presses Begin when everyone has joined.")
    return fight.begun().move_on()


def use_action(
    fight: Fight, character: Character, action: Action = ANYTHING_ELSE, *, early: bool = False
) -> Fight:
    """Uses an action on anything but a coordinated attack, from which they then drop out."""
    require_uncommitted(fight, character)
    return coordination.drop_out(fight.act(character.id, action, early=early), character.id)


def require_uncommitted(fight: Fight, character: Character) -> None:
    if coordination.is_committed(fight, character.id):
        raise Refusal(
            f"{character.name} is committed to a coordinated attack that has begun."
            " Make it, or give up the action with /fight next."
        )
