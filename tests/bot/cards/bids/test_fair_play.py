"""Bids, contests, the story bank and Prowess: what a card promises is what happens. Figures are the rulebook's."""

import pytest

from tests.bidding import propose
from tests.club import all_at_once, controls, labels, text

# Four d6s with a swing of 0, −1 and +1, and then a red rainbow die.
EVEN, LOW, HIGH = (3, 4, 3, 4, 1), (3, 3, 3, 3, 1), (4, 4, 4, 4, 1)
WOOD = {"subject": "The wood", "trait": "Spooky"}


@pytest.fixture
async def banked(club):
    await club.run(club.gm, "table settings", story_bank=True)
    return club


def choice(club, emoji):
    (line,) = [line for line in club.shown().splitlines() if line.startswith(emoji)]
    return line


def hints(club):
    options = [option for control in controls(club.card()) for option in getattr(control, "options", [])]
    return {option.label: option.description for option in options}


async def contest(club, *faces):
    """Ann challenges Bo, both at Good. With faces, Bo rolls them."""
    await club.run(club.ann, "rank contest", rank="Good", opponent=club.bo, against="Good")
    if faces:
        club.dice.load(*faces)
        await club.press(club.bo, "Roll")


async def test_only_its_buyer_or_the_gm_lowers_a_trait(banked):
    club = banked
    await club.run(club.ann, "bank buy", rating=3, **WOOD)
    await club.refused(club.bo, "bank buy", rating=0, **WOOD, because="Only Ann or the GM")
    await club.refused(club.bo, "bank buy", rating=1, price=2, **WOOD, because="Only Ann or the GM")
    await club.run(club.ann, "bank buy", rating=2, **WOOD)
    assert "GM override" in await club.run(club.gm, "bank buy", rating=1, **WOOD)
    assert {"The bank holds 3.", "The wood: Spooky 1 (Fair)"} <= set(
        (await club.run(club.bo, "bank show")).splitlines()
    )
    assert await club.points("Ann", "Bo") == [2, 5]


async def test_raising_a_trait_costs_the_difference_and_shares_it(banked):
    club = banked
    await club.run(club.ann, "bank buy", rating=2, **WOOD)
    await club.refused(club.bo, "bank buy", rating=5, price=0, **WOOD, because="at least 3 points")
    await club.run(club.ann, "bank buy", rating=3, **WOOD)
    await club.run(club.bo, "bank buy", rating=5, **WOOD)
    assert await club.points("Ann", "Bo") == [2, 3]
    for player in club.ann, club.bo:
        await club.refused(player, "bank buy", rating=1, **WOOD, because="only the GM")


async def test_a_proposer_who_steps_away_is_still_for_their_twist(club):
    await propose(club, "🤷🤷")
    await club.run(club.ann, "table away")
    await club.react(club.gm, "🤷")
    assert "The twist happens" in club.shown()


async def test_a_vote_against_outlasts_stepping_away_but_not_leaving(club):
    await propose(club, "❌❌")
    await club.run(club.bo, "table away")
    await club.run(club.cy, "table leave")
    assert choice(club, "❌") == "❌ Against: Bo"


async def test_two_players_who_add_a_point_together_both_add(club):
    await propose(club, "✅✅✅", difficulty="Great")
    card = club.card()
    async with all_at_once(club):
        for player in club.bo, club.cy:
            await club.use_control(player, "Add 1", card)
    assert await club.points("Bo", "Cy") == [4, 4]


async def test_both_sides_of_a_contest_shift_together_and_a_double_click_counts_once(club):
    await contest(club)
    card = club.card()
    async with all_at_once(club):
        for _ in range(2):
            await club.use_control(club.ann, "Challenger: Shift to Great", card)
            await club.use_control(club.bo, "Opponent: Shift to Superb", card)
    assert await club.points("Ann", "Bo") == [4, 2]


async def test_a_shift_bought_after_the_dice_lasts_through_the_replay(club):
    await contest(club, *HIGH, *EVEN)
    await club.press(club.bo, "Shift to Great")
    await club.press(club.ann, "Stand")
    club.dice.load(*EVEN, *EVEN)
    await club.press(club.bo, "Stand")
    assert "2 Bo leads, Great to Good" in club.shown()
    await club.press(club.ann, "Stand")
    assert {"Bo wins.", "Bo spent 1 point."} <= set(club.shown().splitlines())


async def test_a_shift_in_a_later_round_lasts_through_its_replay_and_no_further(club):
    await club.run(club.ann, "rank contest", rank="Good", opponent=club.gm, against="Good", best_of=3)
    club.dice.load(*LOW, *EVEN)
    await club.press(club.gm, "Roll")
    club.dice.load(*LOW, *EVEN)
    await club.press(club.ann, "Stand")
    await club.press(club.ann, "Shift to Great")
    club.dice.load(*EVEN, *EVEN, *EVEN, *EVEN)
    await club.press(club.ann, "Stand")
    for line in "2 A tie at Good", "3 Ann wins, Great to Good", "4 A tie at Good":
        assert line in club.shown()


