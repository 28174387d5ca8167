"""A message that has stopped being true is changed."""

import pytest

from rules.core import limits
from tests.bidding import propose
from tests.club import labels, text

BODY = "Str 3, Dex 3, Sta 2, Wits 2, Int 3, Brawl 3, Lore 3, Essence 2"
FLAT = (0, 0, 0, 0, 0)


def standing(club, words, by=None):
    """The messages that say this as fact."""
    said = [text(each) for each in club.seen(by=by) if words in text(each)]
    return [each for each in said if "taken back" not in each and "undone" not in each]


@pytest.fixture
async def fighting(club):
    await club.run(club.ann, "sheet create", name="Mel", type="Solar", traits=BODY)
    await club.run(club.gm, "gm npc", name="Thug", traits=BODY)
    club.dice.load(*FLAT, 1, 1, 1, 1, 1)
    await club.run(club.gm, "fight start", characters="Thug")
    await club.press(club.ann, "Join")
    await club.press(club.gm, "Begin")
    return club


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize(
    ("mover", "command", "options", "news"),
    [
        ("ann", "fight attack", {"target": "Thug", "bonus": 9}, "Hit by"),
        ("ann", "fight guard", {}, "Mel guards"),
        ("ann", "roll", {"dice": "5", "note": "Leap"}, "Leap"),
        ("bo", "table leave", {}, "Bo leaves"),
        ("gm", "fight end", {}, "fight is over"),
    ],
)
async def test_no_message_of_an_undone_move_stands(fighting, mover, command, options, news, restart):
    club = fighting
    await club.run(getattr(club, mover), command, **options)
    assert standing(club, news)
    if restart:
        await club.restart()
    before = club.seen()[-1].id
    await club.run(club.gm, "gm undo")
    assert standing(club, news) == []
    assert not any("initiative" in text(each) for each in club.seen() if each.id > before)


async def test_an_undone_raise_and_a_private_answer_are_marked(club):
    await propose(club)
    await club.react(club.ann, "🔼")
    await club.run(club.bo, "roll", dice="3", note="Peek", secret=True)
    for _ in range(2):
        await club.run(club.gm, "gm undo")
    assert (standing(club, "Ann raises"), standing(club, "Peek", club.bo)) == ([], [])


async def test_a_blocked_undo_shows_its_chain_and_offers_to_take_it_all_back(club):
    await club.run(club.gm, "gm points", player=club.ann, amount=3)
    await club.run(club.gm, "gm points", player=club.bo, amount=1)
    await club.run(club.ann, "rank test", rank="Fair", shift=2)
    offer = await club.changes_nothing(club.run(club.gm, "gm undo", entry=5))
    assert "#5" in offer
    assert "#6" not in offer
    assert "#7" in offer
    await club.run(club.gm, "gm points", player=club.ann, amount=1)
    await club.refused_press(club.gm, "Take back all 2", because="nothing happened")
    await club.run(club.gm, "gm undo", entry=5)
    assert "entries 5, 7 and 8 are undone" in await club.press(club.gm, "Take back all 3")
    assert await club.points("Ann", "Bo") == [5, 6]
    assert standing(club, "Ann now has") == []


@pytest.mark.parametrize("bank", [False, True])
@pytest.mark.parametrize("built_on", [False, True])
async def test_undoing_a_finished_bid_offers_its_refund(club, built_on, bank):
    await club.run(club.gm, "table settings", story_bank=bank)
    await propose(club)
    await club.run(club.ann, "bid raise", to=2)
    await club.run(club.bo, "bid pass")
    ((finished,),) = club.sql("SELECT entries FROM tables")
    if built_on:
        await club.run(club.gm, "gm points", player=club.ann, amount=1)
    await club.run(club.gm, "gm undo", entry=finished)
    await club.press(club.gm, "Refund the bid: 2 points")
    assert await club.points("Ann") == [5 + built_on]
    assert ("Story bank: 0" in await club.run(club.gm, "table show")) == bank


