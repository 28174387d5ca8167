"""A task as the GM directs it: its Rank, its pairs, its deadline and its time."""

import pytest

from tests.club import labels, text

RANK_2 = "Rank 2, Trained: 15 successes"


@pytest.fixture
async def scholar(club):
    """Intelligence + Lore banks 4 in a day, and Wits + Occult 2 in a week."""
    traits = "Intelligence 5, Wits 2, Lore 3, Occult 2, Willpower 6"
    await club.run(club.ann, "sheet create", name="Mel", traits=traits)
    return club


async def test_without_a_rank_the_gm_answers_on_the_card(scholar):
    asked = await scholar.run(scholar.ann, "dramatic start", goal="Read the tablet")
    assert scholar.pinged(asked.message) == ["Gale"]
    await scholar.refused(
        scholar.ann,
        "dramatic interval",
        attribute="int",
        ability="lore",
        because="waits for the GM to give it a Rank",
    )
    await scholar.restart()
    form = await scholar.press(scholar.gm, "Give direction")
    await scholar.fill(
        scholar.gm, form, rank=[RANK_2], attribute=["Wits 2"], ability=["Occult 2"], deadline="8 weeks"
    )
    assert "0/15" in scholar.shown()
    assert "Deadline, 8 weeks" in scholar.shown()
    assert "first pair: Wits + Occult" in scholar.shown()
    await scholar.refused(
        scholar.ann, "dramatic interval", attribute="int", ability="lore", because="Wits + Occult"
    )
    await scholar.press(scholar.ann, "Wits 2 + Occult 2")
    assert "2/15" in scholar.shown()


async def test_it_may_need_no_task_and_that_can_be_undone(scholar):
    await scholar.run(scholar.ann, "dramatic start", goal="Read the sign")
    await scholar.refused_press(scholar.ann, "It needs no task", because="Only the GM")
    await scholar.press(scholar.gm, "It needs no task")
    assert "needs no task" in scholar.shown()
    assert labels(scholar.card()) == []
    await scholar.run(scholar.gm, "gm undo")
    assert scholar.find(scholar.gm, "Give direction")


async def test_a_refused_pair_is_taken_back_with_its_willpower(scholar):
    await scholar.run(scholar.ann, "dramatic start", goal="Read the tablet", rank=2)
    for again in False, True:
        await scholar.run(scholar.ann, "dramatic interval", attribute="int", ability="lore", fortitude=again)
    assert "8/15" in text(scholar.find(scholar.ann, "Overrule"))
    await scholar.refused_press(scholar.ann, "Overrule", because="Only the GM")
    await scholar.press(scholar.gm, "Overrule")
    await scholar.press(scholar.gm, "Intelligence + Lore")
    assert "4/15" in text(scholar.find(scholar.ann, "Overrule"))
    assert sum("can't use" in text(each) for each in scholar.seen()) == 1
    assert "Willpower 6/6" in await scholar.run(scholar.ann, "sheet show")
    await scholar.refused(
        scholar.ann,
        "dramatic interval",
        attribute="int",
        ability="lore",
        fortitude=True,
        because="doesn't fit this task",
    )


async def test_a_lower_rank_can_conclude_it_and_its_time_passes_once(scholar):
    await scholar.run(scholar.ann, "dramatic start", goal="Read the tablet", rank=2)
    await scholar.run(scholar.ann, "dramatic interval", attribute="int", ability="lore")
    await scholar.run(scholar.ann, "dramatic interval", attribute="wits", ability="lore")
    await scholar.press(scholar.gm, "Overrule")
    await scholar.press(scholar.gm, "Rank 1")
    assert "reaches its Conclusion" in await scholar.run(scholar.cy, "table recap")
    card = scholar.find(scholar.gm, "Let 2 days pass")
    await scholar.refused_press(scholar.ann, "Let 2 days pass for everyone", because="Only the GM")
    assert "passes for Mel: 2 days" in await scholar.press(scholar.gm, "Let 2 days pass for those at it")
    assert labels(scholar.now(card)) == []


# In days, Intelligence + Lore is 4 and Wits + Lore is 3. Each repeat of the first costs 1 Willpower.
@pytest.mark.parametrize(
    ("rank", "deadline", "verdict"),
    [
        (2, "3 days", "no amount of Willpower is sure to meet it"),
        (2, "4 days", "2 Willpower in Fortitude meets it"),
        (2, "a year", "1 Willpower in Fortitude meets it"),
        (1, "48 hours", "with no Willpower"),
    ],
)
async def test_the_card_and_the_planner_say_what_would_meet_a_deadline(scholar, rank, deadline, verdict):
    card = await scholar.run(
        scholar.ann, "dramatic start", goal="Read it", rank=rank, deadline=deadline, abilities="Lore, Occult"
    )
    assert verdict in card
    assert verdict in await scholar.run(scholar.ann, "dramatic plan")
