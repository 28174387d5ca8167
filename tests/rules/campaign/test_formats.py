"""What the frozen games happen not to hold: older formats' rolls that were waiting with something bought."""

import msgspec
import pytest

from rules.calls import entrant_moves
from rules.calls.call import Call
from rules.campaign.formats.steps import upgrade_record
from rules.dice.pools import Pool
from rules.rolls import attempts, stunt_moves
from rules.rolls.attempts import Attempt
from rules.rolls.stunt_moves import Stunt
from rules.tasks import interval_moves
from rules.tasks.task import Task
from tests.tabletop import Tabletop

MEL = "Dex 4, Melee 3 (Swords), Athletics 2, Essence 2, Charm: Tiger (1m each; +1)"


def term(name, value, role="other"):
    return {"is": "Term", "name": name, "value": value, "role": role}


def purchase(name, motes, dice, **more):
    effects = [{"is": "Effect", "name": name, "figure": "roll", "amount": dice}]
    return {
        "is": "Purchase",
        "name": name,
        "cost": {"is": "Cost", "motes": motes},
        "effects": effects,
        **more,
    }


DEX, MELEE = term("Dexterity", 4, "attribute"), term("Melee", 3, "ability")
BOUGHT = [purchase("Tiger", 3, 3, is_charm=True), purchase("the First Excellency", 2, 2)]
THEIR_DICE = [term("Tiger", 3), term("motes", 2)]


@pytest.fixture
def table():
    table = Tabletop()
    table.sheet("Ann", "Mel", MEL, "Solar")
    return table


def converted(kind, **fields):
    (record,) = upgrade_record({"is": kind.stored_name(), "id": "a", "place": "1", **fields}, 2)
    return msgspec.convert(record, kind)


def words(table, text):
    return {"is": "Words", "text": text, "by": table.seat("Ann").id}


def test_a_waiting_stunt_keeps_its_dice_and_its_price(table):
    pool = {"is": "Pool", "terms": [DEX, MELEE, term("Home-made", 2), *THEIR_DICE], "automatic": 1}
    whose = {"seat": table.seat("Ann").id, "character": table.character("Mel").id}
    stunt = converted(Stunt, pool=pool, level=2, purchases=BOUGHT, **whose)
    result = table.play("Ann", stunt_moves.settle, stunt, take=True).attempt.settled
    assert result.taken == 10  # half of 14 dice, 2 for the level, and 1 automatic
    assert result.receipt.paid.motes == 5


def test_a_task_keeps_its_successes_and_the_interval_that_waits(table):
    interval = {"is": "Interval", "pair": ["Dexterity", "Melee"], "attribute": DEX, "ability": MELEE}
    banked = interval | {"bonus": 2, "assistants": 1, "extra_successes": 1, "effects": [term("Fleet", 3)]}
    task = converted(
        Task,
        leader=table.character("Mel").id,
        voice=table.seat("Ann").id,
        goal=words(table, "Climb"),
        rank=5,
        intervals=[banked],
        pending=interval | {"hurry": True, "purchases": BOUGHT, "instant_dice": THEIR_DICE, "charm_dice": 1},
    )
    assert task.successes == 8  # 13 dice, halved and rounded up, and one more

    table.dice.load(*[7] * 13)
    hurried = table.play("Ann", interval_moves.go_ahead, task).intervals[-1]
    assert (hurried.static_value, hurried.successes) == (4, 13)
    paid = hurried.attempt.settled.receipt.paid
    assert (paid.motes, paid.willpower) == (5, 1)


@pytest.mark.parametrize(("silent", "dice", "motes"), [(False, 12, 4), (True, 8, 0)])
def test_what_was_declared_on_a_call_is_spent_only_by_its_player(table, silent, dice, motes):
    entrant = {
        "is": "Entrant",
        "character": table.character("Mel").id,
        "voice": table.seat("Ann").id,
        "pool": words(table, "dex+melee"),
        "stunt": 1,
        "spending": words(table, "Tig x2, 2m + 1wp"),
    }
    call = converted(Call, fudge=False, seat=table.seat("GM").id, entrants=[entrant])
    move = entrant_moves.time_up if silent else entrant_moves.roll_own
    result = table.play("Ann", move, call).entrants[0].attempt.settled
    assert len(result.rolled.faces) == dice
    assert result.receipt.paid.motes == motes


@pytest.mark.parametrize(
    ("old", "dice"),
    [(term("Prowess (from Athletics)", 2, "ability"), 6), (term("Swords", 1, "specialty"), 8)],
)
def test_an_old_full_dodges_pool_can_be_rated_again(table, old, dice):
    pool = {"is": "Pool", "terms": [DEX, old]}
    (record,) = upgrade_record(pool, 2)
    attempt = Attempt(msgspec.convert(record, Pool))
    assert attempts.preview(table.game("Ann"), table.character("Mel"), attempt).pool.size == dice
