"""Closing and exporting a game on the real bot, and the game that is frozen at format 1."""

from pathlib import Path

from tests.club import attachments

FORMAT_1 = Path(__file__).parent / "format1"
FORMAT_1_KINDS = (
    "Attack Bid Character Contest Detail Fall Fight FullDodge OpenCheck Ordeal RankTest Seat Stunt Table Task"
)


async def close(club, at=None):
    await club.run(club.gm, "table close", at)
    await club.press(club.gm, "Confirm", at=at)


async def exported(club, at=None):
    return next(iter((await attachments(club, await club.run(club.gm, "table export", at))).items()))
