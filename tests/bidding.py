"""Bids on the real bot."""

import re

from tests.club import raw_text


async def propose(club, votes="❌🤷🤷", at=None, **options):
    """Ann proposes, and Bo, Cy and the GM answer."""
    await club.run(club.ann, "bid scene", at, idea="A twist", **options)
    for member, emoji in zip((club.bo, club.cy, club.gm), votes, strict=False):
        await club.react(member, emoji, at=at)


def offered(message):
    return "".join(str(each.emoji) for each in message.reactions)


def time_left(club, at=None):
    return int(re.search(r"<t:(\d+):R>", raw_text(club.card(at)))[1]) - club.env.now().timestamp()
