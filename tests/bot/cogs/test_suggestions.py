"""Some of Discord's clients send a suggestion's label in place of its value."""

import pytest

MEL = "Dex 4, Int 3, Melee 3, Lore 2, Essence 2, Sneaking Great, Charm: Tiger Step (3m; +3 on Melee)"


@pytest.fixture
async def club(club):
    await club.run(club.ann, "sheet create", name="Mel", type="Solar", traits=MEL)
    await club.run(club.ann, "charm set", name="Sun · Moon", cost="1m", lasts="scene")
    await club.run(club.ann, "dramatic start", goal="Map the ruin, " * 10, rank=1)
    return club


@pytest.mark.parametrize(
    ("command", "option", "typed", "others", "shown"),
    [
        ("roll", "dice", "dex+melee+4m", {}, "11 dice"),
        ("roll", "dice", "dex+melee+tig", {}, "10 dice"),
        ("check", "pool", "dex+melee+2m", {}, "motes 2"),
        ("charm use", "name", "sun", {}, "Sun · Moon"),
        ("rank test", "rank", "sneak", {}, "Sneaking"),
        ("dramatic interval", "ability", "lor", {"attribute": "int"}, "3/5"),
        ("dramatic interval", "attribute", "int", {"ability": "lore"}, "3/5"),
        ("dramatic show", "task", "map", {}, "0/5"),
    ],
)
async def test_a_label_is_taken_for_its_value(club, command, option, typed, others, shown):
    first, *_ = await club.ann.autocomplete(club.channel, command, option, typed)
    assert first["name"] != first["value"]
    await club.run(club.ann, "sheet spend", pool="motes")  # which changes some labels
    assert shown in await club.run(club.ann, command, **{option: first["name"]}, **others)


async def test_a_dot_that_somebody_typed_is_left_alone(club):
    assert "> up · and over" in await club.run(club.ann, "roll", dice="dex+melee ! up · and over")


async def test_a_finished_tasks_label_is_taken_for_it(club):
    await club.run(club.ann, "dramatic quit")
    await club.run(club.ann, "dramatic start", goal="Map the coast", rank=2)
    *_, finished = await club.ann.autocomplete(club.channel, "dramatic show", "task", "map")
    assert "0/5" in await club.run(club.ann, "dramatic show", task=finished["name"])