async def test_a_rank_test_follows_the_purse(club):
    await club.run(club.gm, "gm set", player=club.ann, points=0)
    card = (await club.run(club.ann, "rank test", rank="Fair")).message
    await club.run(club.gm, "gm points", player=club.ann, amount=3)
    assert "Ann has 3 points" in text(club.now(card))
    assert "Shift to Great: 3 points" in labels(club.now(card))


async def test_pay_the_winners_follows_the_bank(club):
    await club.run(club.gm, "table settings", story_bank=True)
    await propose(club)
    await club.run(club.ann, "bid raise", to=4)
    await club.run(club.bo, "bid pass")
    await club.run(club.gm, "bank award", player=club.cy, amount=1)
    await club.press(club.gm, "Pay the winners 3")
    assert await club.points("Ann") == [4]


async def test_a_reward_follows_its_character_to_a_new_player(club):
    await club.run(club.ann, "sheet create", name="Mel", type="Solar", traits=BODY)
    await club.run(club.ann, "sheet spend", pool="motes")
    await club.run(club.ann, "stunt", pool="dex", level=2, difficulty=1)
    await club.press(club.ann, "Take")
    await club.press(club.gm, "Grant reward")
    await club.run(club.ann, "sheet give", player=club.bo)
    assert "reward waits on Bo" in await club.run(club.cy, "table show")


async def test_the_gms_panel_follows_the_attack(fighting):
    club = fighting
    await club.run(club.ann, "fight next")
    club.dice.load(1, 0, 0, 0, 0)
    await club.run(club.gm, "fight attack", target="Mel")  # 7 against a parry of 6
    panel = (await club.press(club.gm, "GM panel")).message
    assert "Hit by 1" in text(panel)
    await club.run(club.ann, "fight defend", motes=2)
    assert "Hit" not in text(club.now(panel))


async def test_only_cards_that_look_different_are_edited(club):
    await club.run(club.ann, "sheet create", name="Mel", type="Solar", traits=BODY)
    cards = [(await club.run(club.ann, "dramatic start", goal=f"Job {n}", rank=1)).message for n in range(8)]
    mark = len(club.env.http_requests)
    await club.run(club.ann, "sheet spend", pool="motes")
    assert len(club.calls_since(mark)) == 1
    await club.run(club.ann, "sheet spend", pool="willpower")
    assert all("Willpower 4/5" in text(club.now(each)) for each in cards)


@pytest.mark.parametrize("what", ["stunt", "stunt reward"])
async def test_the_table_is_told_when_an_unanswered_stunt_is_dropped(club, what):
    await club.run(club.ann, "sheet create", name="Mel", type="Solar", traits=BODY)
    await club.run(club.ann, "sheet spend", pool="motes")
    for _ in range(limits.OPEN_STUNTS + 2):
        if what == "stunt":
            await club.run(club.ann, "stunt", pool="dex")
        else:
            await club.run(club.ann, "check", pool="dex", stunt=1)
            await club.press(club.ann, "Done")
    assert standing(club, f"Mel's oldest unanswered {what} is dropped")


async def test_a_card_loses_its_controls_when_its_record_is_pruned(fighting, monkeypatch):
    club = fighting
    await club.run(club.ann, "fight attack", target="Thug", bonus=9)
    card = club.find(club.ann, "GM panel")
    await club.run(club.gm, "fight next")
    monkeypatch.setattr(limits, "UNDO", 3)
    for _ in range(4):
        await club.run(club.bo, "roll", dice="1")
    assert (labels(club.now(card)), text(club.now(card))) == ([], text(card))


async def test_a_new_chapter_says_why_a_purse_is_not_full(club):
    await propose(club)
    await club.react(club.ann, "🔼")
    assert "Ann has 4 to spend, since 1 staked" in await club.run(club.gm, "gm chapter")


async def test_a_card_whose_sheet_loses_a_trait_says_so_until_it_is_back(club):
    await club.run(club.ann, "sheet create", name="Mel", traits=BODY)
    card = (await club.run(club.ann, "prowess breath")).message
    await club.run(club.ann, "sheet set", remove="Strength")
    assert "can't go on" in text(club.now(card))
    assert labels(club.now(card)) == ["Stop"]
    assert "has no Brawn" in text(club.now(card))
    await club.run(club.ann, "sheet set", traits="Str 3")
    assert (text(club.now(card)), labels(club.now(card))) == (text(card), labels(card))


