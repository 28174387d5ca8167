"""A fight, its combatants and its order of turns. Nobody is skipped, and nobody acts twice unless it is granted."""

from enum import StrEnum
from typing import NamedTuple

from rules.characters.fight_kind import FightKind
from rules.characters.health import Health
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.records import Count, Id, Live, Value
from rules.core.text import Choice


class Condition(Choice):
    KNOCKED_DOWN = "knocked down"
    FLYING = "flying"
    STAYING_PUT = "staying put"
    PINNED = "pinned"  # not free to move, so no dodge
    UNDEFENDED = "undefended"  # ambushed, or not trying
    HELPLESS = "helpless"  # unconscious or wholly immobile
    WARY = "wary"  # an NPC for whose answer an attack waits


class Phase(StrEnum):
    READY = "ready"
    DELAYING = "delaying"
    HOLDING = "holding"
    ACTED = "acted"


class Action(NamedTuple):
    """What an action costs where fights count ticks."""

    speed: int  # ticks until the next
    dv_penalty: int  # until then


ANYTHING_ELSE = Action(speed=5, dv_penalty=1)
GUARD = Action(speed=3, dv_penalty=0)
AIM = Action(speed=3, dv_penalty=1)
DASH = Action(speed=3, dv_penalty=2)
LONGEST_WAIT = 6  # ticks, for a first action
BOTCHED = -1  # as a result of Join Battle


class Combatant(Value, frozen=True, tag="Combatant", omit_defaults=True):
    character: Id
    decider: str
    base: int  # from their traits
    roll: int  # the rest of their initiative, so that it moves if its base does
    joined: Count = 0
    out: bool = False
    phase: Phase = Phase.READY
    extra_actions: Count = 0
    guarding: bool = False
    onslaught: Count = 0
    coordinated: tuple[Id, ...] = ()  # who has still to make a coordinated attack on them
    coordinated_onslaught: Count = 0  # fixed when the first of those strikes
    conditions: tuple[Condition, ...] = ()
    cover: int = 0
    closed_with: Id | None = None  # whom their last action brought them to
    charm_actions: Count = 0  # the extra actions that effects give them each turn
    charm_actions_used: Count = 0
    group: str = ""  # the same for NPCs who joined together
    final_health: Health | None = None  # as the fight left them
    in_hand: Count = 0  # with d10s: which of their weapons they last attacked with
    # In 1e.
    kept: tuple[Count, ...] = ()  # the dice that each action which they have kept for a defence loses
    dodges: Count = 0  # made so far in a full dodge
    dodging: bool = False
    # In 2e.
    tick: Count = 0  # of their go
    speed: Count = 0  # of what they have done on it
    dv_penalty: Count = 0
    aiming: bool = False

    def goes_with(self, other: "Combatant") -> bool:
        """Returns whether they share a go. One of a group whose initiative has moved goes alone."""
        if self.character == other.character:
            return True
        return bool(self.group) and self.group == other.group and self.place == other.place

    @property
    def spare_actions(self) -> int:
        """The actions that effects give them, and that they have yet to use this turn."""
        if self.out:
            return 0
        return max(0, self.charm_actions - self.charm_actions_used)

    @property
    def initiative(self) -> int:
        return self.base + self.roll

    @property
    def place(self) -> tuple[int, int]:
        return -self.tick, self.initiative

    @property
    def precedence(self) -> tuple[int, ...]:
        """A sort key, on which higher goes first: by tick and initiative, then its base, then who joined sooner."""
        return *self.place, self.base, -self.joined

    @property
    def may_yet_act(self) -> bool:
        return not self.out and self.phase in (Phase.READY, Phase.DELAYING)

    @property
    def defenceless(self) -> bool:
        return Condition.UNDEFENDED in self.conditions or Condition.HELPLESS in self.conditions

    @property
    def has_an_action(self) -> bool:
        """Whether they have any action left this turn."""
        return self.may_yet_act or (not self.out and bool(self.extra_actions or self.spare_actions))

    def at_new_turn(self) -> "Combatant":
        return self.but(
            phase=Phase.READY,
            guarding=False,
            onslaught=0,
            coordinated=(),
            charm_actions_used=0,
            kept=(),
            dodges=0,
            dodging=False,
            speed=0,
            dv_penalty=0,
        )


