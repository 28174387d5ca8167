import discord
import pytest

from tests.bidding import offered, propose
from tests.club import labels


async def late_reaction(club, member, emoji, deleted):
    """Its event arrives after the card has gone."""
    await club.env.bot.services.reactions.hear(deleted.id, member.id, emoji)


async def test_nobody_against_and_it_happens(club):
    await propose(club, "✅")
    assert (club.pinged(club.card()), offered(club.card())) == (["Bo", "Cy", "Gale"], "✅❌🤷")
    await club.react(club.cy, "🤷🏽\u200d♀️")
    await club.react(club.gm, "✅\ufe0f")
    assert "The twist happens" in club.shown()


async def test_a_difficulty_is_agreed_and_pooled_for(club):
    await propose(club, "✅", difficulty="Fair")
    await club.run(club.gm, "bid difficulty", difficulty="great")
    assert club.pinged(club.card()) == ["Ann", "Bo", "Cy", "Gale"]
    for member in club.ann, club.gm, club.cy:
        await club.run(member, "bid side", side="for")
    await club.run(club.gm, "bid close")
    await club.refused(club.ann, "bid add", points=6, because="has 5")
    await club.run(club.ann, "bid add", points=2)
    await club.press(club.cy, "Add 1")
    assert "Good against Great, 33.6%" in club.shown()
    club.dice.load(4, 4, 4, 4)
    await club.press(club.ann, "Roll")
    assert club.shown().splitlines()[1] == "The twist happens."
    assert "It needed Great, and the roll came to Great." in club.shown()
    assert await club.points("Ann", "Bo", "Cy") == [3, 5, 4]


async def test_each_turn_pings_one_person_and_the_last_goes(club):
    await propose(club)
    first = club.card()
    assert (club.pinged(first), offered(first)) == (["Ann"], "🤝🔼🛑")
    mark = len(club.env.http_requests)
    await club.react(club.ann, "🔼")
    assert [method for method, _ in club.calls_since(mark)] == ["POST", "DELETE", "PUT", "PUT", "PUT"]
    assert first.id not in [each.id for each in club.seen()]
    assert "Bids: Ann raised to 1" in club.shown()
    assert club.pinged(club.card()) == ["Bo"]
    assert {"🤝 Equalize at 1: costs 1", "🔼 Raise to 2: costs 2, buys Fair"} <= set(
        club.shown().splitlines()
    )
    assert "Ann: 4 Action points (and 1 held in play)" in await club.run(club.cy, "table show")
    await club.react(club.bo, "🛑")
    assert "not equalized" in club.shown()


async def test_stray_reactions_do_nothing(club):
    await propose(club)
    first = club.card()
    for member, emoji in (club.bo, "🔼"), (club.zed, "🛑"), (club.gm, "🛑"), (club.ann, "🎉"):
        await club.changes_nothing(club.react(member, emoji))
    await club.refused(club.bo, "bid raise", because="Ann's turn")
    await club.refused(club.ann, "bid raise", to=6, because="you have 5")
    await club.react(club.ann, "🔼")
    await club.react(club.bo, "🤝")
    await club.changes_nothing(late_reaction(club, club.ann, "🔼", first))


async def test_a_rainbow_roll_with_best_of_three(club):
    await club.run(club.gm, "gm points", player=club.ann, amount=1)
    await propose(club, "🤷✅❌")
    await club.run(club.ann, "bid raise", to=4)
    assert (club.pinged(club.card()), offered(club.card())) == (["Gale"], "🤝🛑")
    for member, emoji in (club.gm, "🤝"), (club.cy, "🤝"), (club.ann, "🛑"), (club.gm, "🛑"), (club.cy, "🛑"):
        await club.react(member, emoji)
    assert labels(club.card()) == ["Best of 3", "Best of 5", "Roll"]
    assert all(each in club.shown() for each in ("Great against Good", "63.4%", "69.7%"))
    await club.refused_press(club.cy, "Best of 3", because="has 1")
    await club.refused_press(club.bo, "Roll", because="on a side that is rolling")
    await club.run(club.ann, "bid rounds", best_of=3)
    club.dice.load(*(6, 6, 6, 6, 1, 1, 1, 1, 1, 2) * 2)
    await club.press(club.cy, "Roll")
    assert "2 For wins: red trumps orange" in club.shown()
    assert await club.points("Ann", "Cy") == [0, 1]


async def test_an_undo_posts_a_fresh_card_and_the_old_ones_stay_dead(club):
    await propose(club)
    first = club.card()
    await club.react(club.ann, "🔼")
    second = club.card()
    await club.run(club.gm, "gm undo")
    assert club.pinged(club.card()) == ["Ann"]
    assert await club.points("Ann") == [5]
    await club.changes_nothing(late_reaction(club, club.ann, "🛑", first))
    await club.changes_nothing(late_reaction(club, club.bo, "🛑", second))
    await club.run(club.ann, "bid withdraw")
    assert "refunded" in club.shown()


