"""A fight follows its sheets and seats."""

from collections.abc import Iterator

from rules.characters.character import Character
from rules.checks.check_moves import OpenCheck
from rules.core.errors import Refusal
from rules.core.records import Live
from rules.fights import fight_moves, order
from rules.fights.fight import Fight
from rules.scenes import temporary_aspect
from rules.table.game import Game
from rules.table.lifecycle import Forgotten, Lifecycle, any_twice
from rules.table.seat import Seat


class FightLifecycle(Lifecycle[Fight]):
    def follow(self, game: Game) -> None:
        for check in game.changed_of(OpenCheck).values():
            before = game.before(check)
            if check.fight and before:
                fight_moves.follow_initiative(game, before, check)
        for fight in fights_affected(game):
            if fight.open:
                with game.following(fight):
                    _catch_up(game, fight)

    def forget(self, game: Game, record: Fight, person: Forgotten) -> None:
        for id in person.characters.intersection(record.needs):
            record = game.put(record.leave(id))

    def lose_place(self, game: Game, record: Fight) -> None:
        game.put(record.but(ended=True, up=None))

    def faults(self, game: Game) -> Iterator[str]:
        if any_twice(each.character for fight in game.all(Fight) for each in fight.combatants):
            yield "a character would be in two fights"

    def faults_in_play(self, game: Game) -> Iterator[str]:
        if any_twice(fight.place for fight in game.all(Fight) if fight.place):
            yield "two fights would be open in one channel"


LIFECYCLES = (FightLifecycle(Fight),)


def fights_affected(game: Game) -> list[Fight]:
    """Returns the fights that this move has a bearing on, with any that it has ended."""
    # Nearly every change to a seat is only to its purse, which no fight cares about.
    came_or_went = any(_came_or_went(game, seat) for seat in game.changed_of(Seat).values())
    changed = game.changed_of(Character).keys() | game.changed_of(Fight).keys()
    if not (came_or_went or changed):
        return []
    fights = game.all(Fight) + just_ended(game)
    if came_or_went:
        return fights
    return [fight for fight in fights if changed & {fight.id, *fight.needs, *_in_its_attack(game, fight)}]


def _in_its_attack(game: Game, fight: Fight) -> tuple[str, ...]:
    """Returns the ids that its open attack needs, since some of its fighters may have left the fight."""
    attack = game.maybe(Live, fight.attack)
    if attack is None:
        return ()
    return attack.needs


def just_ended(game: Game) -> list[Fight]:
    """Returns the fights that this move has ended."""
    ended = []
    for fight in game.changed_of(Fight).values():
        before = game.before(fight)
        if fight.ended and before and not before.ended:
            ended.append(fight)
    return ended


def _came_or_went(game: Game, seat: Seat) -> bool:
    before = game.before(seat)
    return before is not None and before.presence is not seat.presence


def _catch_up(game: Game, fight: Fight) -> None:
    everyone = order.sheets(game, fight)
    for character in everyone:
        if character.deleted and fight.lone:
            raise Refusal(f"{character.name} is in an attack that is still open. Let that land first.")
        if character.deleted:
            raise Refusal(f"{character.name} is in a fight. Take them out with /fight leave first.")
    temporary_aspect.reach(game, fight.place, everyone)
    order.call_next(game, fight)
