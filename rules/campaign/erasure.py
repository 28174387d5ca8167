"""Forgetting a person, without breaking anybody else's game."""

from typing import Any, TypeVar, cast

from rules.calls.call import Entrant
from rules.campaign import place_moves
from rules.campaign.record_types import LIFECYCLES
from rules.characters.character import Character
from rules.characters.sheet import SheetPart
from rules.characters.traits import KNOWN
from rules.charms.ending import end_all_of
from rules.checks.check import Check
from rules.core.records import ERASED, Live, Value, Words, rewrite
from rules.dice.terms import Term
from rules.fights.d10.attack import D10Attack, Strike
from rules.fights.fudge.attack import Attack, Blow, Snapshot
from rules.rolls.open_roll import OpenRoll
from rules.table.game import Game
from rules.table.journal import Rolled, Told, Who
from rules.table.lifecycle import Forgotten
from rules.table.seat import Seat
from rules.tasks.task import Task

V = TypeVar("V", bound=Value)

NOBODY = "Somebody"


class Eraser(Forgotten):
    """Blanks one seat, its characters and its words, wherever they are kept."""

    @classmethod
    def of(cls, game: Game, seat: Seat) -> "Eraser":
        """Returns an eraser for a seat and the characters that it owns. NPCs belong to the table, and are kept."""
        sheets = game.all(Character) + game.all(Character, open=False)
        theirs = frozenset(each.id for each in sheets if each.owner == seat.id and not each.npc)
        return cls(seat.id, theirs)

    def __call__(self, value: V, *, past: bool = False) -> V:
        """Returns a copy of a value with the person blanked out.

        `past` is for a before-image, which must not bring the person back if it is restored.
        """
        if isinstance(value, Character) and value.id in self.characters:
            return cast(V, self._blank(value, past))  # none of it is kept, so none need be gone through
        if isinstance(value, Live):
            value = rewrite(value, self._without_their_labels)
        return rewrite(value, lambda part: self._blank(part, past))

    def _without_their_labels(self, part: Any) -> Any:
        """Blanks what was copied from their sheets, and leaves the working of anyone else on the same card."""
        match part:
            case Blow():
                return self._blow_without_their_labels(part)
            case Strike():
                return self._strike_without_their_labels(part)
            case Attack() | D10Attack():
                return part  # its character is only the first of those in it
            case Snapshot() if part.combatant.character in self.characters:
                return rewrite(part, _without_labels)
            case Task() if part.leader in self.characters:
                return rewrite(part, _without_labels)
            case Check() | Entrant() | OpenRoll() if part.character in self.characters:
                return rewrite(part, _without_labels)
        return part

    def _blow_without_their_labels(self, blow: Blow) -> Blow:
        blank = rewrite(blow, _without_labels)
        if blow.attacker in self.characters:
            blow = blow.but(
                weapon=blank.weapon, added_damage=blank.added_damage, aggravated_by=blank.aggravated_by
            )
        if blow.defender in self.characters:
            blow = blow.but(
                defended_by=blank.defended_by,
                situation=blank.situation,
                added_soak=blank.added_soak,
                perfect=blank.perfect,
            )
        return blow

    def _strike_without_their_labels(self, strike: Strike) -> Strike:
        blank = rewrite(strike, _without_labels)
        if strike.attacker in self.characters:
            strike = strike.but(weapon=blank.weapon, offence=blank.offence, outcome=blank.outcome)
        if strike.defender in self.characters:
            strike = strike.but(defence=blank.defence, outcome=blank.outcome)
        return strike

    def _is_their_roll(self, rolled: Rolled) -> bool:
        if rolled.character in self.characters or rolled.roller == Who(self.seat):
            return True
        # `rewrite` works from the inside out, so dice that they typed have been blanked already.
        return rolled.typed.text == ERASED

    def _blank(self, part: Any, past: bool) -> Any:
        match part:
            case Words() if part.by == self.seat:
                return Words(ERASED, "")
            case Term() if self.seat in part.authors:
                return part.but(name=part.trait, authors=())
            case Rolled() if self._is_their_roll(part):
                return Told((Who(self.seat), "rolled."), only_for=part.only_for)
            case Seat() if part.id == self.seat:
                blank = part.but(user="", name=NOBODY, character=None)
                if past:
                    return blank.vacated()
                return blank
            case Character() if part.id in self.characters:
                return Character(id=part.id, name=NOBODY, owner=self.seat, deleted=part.deleted or past)
            case SheetPart() if part.character in self.characters:
                return type(part)(id=part.id, character=part.character, deleted=part.deleted or past)
        return part

    def begin(self, game: Game) -> None:
        """Blanks the person in whatever is in play, and takes them out of it. The rest can follow slowly."""
        game.undoable = False
        game.tell("Somebody has had their data erased, and has left the table.")
        game.put(self(game.get(Seat, self.seat)).vacated())
        for id in self.characters:
            end_all_of(game, game.get(Character, id))
        game.events = [self(event) for event in game.events]
        for id in self.characters:
            game.put(self(game.get(Character, id)))
        for live in game.all(Live):
            game.put(self(live))
        for lifecycle in LIFECYCLES:
            for record in game.all(lifecycle.kind):
                lifecycle.forget(game, record, self)
        if not game.seats and not game.table.closed:
            place_moves.close(game)


def _without_labels(part: Any) -> Any:
    """Blanks the names that a roll copied from a sheet: home-made traits, Aspects and weapons."""
    if isinstance(part, Term) and part.name not in KNOWN:
        return part.but(name="", trait="")
    if isinstance(part, Value):
        return part.without_labels()
    return part