async def test_a_ping_goes_once_it_is_answered_though_a_reward_still_waits(club):
    await club.run(club.ann, "sheet create", name="Mel", type="Solar", traits="Dex 4, Melee 4")
    await club.run(club.ann, "stunt", pool="dex+melee", difficulty=3)
    await club.press(club.gm, "Level 2")
    assert "Take it or roll?" in club.seen()[-1].content
    await club.press(club.ann, "Take")
    assert not any("Take it or roll?" in each.content for each in club.seen())


async def test_an_ordeal_whose_sheet_has_lost_a_trait_can_be_stopped(club):
    await club.run(club.ann, "sheet create", name="Mel", traits=BODY)
    card = (await club.run(club.ann, "prowess exert", gait="run")).message
    await club.run(club.ann, "sheet set", remove="Stamina")
    await club.refused_press(club.bo, "Stop", because="Only Ann or the GM")
    await club.press(club.ann, "Stop")
    assert "It is over" in text(club.now(card))


async def test_a_refunded_bid_is_no_win_on_its_card_or_in_the_recap(club):
    await propose(club)
    await club.react(club.ann, "🔼")
    await club.react(club.bo, "🛑")
    decided = len(club.stored()[1])
    await club.run(club.gm, "gm points", player=club.ann, amount=1)
    await club.run(club.gm, "gm undo", entry=decided)
    await club.press(club.gm, "Refund the bid")
    assert [text(each) for each in club.seen() if "happens" in text(each)] == []
    assert "Nothing of note" in await club.run(club.cy, "table recap")
    await club.run(club.gm, "gm undo")
    assert "Ann's twist happens" in await club.run(club.cy, "table recap")


@pytest.mark.parametrize("share", [True, False])
async def test_an_undone_edit_leaves_none_of_its_ratings(club, share):
    await club.run(club.ann, "sheet create", name="Mel", traits="Dex 3")
    card = (await club.run(club.ann, "sheet show", share=share)).message
    await club.fill(club.ann, await club.press(club.ann, "Edit", on=card), sheet="Name: Mel\nDexterity 5")
    assert "Dexterity 3 → 5" in text(club.now(card))
    await club.run(club.gm, "gm undo")
    assert text(club.now(card)).startswith("↩️ This was taken back.")


async def test_seasickness_gives_the_difficulty_that_was_rolled_against(club):
    await club.run(club.ann, "sheet create", name="Mel", traits="Str 4, Sta 4")
    await club.run(club.ann, "prowess deprive", need="sleep")
    await club.run(club.gm, "gm time", duration="2 days")
    club.dice.load(7, 7, 7, 7)
    told = await club.run(club.ann, "prowess sail", difficulty=3)
    assert "4 successes, which fails against difficulty 5 (3, no sleep +2)." in told


async def test_a_word_that_could_be_two_sets_of_rules_is_asked_about(empty):
    await empty.refused(empty.gm, "table open", rules="drama", because="could be Dramatic actions or Bidding")
    await empty.run(empty.gm, "table open", rules="drama mech, dramatic")
    assert "Rules: Dramatic actions, Bidding and ranks" in await empty.run(empty.gm, "table settings")


async def test_a_closed_table_points_to_restoring(club):
    await club.run(club.gm, "table close")
    await club.press(club.gm, "Confirm")
    for at in club.channel, club.thread("aside"):
        await club.refused(club.ann, "table join", at, because="/table restore")
    other = club.server.create_text_channel("other")
    assert "/table restore" not in await club.refused(club.ann, "table join", other, because="no table here")


async def test_what_an_npcs_sheet_has_lost_is_for_the_gm(club):
    await club.run(club.gm, "gm npc", name="Spy", traits=BODY)
    card = (await club.run(club.gm, "prowess breath", character="Spy")).message
    await club.run(club.gm, "sheet set", remove="Strength", character="Spy")
    assert "Brawn" not in text(club.now(card))
    assert "has no Brawn" in await club.press(club.gm, "GM panel", on=club.now(card))
