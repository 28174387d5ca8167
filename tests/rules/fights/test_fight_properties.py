"""No order of delays, holds, joins and removals skips anyone or lets them act twice."""

from collections import Counter

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from rules.checks.modifiers import Declared
from rules.core.errors import Refusal
from rules.fights import fight_moves, kinds, order, turn_moves
from rules.fights.fudge import stance_moves, wound_moves
from rules.sheets import sheet_moves
from rules.sheets.format.text import read_typed
from tests.tabletop import Tabletop

NAMES = list("ABCDE")
names = st.sampled_from(NAMES)
ACTIONS = [turn_moves.end_go, stance_moves.guard, turn_moves.hold]


class Turns(RuleBasedStateMachine):
    @initialize(seed=st.integers(0, 999))
    def begin(self, seed):
        self.top = Tabletop([], seed)
        for name in NAMES:
            self.top.npcs(name, "Wits 2, Stamina 2")
        self.top.play("GM", fight_moves.begin, self.top.play("GM", fight_moves.start, "A, B, C"))
        self.used = Counter()  # actions, by turn and name

    @property
    def fight(self):
        return order.fight_here(self.top.game("GM"))

    def standing(self):
        return {self.top.get(each.character).name for each in self.fight.combatants if not each.out}

    def attempt(self, move, *args, actor=None):
        turn, before = self.fight.turn, self.standing()
        try:
            self.top.play("GM", move, *args)
        except Refusal:
            return False
        self.used[turn, actor] += actor is not None
        assert self.fight.turn <= turn + 1
        if self.fight.turn > turn:
            assert all(self.used[turn, name] == 1 for name in before & self.standing())
        return True

    @rule(move=st.sampled_from([*ACTIONS, turn_moves.end_go, turn_moves.delay]))
    def whoever_is_up_moves(self, move):
        if self.fight.up:
            name = self.top.get(self.fight.up).name
            assert (
                self.attempt(move, self.fight, name, actor=name if move in ACTIONS else None)
                or move is turn_moves.delay
            )

    @rule(name=names, move=st.sampled_from([*ACTIONS, turn_moves.delay]))
    def anybody_tries_to_move(self, name, move):
        self.attempt(move, self.fight, name, actor=name if move in ACTIONS else None)

    @rule(name=names)
    def join(self, name):
        self.attempt(fight_moves.join, self.fight, name, Declared())

    @rule(name=names)
    def leave(self, name):
        self.attempt(fight_moves.leave, self.fight, name)

    @rule(name=names, out=st.booleans())
    def go_down_or_get_up(self, name, out):
        self.attempt(
            *((wound_moves.inflict, name, "taken out", None, None, None) if out else (kinds.heal, name, None))
        )

    @rule(name=names, wits=st.integers(0, 9))
    def change_initiative(self, name, wits):
        self.attempt(sheet_moves.change, name, read_typed(f"Wits {wits}"))

    @invariant()
    def nobody_acts_twice(self):
        assert max(self.used.values(), default=0) <= 1

    @invariant()
    def somebody_who_has_yet_to_act_is_up(self):
        fight = self.fight
        assert (fight.up is None) == (not self.standing())
        assert not fight.up or self.used[fight.turn, self.top.get(fight.up).name] == 0
        scores = [each.initiative for each in fight.combatants]
        assert scores == sorted(scores, reverse=True)


TestTurns = Turns.TestCase
TestTurns.settings = settings(max_examples=150, stateful_step_count=40)
