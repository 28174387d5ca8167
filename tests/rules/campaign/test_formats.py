"""What the frozen games happen not to hold: format 2's rolls that were waiting with something bought."""

import msgspec

from rules.campaign.formats.steps import upgrade_record
from rules.dice.spending import Buys
from rules.rolls.stunt_moves import Stunt
from rules.tasks.task import Task


def term(name, value, role="other"):
    return {"is": "Term", "name": name, "value": value, "role": role}


def purchase(name, motes, effect, dice, **more):
    effects = [{"is": "Effect", "name": effect, "figure": "roll", "amount": dice}]
    return {
        "is": "Purchase",
        "name": name,
        "cost": {"is": "Cost", "motes": motes},
        "effects": effects,
        **more,
    }


DEX, MELEE = term("Dexterity", 4, "attribute"), term("Melee", 3, "ability")
BOUGHT = [purchase("Tiger", 3, "Tiger", 3, is_charm=True), purchase("the First Excellency", 2, "motes", 2)]
ASKED_FOR = [(Buys.CHARM, 1), (Buys.EXCELLENCY, 2)]


def converted(kind, **fields):
    (record,) = upgrade_record({"is": kind.stored_name(), "id": "a", "place": "1", **fields}, 2)
    return msgspec.convert(record, kind)


def test_a_waiting_stunt_keeps_what_was_asked_and_not_what_that_came_to():
    terms = [
        DEX,
        MELEE,
        term("Resources", 2),
        term("", 1),
        term("Fleet", 3),
        term("Tiger", 3),
        term("motes", 2),
    ]
    pool = {"is": "Pool", "terms": terms, "automatic": 3, "bought": [term("Luck", 1)], "extras": []}
    attempt = converted(Stunt, seat="s", pool=pool, level=2, purchases=BOUGHT).attempt
    assert [each.name for each in attempt.asked.terms] == ["Dexterity", "Melee", "Resources", ""]
    assert attempt.asked.automatic == 2
    assert [(each.buys, each.amount) for each in attempt.spends] == ASKED_FOR
    assert attempt.stunt.level == 2
    assert attempt.result is None


def test_a_task_keeps_its_successes_and_the_interval_that_waits():
    interval = {"is": "Interval", "pair": ["Dexterity", "Melee"], "attribute": DEX, "ability": MELEE}
    banked = interval | {"bonus": 2, "assistants": 1, "extra_successes": 1, "effects": [term("Fleet", 3)]}
    task = converted(
        Task,
        leader="c",
        voice="s",
        goal={"is": "Words", "text": "Climb", "by": "s"},
        rank=2,
        intervals=[banked],
        pending=interval | {"hurry": True, "purchases": BOUGHT},
    )
    assert task.successes == 8  # 13 dice, halved and rounded up, and one more
    assert task.decider == "s"
    assert task.pending.attempt.result is None
    assert [(each.buys, each.amount) for each in task.pending.attempt.spends] == ASKED_FOR
