"""The story game from a blank slate: bought traits that can be rolled, and a GM who plays."""

import pytest

from tests.bidding import propose
from tests.club import labels

EVEN = (4, 4, 3, 3)


@pytest.fixture
async def club(club):
    await club.run(club.gm, "table settings", story_bank=True)
    await club.run(club.ann, "bank buy", subject="the wood", trait="Spooky", rating=2)
    return club


@pytest.mark.parametrize(
    "typed", ["Spooky", "spoo", "Spooky 2", "the wood's spooky", "Spooky (the wood) · Good"]
)
async def test_a_bought_trait_is_a_rank(club, typed):
    club.dice.load(*EVEN, *EVEN)
    assert "Bo tests Spooky (the wood)\nGood\n" in await club.run(club.bo, "rank test", rank=typed)
    assert "Fails against Good" in await club.run(club.bo, "rank test", rank="Fair", against=typed)


async def test_a_name_that_two_traits_have_is_asked_about(club):
    await club.run(club.bo, "bank buy", subject="the well", trait="Spooky", rating=1)
    await club.refused(club.cy, "rank test", rank="spooky", because="Spooky (the wood) or Spooky (the well)")
    club.dice.load(*EVEN)
    assert "\nFair\n" in await club.run(club.cy, "rank test", rank="spooky well")


async def test_a_rating_past_the_ladder_is_godly_and_a_rank_keeps_its_name(club):
    await club.run(club.bo, "bank buy", subject="the king", trait="Good", rating=9, price=1)
    club.dice.load(*EVEN, *EVEN)
    assert "\nGood\n" in await club.run(club.cy, "rank test", rank="Good")
    assert "\nGodly\n" in await club.run(club.cy, "rank test", rank="the king's Good")


async def test_it_can_be_contested_set_as_a_difficulty_and_recapped(club):
    await club.run(club.bo, "rank contest", rank="Great", opponent=club.cy)
    assert "Great against Good" in await club.press(club.cy, "Spooky (the wood)")
    assert "Difficulty: Good" in await club.run(club.ann, "bid scene", idea="We get out", difficulty="spooky")
    assert "the wood: Spooky 2" in await club.run(club.cy, "table recap")


async def test_buying_and_rolling_by_tapping(club):
    await propose(club, "✅✅✅")
    await club.fill(
        club.bo, await club.press(club.bo, "Buy a trait"), subject="The Wood", trait="Deep", rating="3"
    )
    assert await club.points("Bo") == [2]
    await club.run(club.cy, "bank show")
    club.dice.load(*EVEN)
    await club.press(club.cy, "Against Deep")
    assert "Fails against Great" in club.shown()


async def test_a_gm_who_plays_bids_from_a_purse_and_no_point_is_lost(club):
    await club.run(club.gm, "bank show")
    await club.press(club.gm, "Play with a purse")
    await club.run(club.gm, "bid scene", idea="A witch lives there")
    for member, emoji in (club.ann, "🤷"), (club.bo, "❌"), (club.cy, "🤷"), (club.gm, "⏫"):
        await club.react(member, emoji)
    await club.refused(club.gm, "table settings", gm_plays=False, because="A bid or a contest is open")
    await club.run(club.bo, "bid raise", to=3)
    assert "Equalize at 3: costs 2" in club.shown()
    await club.run(club.gm, "bid raise", to=4)
    await club.run(club.bo, "bid pass")
    assert "The twist happens" in club.shown()
    await club.press(club.gm, "Pay the winners 7 each")
    assert await club.points("Gale", "Ann", "Bo", "Cy") == [8, 3, 2, 5]
    assert "The bank holds 2." in await club.run(club.ann, "bank show")


async def test_a_gm_who_plays_pays_for_traits_and_is_still_waited_for(club):
    await club.run(club.gm, "table settings", gm_plays=True, timer="1h")
    await club.run(club.gm, "bank buy", subject="the wood", trait="Spooky", rating=4)
    assert await club.points("Gale") == [3]
    await club.run(club.ann, "bid scene", idea="A path opens")
    await club.let_pass(3 * 3_600)
    assert "Waiting for Gale." in club.shown()


async def test_the_gm_plays_only_with_the_bank(club):
    await club.refused(club.ann, "table settings", gm_plays=True, because="Only the GM")
    assert "Play with a purse" not in labels((await club.run(club.ann, "bank show")).message)
    await club.run(club.gm, "table settings", gm_plays=True)
    assert "stops playing" in await club.run(club.gm, "table settings", story_bank=False)
    await club.refused(club.gm, "table settings", gm_plays=True, because="only with the story bank")


async def test_an_undo_cannot_take_the_gms_purse_out_of_a_bid(club):
    await club.run(club.gm, "table settings", gm_plays=True)
    (entry,) = club.sql("SELECT max(number) FROM journal")[0]
    await propose(club, "🤷🤷❌")
    assert "in the middle of a bid" in await club.run(club.gm, "gm undo", entry=entry)
    assert await club.points("Gale") == [5]


async def test_a_trait_bought_in_a_private_thread_stays_there(club):
    thread = club.private_thread("secret")
    await club.run(club.ann, "bank buy", thread, subject="the duke", trait="Traitor", rating=2)
    assert "Traitor" not in await club.run(club.cy, "table recap")
    assert "Traitor" not in await club.run(club.cy, "bank show")
    await club.run(club.bo, "rank contest", rank="Good", opponent=club.cy)
    assert [each for each in labels(club.card()) if "(" in each] == ["Spooky (the wood): Good"]
    assert "Traitor (the duke)" in await club.run(club.bo, "rank test", thread, rank="Traitor")


async def test_stopping_and_starting_again_mints_no_points(club):
    await club.run(club.gm, "table settings", gm_plays=True)
    await club.run(club.gm, "bank buy", subject="the well", trait="Deep", rating=4)
    await club.run(club.gm, "table settings", gm_plays=False)
    assert "a purse of 1 Action point" in await club.run(club.gm, "table settings", gm_plays=True)


async def test_odds_know_a_bought_trait(club):
    assert "for Fair to meet Good" in await club.run(club.bo, "odds", dice="Fair", against="Spooky")
