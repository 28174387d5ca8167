"""A turn of four players against five like NPCs, played by the controls, and what it leaves in the channel."""

from dataclasses import dataclass

from tests.club import labels, offers

HERO = "Str 3, Dex 4, Sta 3, Melee 3, Athletics 3, Soak 1, Aspect: Bold, Weapon: Sword (+1, 3L)"
THUG = "Str 3, Dex 3, Sta 2, Wits 3, Melee 4, Athletics 3, Soak 2, Weapon: Club (+1, 4B)"


@dataclass
class Counts:
    messages_to_set_up: int
    messages_a_turn: int
    presses_by_the_gm: int


async def count_a_turn(club):
    players = {"Mel": club.ann, "Bran": club.bo, "Cass": club.cy, "Dov": club.member("Di")}
    await club.run(players["Dov"], "table join")
    for wits, (name, player) in enumerate(players.items(), start=2):
        await club.run(player, "sheet create", name=name, type="Solar", traits=f"{HERO}, Wits {wits}")
    at_first = len(club.seen())
    await club.run(club.gm, "gm npc", name="Thug", traits=THUG, count=5)
    await club.run(club.gm, "fight start", characters="Thug")
    for player in players.values():
        await club.press(player, "Join")
    await club.press(club.gm, "Begin")
    set_up = len(club.seen())

    presses = 0
    while not club.card().embeds[0].title.startswith("Turn 2"):
        card = club.card()
        awaited = await _awaited(club)
        waited_for = next(each for each in [club.gm, *players.values()] if each.name in awaited)
        presses += waited_for is club.gm
        stand = [label for label in labels(card) if label.startswith("Stand")]
        await club.press(waited_for, next(iter(stand or offers(card))), on=card)
    # The next turn's tracker is counted, in place of the one that setting up left.
    return Counts(set_up - at_first, len(club.seen()) - set_up + 1, presses)


async def _awaited(club):
    waiting = (await club.run(club.gm, "table show")).partition(" waits on ")[2]
    return waiting.replace("the GM", club.gm.name)
