import pytest

from tests.club import labels, text

SCARLET = "Perception 4, Manipulation 3, Investigation 3, Bureaucracy 2, Awareness 3"


@pytest.fixture
async def club(club):
    await club.run(club.ann, "sheet create", name="Scarlet", traits=SCARLET)
    await club.run(
        club.ann,
        "dramatic start",
        goal="Search the manor",
        rank=2,
        abilities="Investigation, Awareness, Bureaucracy",
    )
    return club


def interval(club, attribute, ability, **options):
    return club.run(club.ann, "dramatic interval", attribute=attribute, ability=ability, **options)


async def test_a_slower_pair_asks_first(club):
    assert "4/15 ███░░░░░░░\n1 day" in await interval(club, "per", "inv")
    asked = await interval(club, "Manipulation", "Bureaucracy 2")
    assert "4/15" in asked
    assert "2 weeks so far, at 7/15" in asked
    await club.refused_press(club.bo, "Confirm", because="Only Ann or the GM")
    await club.press(club.ann, "Confirm")
    assert "7/15 █████░░░░░\n2 weeks" in club.shown()
    assert "7/15, 2 weeks" in await club.run(club.bo, "dramatic list")
    assert sum(bool(labels(each)) for each in club.seen() if "Rank 2" in text(each)) == 1
    assert sum(bool(each.embeds) for each in club.seen()) == 3  # the welcome, the sheet and one task card


async def test_assisting_and_hurrying_from_the_menu(club):
    await club.press(club.bo, "Assist")
    await club.press(club.ann, "Perception 4 + Investigation 3")
    assert "Perception 4 + Investigation 3 + assisting 1 → 4" in club.shown()
    assert "Perception 4 + Investigation 3" not in labels(club.card())
    await club.run(club.cy, "dramatic assist")
    await club.press(club.gm, "Not this time")
    club.dice.load(7, 7, 7, 7, 1, 1, 1, 1)
    await club.press(club.ann, "Hurry: Perception 4 + Awareness 3")
    await club.press(club.ann, "Accept")
    assert {"8/15 █████░░░░░", "2 days · Rank 2 task (Trained)", "Willpower 4/5", "Assisting: Bo"} <= set(
        club.shown().splitlines()
    )


async def test_interrupting_resuming_challenging_and_quitting(club):
    await interval(club, "per", "inv")
    for command in "interrupt", "resume", "challenge":
        await club.refused(club.ann, f"dramatic {command}", because="Only the GM")
    club.dice.load(7, 7, 7, 2, 2, 2, 2)
    assert "suspended" in await club.run(club.gm, "dramatic interrupt")
    await club.run(club.gm, "dramatic resume")
    assert "Ghosts" in await club.run(club.gm, "dramatic challenge", threat="Ghosts")
    await club.refused(club.ann, "sheet delete", character="Scarlet", because="leads an open task")
    assert "20% achieved" in await club.run(club.ann, "dramatic quit")


async def test_an_unknown_trait_is_refused_with_the_nearest(club):
    await club.refused(
        club.ann, "dramatic interval", attribute="per", ability="awarness", because="Did you mean Awareness"
    )


async def test_a_task_of_45_intervals_is_paged_with_its_total_intact(club):
    names = [f"Very long home made{letter}" + "x" * 40 for letter in "abcdefghijklmnopqrstuvwxyz"]
    await club.run(
        club.bo,
        "sheet create",
        name="Slow",
        traits=", ".join(["Wits 1, Stamina 1", *(f"{n} 1" for n in names)]),
    )
    await club.run(club.bo, "dramatic start", goal="*" * 500, rank=5)
    for attribute, ability in [(a, b) for a in ("Wits", "Stamina") for b in names][:45]:
        answer = await club.run(club.bo, "dramatic interval", attribute=attribute, ability=ability)
        assert not answer.private, answer
    first = club.shown()
    assert "45/45 ██████████\n45 months" in first
    assert (first + await club.press(club.cy, "Next page")).count("→") == 45
    assert club.shown() == first


async def test_a_plan_before_and_during_a_task(club):
    before = await club.run(
        club.ann, "dramatic plan", rank=2, traits="per investigation, awareness", willpower=1
    )
    assert "can't finish" in before
    assert "+1: 4 days" in before
    await interval(club, "per", "inv")
    during = await club.run(club.ann, "dramatic plan", willpower=0)
    assert "5 weeks in all" in during  # 4 + 4 + 3 + 3 is one short, so Bureaucracy 2 is needed
    assert "Perception 4 + Awareness 3 → 4 · Hurry: 27.4% Instant" in during
    assert "+1: 4 days instead of" in during


async def test_with_no_sheet_a_plan_is_eyeballed(club):
    assert "9 in 3 Intervals, for 2 Willpower" in await club.run(club.zed, "dramatic plan", rank=3)


async def test_suggestions(club):
    async def offered(command, option, typed):
        return [each["name"] for each in await club.ann.autocomplete(club.channel, command, option, typed)]

    assert await offered("dramatic interval", "attribute", "") == ["Perception · 4", "Manipulation · 3"]
    assert await offered("dramatic quit", "task", "man") == ["Search the manor"]
    assert await offered("sheet show", "character", "sc") == ["Scarlet"]
    assert await offered("roll", "dice", "per+awa") == ["per+Awareness"]
    assert await offered("roll", "dice", "per+2") == ["per+2"]
    assert "Search" in text((await club.run(club.ann, "dramatic show", task="Search the manor")).message)