async def test_a_stale_button_says_why(club):
    await propose(club, "✅✅✅", difficulty="Fair")
    copy = (await club.run(club.ann, "bid show")).message
    await club.restart()  # after which the bot can't bring a private copy up to date
    await club.press(club.bo, "Add 1")
    await club.refused_press(club.ann, "Roll", on=copy, because="nothing happened")


async def test_without_add_reactions_it_is_named_and_commands_work(club):
    denied = {club.server.default_role: discord.PermissionOverwrite(add_reactions=False)}
    strict = club.server.create_text_channel("strict", overwrites=denied)
    await club.sit_down(strict)
    assert "Add Reactions" in await club.run(club.ann, "bid scene", strict, idea="A twist")
    for member, side in (club.bo, "against"), (club.cy, "abstain"), (club.gm, "abstain"):
        await club.run(member, "bid side", strict, side=side)
    await club.run(club.ann, "bid raise", strict)
    await club.run(club.bo, "bid equalize", strict)
    await club.run(club.ann, "bid pass", strict)
    await club.run(club.bo, "bid raise", strict)
    assert "The twist fails" in club.shown(strict)


async def test_a_dispute_and_the_story_bank(club):
    await club.refused(club.ann, "bank show", because="no story bank")
    await club.run(club.gm, "table settings", story_bank=True)
    await club.refused(club.ann, "bid dispute", question="Where?", positions="north", because="two to four")
    await club.run(club.ann, "bid dispute", question="Where?", positions="north; south; east")
    assert offered(club.card()) == "1️⃣2️⃣3️⃣🤷"
    await club.run(club.cy, "bid side", side="3")
    for member, emoji in (club.ann, "3️⃣"), (club.bo, "1️⃣"), (club.gm, "🤷"), (club.cy, "🔼"), (club.bo, "🔼"):
        await club.react(member, emoji)
    await club.react(club.ann, "🔼")
    await club.react(club.cy, "🛑")
    await club.react(club.bo, "🛑")
    assert "east wins" in club.shown()
    await club.refused_press(club.ann, "Pay the winners 3 each", because="Only the GM")
    await club.press(club.gm, "Pay the winners 3 each")
    await club.run(club.bo, "bank buy", subject="The wood", trait="Spooky", rating=2)
    await club.run(club.gm, "bank award", player=club.bo, amount=1)
    await club.run(club.gm, "gm chapter")
    assert {"The bank holds 1.", "The wood: Spooky 2 (Good)"} <= set(
        (await club.run(club.cy, "bank show")).splitlines()
    )
    assert await club.points("Ann", "Bo", "Cy") == [5, 2, 7]


async def test_a_rank_test_shows_the_price_on_each_control(club):
    club.dice.load(1, 1, 3, 4)
    assert "Fails against Good" in await club.run(club.ann, "rank test", rank="Good", against="Good")
    assert {"Shift to Superb: 3 points", "Shift to Fair: regain 1", "Reroll 1 and 1: 2 points"} <= set(
        labels(club.card())
    )
    assert not any("Legendary" in each for each in labels(club.card()))
    club.dice.load(3, 2)
    await club.press(club.ann, "Reroll 1 and 1: 2 points")
    await club.press(club.ann, "Shift to Great: 1 point")
    await club.press(club.ann, "Done")
    assert "Succeeds against Good" in club.shown()
    assert (labels(club.card()), await club.points("Ann")) == ([], [2])
    assert "Superb: costs 15" in await club.run(club.zed, "rank chart")


@pytest.mark.parametrize(("answer", "points"), [("Approve", 6), ("Refuse", 5)])
async def test_selling_rank_pings_the_gm(club, answer, points):
    await club.run(club.ann, "rank test", rank="Good", shift=-1)
    assert club.pinged(club.card()) == ["Gale"]
    await club.refused_press(club.ann, "Approve", because="Only the GM")
    await club.press(club.gm, answer)
    assert await club.points("Ann") == [points]


async def test_a_contest(club):
    await club.run(club.ann, "rank contest", rank="Good", opponent=club.bo)
    assert club.pinged(club.card()) == ["Bo"]
    await club.press(club.bo, "Fair")
    assert "63.4%" in club.shown()
    await club.press(club.ann, "Challenger: Shift to Great")
    club.dice.load(3, 3, 3, 3, 1, 1, 4, 4, 4, 1)
    await club.refused_press(club.ann, "Roll", because="Only Bo or the GM")
    await club.press(club.bo, "Roll")
    club.dice.load(6)
    await club.press(club.bo, "Reroll 1: 1 point")
    assert club.pinged(club.seen()[-1]) == ["Ann"]
    await club.press(club.ann, "Stand")
    assert "Bo wins." in club.shown()
    assert await club.points("Ann", "Bo") == [4, 4]
