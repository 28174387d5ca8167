"""Closing and exporting a game on the real bot, and what the frozen games hold."""

from pathlib import Path

from tests.campaign import play_on
from tests.club import attachments

FORMAT_1 = Path(__file__).parent / "format1"
FORMAT_1_KINDS = (
    "Attack Bid Character Contest Detail Fall Fight FullDodge OpenCheck Ordeal RankTest Seat Stunt Table Task"
)
FORMAT_2_KINDS = {
    *FORMAT_1_KINDS.split(),
    "Call",
    "CharmList",
    "Compel",
    "Notes",
    "TemporaryAspect",
    "StandingOrder",
}


async def close(club, at=None):
    await club.run(club.gm, "table close", at)
    await club.press(club.gm, "Confirm", at=at)


async def exported(club, at=None):
    return next(iter((await attachments(club, await club.run(club.gm, "table export", at))).items()))


def kinds_in(club):
    return {kind for (kind,) in club.sql("SELECT kind FROM records")}


async def assert_format_2_is_whole(club):
    sheet = await club.run(club.cy, "sheet show")
    shown = (
        "Willpower 4/5",
        "Personal 6/11",
        "5 committed",
        "Brass Skin",
        "Poisoned",
        "XP 12",
        "Sneaking Great",
    )
    assert [each for each in shown if each not in sheet] == []
    assert "harbour master" in await club.press(club.cy, "Notes", on=sheet.message)
    assert "Deadline, 3 weeks" in await club.run(club.cy, "dramatic show", task="Brew")
    waiting = await club.run(club.gm, "table show")
    assert "call for a roll waits on Cy" in waiting
    assert "compel waits on Cy" in waiting
    assert "Two at once" in await club.run(club.cy, "table log", words="once")
    assert "Brew an antidote" in await club.run(club.bo, "table recap")
    await club.run(club.bo, "bid raise")
    assert "Ann equalized at 2" in club.shown()  # by her standing order
    await club.run(club.gm, "gm undo")
    await play_on(club)
