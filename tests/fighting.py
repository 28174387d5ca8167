"""A turn of four players against five like NPCs, played by the controls, and what it leaves in the channel."""

from dataclasses import dataclass

from tests.club import labels, offers
from tests.d10s import MINION, arm, faces

HERO = "Str 3, Dex 4, Sta 3, Melee 3, Athletics 3, Soak 1, Aspect: Bold, Weapon: Sword (+1, 3L)"
THUG = "Str 3, Dex 3, Sta 2, Wits 3, Melee 4, Athletics 3, Soak 2, Weapon: Club (+1, 4B)"


@dataclass
class Counts:
    messages_to_set_up: int
    messages_a_turn: int
    presses_by_the_gm: int


async def count_a_turn(club, kind="5dF"):
    await club.run(club.gm, "table settings", fights=kind)
    players = {"Mel": club.ann, "Bran": club.bo, "Cass": club.cy, "Dov": club.member("Di")}
    await club.run(players["Dov"], "table join")
    for wits, (name, player) in enumerate(players.items(), start=2):
        await club.run(player, "sheet create", name=name, type="Solar", traits=f"{HERO}, Wits {wits}")
    at_first = len(club.seen())
    await club.run(club.gm, "gm npc", name="Thug", traits=THUG if kind == "5dF" else MINION, count=5)
    await club.run(club.gm, "fight start", characters="Thug")
    for player in players.values():
        await club.press(player, "Join")
    await club.press(club.gm, "Begin")
    set_up = len(club.seen())

    presses = 0
    goes = 0
    while (card := club.card()) and not (goes == len(players) + 1 and _is_a_tracker(card)):
        goes += _is_a_tracker(card)
        awaited = await _awaited(club)
        waited_for = next(each for each in [club.gm, *players.values()] if each.name in awaited)
        presses += waited_for is club.gm
        stand = [label for label in labels(card) if label.startswith(("Stand", "Let "))]
        await club.press(waited_for, next(iter(stand or offers(card))), on=card)
    # The next turn's tracker is counted, in place of the one that setting up left.
    return Counts(set_up - at_first, len(club.seen()) - set_up + 1, presses)


async def _awaited(club):
    waiting = (await club.run(club.gm, "table show")).partition(" waits on ")[2]
    return waiting.replace("the GM", club.gm.name)


def _is_a_tracker(card):
    return card.embeds[0].title.endswith(" up")


async def count_taps(club, kind):
    """The taps from the tracker to the result of a plain attack, and of a stunted one. A menu's choice is two."""
    await arm(club, kind)
    await club.run(club.gm, "gm npc", name="Thug", traits=MINION, count=2)
    counts = []
    for stunted in False, True:
        club.dice.load(*([10, 1] if kind == "1e" else [*faces(3, 3), *faces(0, 2)]))
        await club.run(club.gm, "fight start", characters="Mel, Thug")
        await club.press(club.gm, "Begin")
        before = len(club.env.http_requests)
        if stunted:
            form = await club.press(club.ann, "Attack with")
            await club.fill(club.ann, form, target=_chosen_already(form), description="I run up the wall")
            await club.press(club.gm, "Level 2")
            await club.press(club.ann, "Take")
        else:
            await club.press(club.ann, "Attack Thug")
        answered = sum("/callback" in each.path for each in club.env.http_requests[before:])
        counts.append(answered if stunted else answered + 1)
        assert _is_a_tracker(club.card())
        await club.run(club.gm, "fight end")
    return counts


def choices(form, name):
    """The labels that one of a form's menus offers."""
    parts = [row["component"] for row in form.result.modal["components"]]
    box = next(each for each in parts if each["custom_id"] == name)
    return [each["label"] for each in box["options"]]


def _chosen_already(form):
    box = form.result.modal["components"][0]["component"]
    return [each["label"] for each in box["options"] if each.get("default")]
