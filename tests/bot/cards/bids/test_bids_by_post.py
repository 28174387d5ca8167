"""What spares a table that plays by post its turns: standing orders on the card, and bids among a few."""

import pytest

from tests.bidding import offered, propose
from tests.club import boxes, controls, raw_text, text


def ticked(asked):
    options = asked.result.modal["components"][0]["component"]["options"]
    return {each["label"]: each.get("default", False) for each in options}


async def test_a_standing_order_is_given_on_the_turn_card_in_secret(club):
    await propose(club)
    card = club.card()
    before = [each.to_dict() for each in controls(card)], raw_text(card)
    await club.refused_press(club.cy, "Always equalize", because="aren't in the bidding")
    assert (await club.press(club.bo, "Equalize for me up to 2")).private
    assert ([each.to_dict() for each in controls(club.card())], raw_text(club.card())) == before
    await club.run(club.ann, "bid raise", to=2)
    assert "Bo equalized at 2" in club.shown()
    await club.run(club.ann, "bid raise", to=3)
    assert "The twist happens" in club.shown()


async def test_an_order_on_ones_own_turn_takes_it(club):
    await propose(club)
    await club.react(club.ann, "🔼")
    assert (await club.press(club.bo, "Always equalize")).private
    assert "Ann's turn" in club.shown()


async def test_in_a_public_thread_the_proposer_says_who_is_there(club):
    docks = club.thread("docks")
    await club.run(club.bo, "roll", docks, dice="3")
    asked = await club.run(club.ann, "bid scene", docks, idea="The tide turns", difficulty="Good")
    assert ticked(asked) == {"Bo": True, "Cy": False}
    await club.restart()
    ranks = asked.result.modal["components"][-1]["component"]["options"]
    chosen = [each["label"] for each in ranks if each.get("default")]
    vote = await club.fill(club.ann, asked, **boxes(asked) | {"among": ["Bo"], "difficulty": chosen})
    assert "The tide turns" in vote
    assert "Difficulty: Good" in vote
    assert club.pinged(vote.message) == ["Bo", "Gale"]


async def test_a_bad_bid_is_refused_before_the_form_and_named_people_need_none(club):
    docks = club.thread("docks")
    await club.refused(club.ann, "bid scene", docks, idea="Rain", difficulty="Silly", because="no rank")
    await club.refused(
        club.ann, "bid dispute", docks, question="Where?", positions="up", because="two to four"
    )
    assert "Waiting for the GM and Cy" in await club.run(
        club.ann, "bid scene", docks, idea="Rain", among="Cy"
    )


async def test_bidding_against_a_post_asks_too(club):
    docks = club.thread("docks")
    post = await club.bo.send(docks, "I steal the boat")
    asked = await club.ann.context_menu(docks, "I'm bidding against that", post)
    (box,) = [row["component"] for row in asked.modal["components"]]
    assert {each["label"]: each.get("default") for each in box["options"]} == {"Bo": True, "Cy": False}
    await club.ann.submit_modal(asked, {"among": [box["options"][0]["value"]]})
    assert "Waiting for the GM and Bo" in club.shown(docks)


@pytest.mark.parametrize("ending", ["decided", "undone", "closed"])
async def test_a_finished_bid_keeps_none_of_the_bots_reactions(club, ending):
    await club.run(club.ann, "bid scene", idea="A twist")
    if ending == "decided":
        await club.run(club.gm, "gm resolve", winner="for")
    elif ending == "undone":
        await club.run(club.gm, "gm undo")
    else:
        await club.run(club.gm, "table close")
        await club.press(club.gm, "Confirm")
    assert [text(each) for each in club.seen() if offered(each)] == []


async def test_a_keycap_counts_however_it_is_spelt(club):
    await club.run(club.ann, "bid dispute", question="Where?", positions="north; south")
    await club.react(club.bo, "2\u20e3")
    assert "south: Bo" in club.shown()