@pytest.mark.parametrize(("die", "bye"), [(1, "east"), (2, "south"), (3, "north")])
async def test_a_die_settles_a_three_way_tie(club, die, bye):
    await club.run(club.ann, "bid dispute", question="Where?", positions="north; south; east")
    for member, emoji in (club.ann, "1️⃣"), (club.bo, "2️⃣"), (club.cy, "3️⃣"), (club.gm, "🤷"):
        await club.react(member, emoji)
    for member in club.ann, club.bo, club.cy:
        await club.react(member, "🤝")
    assert "One round: north 33.3%, south 33.3%, east 33.3%" in club.shown()
    club.dice.load(die, *HIGH, *EVEN, *EVEN, *HIGH)
    await club.press(club.ann, "Roll")
    assert f"{bye} wins." in club.shown()


async def test_the_card_gives_each_sides_chance_of_the_whole(club):
    await club.run(club.ann, "bid dispute", question="Where?", positions="north; south; east")
    for member, emoji in (club.ann, "1️⃣"), (club.bo, "2️⃣"), (club.cy, "3️⃣"), (club.gm, "3️⃣"):
        await club.react(member, emoji)
    await club.react(club.ann, "🔼")
    for member in club.bo, club.cy, club.gm, club.ann, club.bo, club.cy:
        await club.react(member, "🤝")
    # Totals of 1, 1 and 2 all buy Fair, and the highest has to win only once.
    assert "One round: north 25.0%, south 25.0%, east 50.0%" in club.shown()


async def test_the_gm_passes_in_a_contest(club):
    await contest(club, *HIGH, *EVEN)
    await club.refused(club.gm, "gm pass", player=club.cy, because="waiting for Cy")
    await club.refused(club.gm, "gm resolve", because="/gm pass")
    assert "Ann wins the contest" in await club.run(club.gm, "gm pass")
    await contest(club)
    await club.press(club.ann, "Best of 3")
    assert "called off" in await club.run(club.gm, "gm pass", player=club.bo)
    assert await club.points("Ann", "Bo") == [5, 5]


async def test_the_gms_pass_goes_to_whatever_waits_for_that_player(club):
    await club.run(club.cy, "sheet create", name="Mel", traits="Wits 3")
    await club.run(club.gm, "fight start", characters="Mel")
    await club.press(club.gm, "Begin")
    await contest(club, *HIGH, *EVEN)
    await propose(club)
    asked = await club.refused(club.gm, "gm pass", because="Say which")
    assert all(each in asked for each in ("bid", "fight", "contest between Ann and Bo"))
    await club.refused(club.gm, "gm resolve", because="Name the side")
    assert "Mel" in await club.run(club.gm, "gm pass", player=club.cy)
    assert "Bo stands" in await club.run(club.gm, "gm pass", player=club.bo)
    assert "The twist fails" in await club.run(club.gm, "gm pass", player=club.ann)


async def test_gm_set_uses_every_option_or_refuses(club):
    await club.run(club.ann, "sheet create", name="Mel", traits="Wits 3")
    await club.run(club.gm, "gm npc", name="Guard", traits="Wits 2")
    for options, why in (
        ({"character": "Guard", "points": 9}, "GM has no Action points"),
        ({"points": 9}, "whose"),
        ({"character": "Mel", "player": club.bo, "points": 9}, "isn't Bo's"),
        ({"character": "Mel", "player": club.bo, "willpower": 1}, "isn't Bo's"),
        ({"character": "Mel", "bank": 3}, "The bank"),
        ({"player": club.bo, "bank": 3}, "The bank"),
    ):
        await club.refused(club.gm, "gm set", **options, because=why)
    await club.run(club.gm, "gm set", character="Mel", points=7)
    await club.run(club.gm, "gm set", character="Mel", willpower=1, player=club.bo, points=9)
    assert await club.points("Ann", "Bo") == [7, 9]


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("prowess breath", {"surprised": True, "vacuum": True}),
        ("prowess deprive", {"need": "water", "rate": "2h", "met": True}),
        ("prowess sail", {"difficulty": 2, "ashore": True}),
    ],
)
async def test_options_that_contradict_each_other_are_refused(club, command, options):
    await club.run(club.ann, "sheet create", name="Mel", traits="Brawn 3, Prowess 2")
    await club.refused(club.ann, command, **options, because="not both")


async def test_a_full_dodge_keeps_its_difficulty(club):
    await club.run(club.ann, "sheet create", name="Mel", traits="Dexterity 3, Prowess 2, Essence 1")
    await club.run(club.ann, "prowess dodge", full=True, difficulty=3)
    assert "difficulty 4 (3 + full dodge 1)" in await club.run(club.ann, "prowess dodge", full=True)


async def test_a_choice_that_loses_the_twist_says_so(club):
    await propose(club, "🤷🤷❌")
    assert choice(club, "🤝") == "🤝 Equalize at 0: free. The twist then fails."
    assert choice(club, "🛑") == "🛑 Pass for good. The twist then fails."
    assert "Stakes are spent, win or lose." in club.shown()
    await club.react(club.ann, "🔼")
    assert choice(club, "🛑") == "🛑 Pass for good. The twist then happens."
    await club.react(club.gm, "🤝")
    assert choice(club, "🤝") == "🤝 Equalize at 1: free. Bidding then ends, and a rainbow roll decides."