class Fight(Live, frozen=True, tag="Fight"):
    noun = "fight"
    one_to_a_place = True
    is_a_fight = True

    combatants: tuple[Combatant, ...] = ()  # in order
    turn: Count = 0  # 0 while people are joining; where ticks are counted, each with an action in it is one
    up: Id | None = None
    attack: Id | None = None  # nothing moves on while one is open
    terrain: Count | None = None  # a cap on avoidance
    joins: Count = 0
    calls: Count = 0  # how many times somebody has come up
    actions_taken: Count = 0
    departed: tuple[Combatant, ...] = ()  # kept, so that rejoining gives no new roll and no second action
    silences: Count = 0  # turns lost to the timer since anyone last acted
    ended: bool = False
    scene_goes_on: bool = False  # it has ended, and its scene has yet to
    cleared: bool = False  # of its fallen
    kind: FightKind = FightKind.FUDGE
    tick: Count = 0
    best_join: Count = 0  # the best Join Battle when it began
    lone: bool = False  # it is only for one attack, and has no tracker

    @property
    def has_a_card(self) -> bool:
        return not self.lone

    @property
    def moment(self) -> str:
        if self.kind.counts_ticks:
            return f"tick {self.tick}"
        return f"turn {self.turn}"

    def next_tick_of(self, combatant: Combatant) -> int:
        if combatant.phase is Phase.ACTED:
            return self.tick + combatant.speed
        return max(self.tick, combatant.tick)

    @property
    def key(self) -> str:
        return self.place

    @property
    def open(self) -> bool:
        return not self.ended

    @property
    def needs(self) -> tuple[str, ...]:
        ids = [each.character for each in self.combatants]
        if self.attack:
            ids.append(self.attack)
        return tuple(ids)

    @property
    def waits_on(self) -> tuple[str, ...]:
        up = self.find(self.up)
        if up is None or self.ended or self.attack:
            return ()
        return (up.decider,)

    def find(self, character: str | None) -> Combatant | None:
        return next((each for each in self.combatants if each.character == character), None)

    def get(self, character: str) -> Combatant:
        found = self.find(character)
        if found is None:
            raise Refusal("They aren't in this fight. Add them with /fight join.")
        return found

    def group_of(self, character: str) -> list[Combatant]:
        """Returns all who share their go, themselves included."""
        one = self.get(character)
        return [each for each in self.combatants if each.goes_with(one)]

    @property
    def goes(self) -> list[list[Combatant]]:
        """The order, with those who share a go together."""
        goes: list[list[Combatant]] = []
        for combatant in self.combatants:
            shared = next((go for go in goes if go[0].goes_with(combatant)), None)
            if shared:
                shared.append(combatant)
            else:
                goes.append([combatant])
        return goes

    @property
    def all_up(self) -> list[Combatant]:
        """Whoever is up, and those of their group who are at the same point in the turn."""
        up = self.find(self.up)
        if up is None:
            return []
        group = [each for each in self.group_of(up.character) if each.phase is up.phase and not each.out]
        if up.phase is Phase.ACTED and not self.attack:
            return [each for each in group if each.spare_actions]
        return group

    def is_up(self, character: str) -> bool:
        up = self.find(self.up)
        return up is not None and self.get(character).goes_with(up)

    def has_had_a_go(self, character: str) -> bool:
        """Returns whether they are in it, and their turn will end before they act again."""
        combatant = self.find(character)
        if combatant is None or self.lone:
            return False
        return combatant.phase in (Phase.ACTED, Phase.HOLDING) or combatant.tick > self.tick

    def turn_is_over_for(self, character: str) -> bool:
        """Returns whether a new turn is one for them too. Where ticks are counted, it is only if they act in it."""
        combatant = self.get(character)
        return not self.kind.counts_ticks or (combatant.tick <= self.tick and not combatant.out)

    def may_act(self, character: str, *, early: bool = False) -> bool:
        try:
            self.act(character, early=early)
        except Refusal:
            return False
        return True

    def update(self, new: Combatant) -> "Fight":
        """Replaces a combatant. A change of initiative or of tick moves them in the order."""
        old = self.get(new.character)
        if new.place != old.place:
            return self._without(new.character)._insert(new)
        return self.but(combatants=tuple(new if each is old else each for each in self.combatants))

    def change(self, character: str, **changes: object) -> "Fight":
        return self.update(self.get(character).but(**changes))

    def with_condition(self, character: str, condition: Condition, on: bool) -> "Fight":
        conditions = tuple(each for each in self.get(character).conditions if each is not condition)
        if on:
            conditions += (condition,)
        return self.change(character, conditions=conditions)

    def has(self, character: str, condition: Condition) -> bool:
        return condition in self.get(character).conditions

    def _without(self, character: str) -> "Fight":
        return self.but(combatants=tuple(each for each in self.combatants if each.character != character))

    def _insert(self, new: Combatant) -> "Fight":
        """Puts them ahead of the first whom they outrank, or else last."""
        for position, each in enumerate(self.combatants):
            if new.precedence > each.precedence:
                return self._insert_at(position, new)
        return self._insert_at(len(self.combatants), new)

    def _insert_at(self, position: int, new: Combatant) -> "Fight":
        return self.but(combatants=(*self.combatants[:position], new, *self.combatants[position:]))

    def join(self, new: Combatant) -> "Fight":
        if self.turn:
            new = self._with_first_tick(new)
        return self._insert(new.but(joined=self.joins)).but(joins=self.joins + 1)

    def begun(self) -> "Fight":
        fight = self.but(turn=1)
        if not self.kind.counts_ticks:
            return fight
        fight = fight.but(best_join=max([0, *(each.initiative for each in self.combatants)]))
        for each in self.combatants:
            fight = fight.update(fight._with_first_tick(each))
        return fight.but(departed=tuple(fight._with_first_tick(each) for each in self.departed))

    def _with_first_tick(self, combatant: Combatant) -> Combatant:
        if not self.kind.counts_ticks:
            return combatant
        wait = min(LONGEST_WAIT, max(0, self.best_join - combatant.initiative))
        if combatant.initiative == BOTCHED:
            wait = LONGEST_WAIT
        return combatant.but(tick=self.tick + wait)

    def leave(self, character: str) -> "Fight":
        return self._without(character).but(departed=(*self.departed, self.get(character)))

    def rejoin(self, character: str) -> "Fight | None":
        """Puts back somebody who left, as they were. Returns None if they have never been in this fight."""
        old = next((each for each in self.departed if each.character == character), None)
        if old is None:
            return None
        still_gone = tuple(each for each in self.departed if each is not old)
        return self._insert(old).but(departed=still_gone)

    def act(self, character: str, action: Action = ANYTHING_ELSE, *, early: bool = False) -> "Fight":
        """Uses their action: on their go, at any time if they are delaying, or `early` to defend."""
        actor = self.get(character).but(closed_with=None, aiming=False)
        if actor.out:
            raise Refusal(f"Somebody who is {self.kind.fallen} can't act.")
        if self.kind.counts_ticks:
            early = False
            actor = actor.but(
                speed=max(actor.speed, action.speed), dv_penalty=actor.dv_penalty + action.dv_penalty
            )
        if actor.phase is Phase.DELAYING:
            return self._step_in(actor.but(phase=Phase.ACTED))
        if actor.phase is Phase.READY and (early or self.is_up(character)):
            return self.update(actor.but(phase=Phase.ACTED))
        if actor.phase is Phase.ACTED and actor.spare_actions:
            return self.update(actor.but(charm_actions_used=actor.charm_actions_used + 1))
        if actor.extra_actions:
            return self.update(actor.but(extra_actions=actor.extra_actions - 1))
        if actor.phase is Phase.READY and self.kind.counts_ticks:
            raise Refusal(f"It isn't their go until tick {actor.tick}, after any others on that tick.")
        if actor.phase is Phase.READY:
            raise Refusal("It isn't their go yet. Only guarding can be declared early.")
        did = "acted" if actor.phase is Phase.ACTED else "held their action"
        raise Refusal(
            f"They have already {did} this turn. Nobody acts twice unless the GM allows it, with /fight grant."
        )

    def finish_go(self, character: str, action: Action = ANYTHING_ELSE) -> "Fight":
        """Uses their action on nothing, and gives up any that effects give them."""
        if self.get(character).phase is Phase.ACTED:
            action = Action(speed=0, dv_penalty=0)
        fight = self.act(character, action)
        return fight.change(character, charm_actions_used=fight.get(character).charm_actions)

    def _step_in(self, actor: Combatant) -> "Fight":
        """Moves a delayer down to where they act: beside whoever is up, or last if the rest are done."""
        rest = self._without(actor.character)
        if not rest.combatants:
            return rest._insert(actor)
        up = rest.find(self.up)
        if up is None or up.phase is Phase.DELAYING:
            neighbour = rest.combatants[-1]
            position = len(rest.combatants)
        else:
            neighbour = up
            position = rest.combatants.index(up)
            if up.phase is not Phase.READY:  # they have had their go, so the delayer comes after
                position += 1
        old_position = self.combatants.index(self.get(actor.character))
        initiative = min(actor.initiative, neighbour.initiative)
        return rest._insert_at(max(position, old_position), actor.but(roll=initiative - actor.base))

    def delay(self, *characters: str) -> "Fight":
        fight = self
        for character in characters:
            actor = fight.get(character)
            if not fight.is_up(character) or actor.phase is not Phase.READY:
                raise Refusal(
                    "You can delay once, on your own go. With nobody left to wait for, act or hold."
                )
            fight = fight.update(actor.but(phase=Phase.DELAYING))
        return fight.but(up=None)

    def hold(self, character: str) -> "Fight":
        actor = self.get(character)
        their_go = self.is_up(character) or actor.phase is Phase.DELAYING
        if not (actor.may_yet_act and their_go):
            raise Refusal("You can hold only on your own go, or while delaying.")
        return self.update(actor.but(phase=Phase.HOLDING))

    def move_on(self) -> "Fight":
        """Calls the next combatant once whoever is up is done, starting a new turn if need be."""
        if not self.turn or self.attack:
            return self
        up = self.find(self.up)
        if up and up.may_yet_act and up.tick <= self.tick:
            return self
        if up and up.phase is Phase.ACTED and self.all_up:  # Charms give them more actions
            return self.but(up=self.all_up[0].character)
        next_up = self._next_up()
        if next_up:
            return self.but(up=next_up.character, calls=self.calls + 1)
        if all(each.out for each in self.combatants):
            return self.but(up=None)
        if self.kind.counts_ticks:
            return self._next_tick().move_on()
        return self._new_turn().move_on()

    def _next_up(self) -> Combatant | None:
        """Returns the first who is ready. After them, delayers get a last call before the turn ends."""
        for phase in (Phase.READY, Phase.DELAYING):
            for each in self.combatants:
                if each.phase is phase and each.tick <= self.tick and not each.out:
                    return each
        return None

    def _new_turn(self) -> "Fight":
        """Makes everyone ready again. Those who held their action go to the top of the order."""
        departed = tuple(each.at_new_turn() for each in self.departed)
        fight = self.but(turn=self.turn + 1, up=None, departed=departed)
        highest = max(each.initiative for each in self.combatants if not each.out)
        for each in self.combatants:
            ready = each.at_new_turn()
            if each.phase is Phase.HOLDING:
                ready = ready.but(roll=highest + 1 - each.base)
            fight = fight.update(ready)
        return fight

    def _next_tick(self) -> "Fight":
        """Goes on to the next tick on which somebody acts, and refreshes their DVs."""
        tick = min(self.next_tick_of(each) for each in self.combatants if not each.out)

        def moved_on(combatant: Combatant) -> Combatant:
            waiting = combatant.but(tick=self.next_tick_of(combatant), phase=Phase.READY)
            return waiting.at_new_turn() if waiting.tick <= tick else waiting

        order = sorted(map(moved_on, self.combatants), key=lambda each: each.precedence, reverse=True)
        departed = tuple(map(moved_on, self.departed))
        return self.but(turn=self.turn + 1, tick=tick, up=None, combatants=tuple(order), departed=departed)

    def excess(self) -> str | None:
        if len(self.combatants) > limits.COMBATANTS:
            return f"more than {limits.COMBATANTS} in a fight"
        return None
