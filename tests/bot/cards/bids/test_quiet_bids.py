"""Bids that leave little behind, don't wait for the absent, and can be left to a standing order."""

import pytest

from tests.bidding import offered, propose
from tests.club import Answer, boxes, text


async def test_a_contested_bid_of_five_leaves_at_most_two_messages(club):
    di = club.member("Di")
    await club.run(di, "table join")
    before = len(club.seen())
    await club.run(club.ann, "bid scene", idea="A twist")
    votes = (club.bo, "❌"), (club.cy, "✅"), (di, "❌"), (club.gm, "🤷")
    turns = (club.ann, "🔼"), (club.bo, "🤝"), (club.cy, "🔼"), (di, "🤝"), (club.ann, "🛑"), (club.bo, "🛑")
    for member, emoji in *votes, *turns:
        await club.react(member, emoji)
    assert "Ann raised to 1 · Bo equalized at 1 · Cy raised to 2" in club.shown()
    for member in club.cy, di:
        await club.react(member, "🛑")
    await club.press(club.ann, "Roll")
    left = club.seen()[before:]
    assert len(left) <= 2
    assert not any(offered(each) for each in left)


async def test_taking_a_reaction_off_takes_the_vote_back(club):
    await propose(club, "❌🤷")
    await club.bo.unreact(club.card(), "❌")
    await club.react(club.gm, "✅")
    assert "waits on Bo" in await club.run(club.gm, "table show")
    await club.react(club.bo, "✅")
    assert "The twist happens" in club.shown()


async def test_taking_off_an_earlier_answer_leaves_the_later_one(club):
    await propose(club, "❌")
    await club.react(club.bo, "✅")
    await club.bo.unreact(club.card(), "❌")
    for member in club.cy, club.gm:
        await club.react(member, "🤷")
    assert "The twist happens" in club.shown()


async def test_a_reaction_taken_off_while_the_bot_was_down_is_taken_back(club):
    await propose(club, "❌")
    card = club.card()
    await club.stop()
    club.env.backend.remove_reaction(card.channel.id, card.id, "❌", club.bo.id)
    await club.start()
    assert "Bo and Cy" in await club.run(club.gm, "table show")


async def test_a_standing_order_equalizes_up_to_its_limit_and_then_passes(club):
    await propose(club)
    assert (await club.run(club.bo, "bid limit", points=2)).private
    await club.restart()
    for _ in range(2):
        await club.react(club.ann, "🔼")
        assert club.pinged(club.card()) == ["Ann"]
    for reader in club.ann, club.gm:
        assert "limit" not in await club.run(reader, "table log")
    await club.react(club.ann, "🔼")
    assert "The twist happens" in club.shown()
    assert await club.points("Ann", "Bo") == [2, 3]


async def test_a_standing_order_can_be_taken_back(club):
    await propose(club)
    await club.run(club.bo, "bid limit", points=2)
    await club.run(club.bo, "bid limit", off=True)
    await club.react(club.ann, "🔼")
    assert club.pinged(club.card()) == ["Bo"]
    await club.refused(club.cy, "bid limit", points=1, because="aren't in the bidding")


async def test_the_gm_can_always_equalize(club):
    await propose(club, "🤷🤷❌")
    await club.run(club.gm, "bid limit")
    for stake in 1, 2, 3:
        await club.react(club.ann, "🔼")
        assert club.pinged(club.card()) == ["Ann"]
        assert f"GM equalized at {stake}" in club.shown()


async def test_a_bid_among_some_does_not_wait_for_the_rest(club):
    await club.run(club.bo, "sheet create", name="Bran", traits="Dex 2")
    await club.run(club.ann, "bid scene", idea="A twist", among="Bran")
    assert club.pinged(club.card()) == ["Bo", "Gale"]
    await club.refused(club.cy, "bid side", side="against", because="aren't one of them")
    for member in club.bo, club.gm:
        await club.react(member, "✅")
    assert "The twist happens" in club.shown()


async def test_bidding_against_a_post_opens_a_dispute_that_links_to_it(club):
    post = await club.bo.send(club.channel, "The bridge gives way under them.")
    opened = Answer(await club.ann.context_menu(club.channel, "I'm bidding against that", post))
    assert f"/{club.channel.id}/{post.id}" in opened
    assert club.pinged(club.card()) == ["Bo", "Cy", "Gale"]
    assert "bridge" not in str(club.stored())


async def test_a_stunt_on_a_post_links_to_it_and_the_gm_is_reminded(club):
    await club.run(club.gm, "table settings", timer="2h")
    await club.run(club.ann, "sheet create", name="Mel", traits="Dex 4, Melee 2")
    post = await club.ann.send(club.channel, "I run up the falling pillar. " * 60)
    assert "Ann's" in Answer(await club.bo.context_menu(club.channel, "Stunt on this post", post))
    asked = Answer(await club.ann.context_menu(club.channel, "Stunt on this post", post))
    await club.fill(club.ann, asked, pool="dex+melee", difficulty="2")
    assert f"/{post.id}" in club.shown()
    await club.let_pass(3_700)
    reminder = club.seen()[-1]
    assert "reminder" in text(reminder)
    assert club.pinged(reminder) == ["Gale"]
    await club.let_pass(4 * 3_600)
    await club.press(club.gm, "Level 2")
    await club.press(club.ann, "Take 5")
    assert f"/{post.id}" in await club.run(club.bo, "table recap")


async def test_ranks_are_taken_from_a_sheet_by_name(club):
    await club.run(club.ann, "sheet create", name="Mel", traits="Dex 4, Sneaking Great, Sweet Talk: Poor")
    await club.run(club.bo, "sheet create", name="Bran", traits="Keen Eyes Fair")
    assert "Sneaking Great" in await club.run(club.ann, "sheet show")
    club.dice.load(4, 4, 3, 3)
    tested = await club.run(club.ann, "rank test", rank="sneak", against="Good")
    assert "Sneaking" in tested
    assert "Great" in tested
    contest = await club.run(club.ann, "rank contest", rank="sweet talk", opponent=club.bo, against="keen")
    assert "Poor" in contest
    assert "Fair" in contest
    await club.refused(club.ann, "rank test", rank="Juggling", because="Juggling")


async def test_a_specialty_in_brackets_is_no_rank(club):
    await club.run(club.ann, "sheet create", name="Mel", traits="Bureaucracy 3 (Taxes, Trade Fair, Guilds)")
    assert "Ranks" not in await club.run(club.ann, "sheet show")


async def test_among_asks_which_of_two_namesakes(club):
    await club.run(club.member("Bo"), "table join")
    await club.refused(club.ann, "bid scene", idea="A twist", among="Bo", because="Mention whom")


@pytest.mark.parametrize(("posted_as", "suggested"), [("Mel", "Mel"), ("The Red Lady", "")])
async def test_the_gm_is_asked_whose_stunt_a_webhooks_post_is(club, posted_as, suggested):
    await club.run(club.ann, "sheet create", name="Mel", traits="Dex 4, Melee 2")
    post = await club.server.create_webhook(club.channel, posted_as).send("I run up the falling pillar.")
    asked = Answer(await club.gm.context_menu(club.channel, "Stunt on this post", post))
    assert boxes(asked)["character"] == suggested
    await club.fill(club.gm, asked, character="Mel", pool="dex+melee", level="1")
    assert "Mel: level 1 stunt" in club.shown()