async def test_last_points_that_cannot_win_say_so(club):
    await club.run(club.gm, "gm set", player=club.bo, points=2)
    await propose(club)
    assert choice(club, "🤝") == "🤝 Equalize at 0: free, and you stay in"
    await club.run(club.ann, "bid raise", to=3)
    assert choice(club, "🤝") == "🤝 Put in your last 2, and pass. The twist then happens."


async def test_a_fudge_that_cannot_win_says_so(club):
    await contest(club, 5, 5, 5, 5, 1, 4, 4, 4, 4, 1)  # +3 against +1
    assert "Standing loses the contest." in club.shown()
    assert "still loses" in hints(club)["Shift to Great: 1 point"]
    assert "ties" in hints(club)["Shift to Superb: 3 points"]
    assert "Reroll 4: 1 point" not in hints(club)  # it could neither lead nor tie
    club.dice.load(3, 4, 3, 4)
    await club.run(club.cy, "rank test", rank="Fair", against="Great")
    assert "fails" in hints(club)["Shift to Good: 1 point"]
    assert "succeeds" in hints(club)["Shift to Great: 3 points"]


@pytest.mark.parametrize(("bank", "paid"), [(0, "0 points"), (1, "1 point"), (9, "3 points")])
async def test_a_sale_of_rank_promises_what_the_bank_can_pay(banked, bank, paid):
    club = banked
    await club.run(club.gm, "gm set", bank=bank)
    await club.run(club.ann, "rank test", rank="Good")
    await club.press(club.ann, f"Shift to Poor: regain {paid[0]}")
    assert f"sell down to Poor, for {paid}" in club.shown()
    await club.press(club.gm, "Approve")
    assert await club.points("Ann") == [5 + int(paid[0])]


async def test_finished_cards_show_no_present_balance(club):
    await propose(club)
    await club.run(club.ann, "bid raise", to=2)
    await club.react(club.bo, "🛑")
    assert "Ann spent 2 points." in club.shown().splitlines()
    await club.run(club.ann, "rank test", rank="Good", shift=1)
    assert "Spent 1. Ann has 2 points." in club.shown()
    await club.press(club.ann, "Done")
    assert (labels(club.card()), club.shown().splitlines()[-1]) == ([], "Spent 1.")


async def test_a_huge_raise_is_priced_in_digits(club):
    await propose(club)
    await club.refused(club.ann, "bid raise", to=1_000_000, because="costs 1,000,000")


@pytest.mark.parametrize("votes", ["", "❌🤷🤷"])
async def test_cancelling_sends_one_message_and_closes_the_card(club, votes):
    await propose(club, votes)
    before = len(club.seen())
    await club.run(club.gm, "gm cancel")
    assert len(club.seen()) == before + 1
    assert sum("GM override" in text(message) for message in club.seen()) == 1
    assert not club.card().content
    assert (
        club.shown() == "Scene change: cancelled\n> A twist\n\nThe GM cancelled it.\nEvery point is refunded."
    )


@pytest.mark.parametrize(
    ("traits", "headline", "buttons"),
    [
        (", Stamina 2", "6 bashing after soak: Minor", ["Apply to Health"]),
        ("", "3 levels of bashing, from 6 dice after soak", []),
    ],
)
async def test_a_fall_has_one_result(club, traits, headline, buttons):
    sheet = f"Brawn 3, Prowess 4, Essence 3, Intelligence 2{traits}"
    await club.run(club.ann, "sheet create", name="Mel", traits=sheet)
    club.dice.load(*[2] * 6, 10, 7, 7, 1, 1, 1)
    await club.run(club.ann, "prowess fall", yards=30.0)
    assert (club.shown().splitlines()[1], labels(club.card())) == (headline, buttons)
    assert not club.card().embeds[0].footer.text


async def test_the_gm_says_which_to_pass_in_or_cancel(club):
    await contest(club, *HIGH, *EVEN)
    await propose(club, "")
    await club.refused(club.gm, "gm pass", player=club.bo, because="which")
    assert "Bo is silent" in await club.run(club.gm, "gm pass", player=club.bo, which="bid")
    await club.press(club.bo, "Shift to Great")
    await club.refused(club.gm, "gm cancel", because="which")
    await club.refused(club.gm, "gm cancel", which="fight", because="no bid, fight or contest here called")
    assert "contest is called off" in await club.run(club.gm, "gm cancel", which="contest")
    assert await club.points("Bo") == [5]
    assert "The bid is off" in await club.run(club.gm, "gm cancel")


async def test_a_huge_fall_is_logged_in_digits(club):
    await club.run(club.ann, "sheet create", name="Mel", traits="Brawn 3, Prowess 4, Essence 3, Int 2")
    await club.run(club.ann, "prowess fall", yards=1e6)
    assert "falls 1000000 yards" in await club.run(club.ann, "table log")
