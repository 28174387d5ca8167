"""Bids on the real bot."""

import re

from tests.club import boxes, raw_text


async def open_bid(club, member, at=None, **options):
    """Propose a twist. If the thread makes the bot ask, everyone is in the scene."""
    answer = await club.run(member, "bid scene", at, **options)
    if not answer.result.modal:
        return answer
    everyone = [each["label"] for each in answer.result.modal["components"][0]["component"]["options"]]
    return await club.fill(member, answer, **boxes(answer) | {"among": everyone})


async def propose(club, votes="❌🤷🤷", at=None, **options):
    """Ann proposes, and Bo, Cy and the GM answer."""
    await open_bid(club, club.ann, at, idea="A twist", **options)
    for member, emoji in zip((club.bo, club.cy, club.gm), votes, strict=False):
        await club.react(member, emoji, at=at)


def offered(message):
    return "".join(str(each.emoji) for each in message.reactions)


def time_left(club, at=None):
    return int(re.search(r"<t:(\d+):R>", raw_text(club.card(at)))[1]) - club.env.now().timestamp()
