"""Rolls for several: the GM's call, an opposed roll, and a secret roll on its way to the GM."""

import pytest

from tests.club import labels, text

TRAITS = (
    "Perception 2, Awareness 1, Dex 2, Stealth 1, Wits 2, Aspect: Sharp, Charm: Hawk (2m; +2 on Awareness)"
)


@pytest.fixture
async def party(club):
    await club.run(club.ann, "sheet create", name="Mel", type="Solar", traits=TRAITS)
    await club.run(club.bo, "sheet create", name="Bran", type="Solar", traits=TRAITS)
    return club


async def test_each_rolls_from_their_own_sheet_on_one_card(party):
    before = len(party.seen())
    card = (await party.run(party.gm, "gm call", pool="per+awareness the ambush", difficulty=2)).message
    assert party.pinged(card) == ["Ann", "Bo"]
    await party.refused_press(party.cy, "Roll", on=card, because="no character in this roll")
    party.dice.load(10, 2, 2)
    await party.press(party.ann, "Roll")
    await party.refused_press(party.ann, "Roll", because="rolled already")
    assert "✅ Mel: 2 successes" in party.shown()
    assert "⏳ Bran" in party.shown()
    await party.restart()
    await party.refused_press(party.ann, "Roll for the silent", because="Only the GM")
    party.dice.load(7, 2, 2)
    await party.press(party.gm, "Roll for the silent")
    assert "❌ Bran: 1 success" in party.shown()
    assert (labels(party.card()), len(party.seen()) - before) == ([], 1)
    assert "Mel succeeds. Bran fails." in await party.run(party.cy, "table recap")


async def test_spending_is_paid_with_the_roll_and_an_undo_gives_it_back(party):
    await party.run(party.gm, "gm call", pool="per+awareness")
    party.dice.load(7, 7, 7, 7, 7)
    await party.fill(party.ann, await party.press(party.ann, "Spend or stunt"), charms="hawk+1wp")
    assert "Mel: 6 successes" in party.shown()
    assert "Willpower 4/5" in await party.run(party.ann, "sheet show")
    await party.run(party.gm, "gm undo")
    assert "Willpower 5/5" in await party.run(party.ann, "sheet show")
    assert "⏳ Mel" in text(party.find(party.ann, "Roll"))


async def test_a_stunt_is_rated_taken_and_rewarded(party):
    await party.run(party.ann, "sheet spend", pool="motes", amount=3)
    await party.run(party.gm, "gm call", pool="per+awareness", difficulty=2, characters="Mel")
    await party.fill(
        party.ann, await party.press(party.ann, "Spend or stunt"), description="I taste the wind"
    )
    await party.refused_press(party.ann, "Level 1", because="Only the GM")
    await party.press(party.gm, "Level 1")
    await party.refused_press(party.bo, "Take them", because="Only Ann or the GM")
    await party.press(party.ann, "Take them")
    assert "✅ Mel: 2 successes" in party.shown()  # a third of 3 dice, plus 1
    assert "Personal 6/8" in await party.run(party.ann, "sheet show")


async def test_a_check_stays_open_for_an_aspect(party):
    await party.run(party.gm, "gm call", pool="wits+awareness+5dF", difficulty=4, characters="Mel")
    party.dice.load(-1, 0, 0, 0, 0)
    await party.press(party.ann, "Roll")
    card = party.card()
    assert "❌ Mel: 2" in text(card)
    own = await party.press(party.ann, "Add to mine")
    await party.press(
        party.ann, next(each for each in labels(own.message) if "Sharp" in each), on=own.message
    )
    assert "✅ Mel: 4" in text(party.now(card))


async def test_a_secret_call_shows_each_result_only_to_its_roller_and_the_gm(party):
    await party.run(party.gm, "gm call", pool="per+awareness", difficulty=1, secret=True)
    party.dice.load(10, 10, 10, 2, 2, 2)
    await party.press(party.ann, "Roll")
    await party.press(party.bo, "Roll")
    assert "6 successes" in await party.press(party.ann, "See mine")
    assert "6 successes" in await party.press(party.gm, "GM panel")
    seen_by_bo = [*map(text, party.seen(by=party.bo)), await party.press(party.bo, "See mine")]
    seen_by_bo += [await party.run(party.bo, "table log"), await party.run(party.bo, "table recap")]
    assert not any("6 successes" in each or "✅" in each for each in seen_by_bo)
    await party.press(party.gm, "Reveal")
    assert "✅ Mel: 6 successes" in party.shown()


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"pool": "per+awareness+2m"}, "Each player chooses their own"),
        ({"pool": "charisma+presence"}, "Charisma"),
        ({"pool": "5", "difficulty": 0}, "difficulty"),
        ({"pool": "5", "characters": "Nobody"}, "Nobody"),
    ],
)
async def test_a_call_that_cannot_be_rolled_is_refused(party, options, why):
    await party.refused(party.gm, "gm call", **options, because=why)


async def test_the_timer_rolls_for_the_silent(party):
    await party.run(party.gm, "table settings", timer="1h")
    card = (await party.run(party.gm, "gm call", pool="per+awareness")).message
    party.dice.load(*[7] * 6)
    await party.let_pass(3_700)
    assert text(party.now(card)).count("3 successes") == 2


async def test_a_call_goes_on_without_somebody_who_is_erased(party):
    await party.run(party.gm, "gm call", pool="per+awareness")
    await party.press(party.ann, "Roll")
    card = party.card()
    await party.press(party.bo, "Delete", on=(await party.run(party.bo, "privacy")).message)
    assert labels(party.now(card)) == []
    assert "Bran" not in text(party.now(card))


async def test_an_opposed_roll_is_hidden_until_both_are_in(party):
    party.dice.load(7, 7, 2)
    await party.run(party.ann, "roll", dice="dex+stealth", against="Bran", their_pool="per+awareness")
    assert party.pinged(party.card()) == ["Bo"]
    assert "success" not in party.shown()
    party.dice.load(7, 2, 2)
    await party.press(party.bo, "Roll")
    assert all(each in party.shown() for each in ("Mel wins", "Mel: 2 successes", "Bran: 1 success"))


async def test_nobody_is_made_to_spend_by_a_pool_that_somebody_else_typed(party):
    await party.run(party.ann, "roll", dice="dex+stealth", against="Bran", their_pool="per+awareness+1wp")
    await party.refused_press(party.bo, "Roll", because="type it yourself")


async def test_an_opposed_check_keeps_an_npcs_working_from_the_players(party):
    await party.run(party.gm, "gm npc", name="Sentry", traits="Perception 7, Awareness 6")
    party.dice.load(*[0] * 10)
    await party.run(
        party.gm, "check", pool="per+awareness", character="Sentry", against="Mel", their_pool="dex+stealth"
    )
    await party.press(party.ann, "Roll")
    assert all(each in party.shown() for each in ("Sentry is winning", "Sentry: 13", "Mel: 3"))
    assert "Perception 7" not in party.shown()


def letters_to(club, member):
    backend = club.env.backend
    channels = [each for each in backend.channels.values() if member.id in each.recipient_ids]
    return [
        str(message.embeds) for each in channels for message in backend.messages.get(each.id, {}).values()
    ]


async def test_a_secret_roll_reaches_the_gm_at_once(party):
    await party.run(party.ann, "roll", dice="5", note="palming the key", secret=True)
    (letter,) = letters_to(party, party.gm)
    assert "palming the key" in letter
    assert "palming" not in await party.run(party.gm, "table show")


async def test_with_closed_direct_messages_it_is_listed_for_the_gm_alone(party):
    party.env.inject_error("POST", "/users/@me/channels", status=403, code=50007)
    await party.run(party.ann, "roll", dice="5", note="palming the key", secret=True)
    await party.restart()
    assert "palming the key" in await party.run(party.gm, "table show")
    assert "palming" not in await party.run(party.bo, "table show")


async def test_nobody_is_pinged_into_a_private_thread(party):
    await party.run(party.cy, "sheet create", name="Cyd", traits=TRAITS)
    cellar = party.private_thread("cellar")
    called = await party.run(party.gm, "gm call", cellar, pool="per+awareness")
    assert party.pinged(called.message) == ["Ann", "Bo"]
    assert "Cyd" not in called
    await party.run(party.ann, "roll", cellar, dice="dex+stealth", against="Cyd")
    await party.run(party.ann, "rank contest", cellar, rank="Good", opponent=party.cy)
    assert not any(party.cy.mention in each.content for each in party.seen(cellar, by=party.ann))


async def test_a_player_is_told_that_an_opposed_roll_cannot_be_secret(party):
    await party.refused(
        party.ann, "roll", dice="dex", against="Bran", secret=True, because="everyone here sees"
    )


async def test_an_opposed_roll_reaches_the_log_and_a_declined_one_is_shown(party):
    party.dice.load(7, 7, 2, 7, 2, 2, 10, 10, 10)
    await party.run(party.ann, "roll", dice="dex+stealth", against="Bran")
    await party.press(party.bo, "Roll")
    assert "Mel's result is 2" in await party.run(party.cy, "table log")
    await party.run(party.ann, "roll", dice="dex+stealth", against="Bran")
    await party.press(party.bo, "Close")
    assert "Mel: 6 successes" in party.shown()


async def test_an_npc_whose_sheet_cannot_roll_holds_up_no_other(party):
    await party.run(party.gm, "gm npc", name="Sentry", traits="Perception 3")
    await party.run(party.gm, "gm npc", name="Ox", traits="Strength 5")
    await party.run(party.gm, "gm call", pool="per+awareness", characters="Sentry, Ox")
    await party.press(party.gm, "Roll")
    assert "Sentry: " in party.shown()
    assert "Ox's sheet can't" in party.shown()


async def test_spending_that_was_declared_with_a_stunt_can_be_dropped(party):
    await party.run(party.gm, "gm call", pool="per+awareness", characters="Mel")
    await party.fill(party.ann, await party.press(party.ann, "Spend or"), charms="1wp", description="I sniff")
    await party.press(party.gm, "Level 1")
    await party.fill(party.ann, await party.press(party.ann, "Spend or"), charms="")
    assert "🎲 Mel" in party.shown()
    assert "Willpower 5/5" in await party.run(party.ann, "sheet show")


async def test_the_gm_rolls_for_whoever_is_away_until_they_return(party):
    await party.run(party.gm, "gm call", pool="per+awareness", characters="Bran")
    await party.run(party.bo, "table away")
    assert "waits on the GM" in await party.run(party.gm, "table show")
    await party.run(party.bo, "table away")
    assert "waits on Bo" in await party.run(party.gm, "table show")


async def test_silence_takes_a_stunt_that_is_sure_to_succeed(party):
    await party.run(party.gm, "gm call", pool="per+awareness", difficulty=2)
    await party.fill(party.ann, await party.press(party.ann, "Spend or"), description="I sniff")
    await party.press(party.gm, "Level 2")
    await party.press(party.gm, "Roll for the silent")
    assert "✅ Mel: 4 successes" in party.shown()
    assert "Reward for Mel" in party.shown()


async def test_with_two_stunts_each_person_is_pinged_for_their_own_part(party):
    await party.run(party.gm, "gm call", pool="per+awareness")
    for player in party.ann, party.bo:
        await party.fill(player, await party.press(player, "Spend or stunt"), description="A flourish")
    assert party.pinged(party.seen()[-1]) == ["Gale"]
    assert "a stunt to rate, for Mel and Bran." in text(party.seen()[-1])
    await party.press(party.gm, "Level 1 for Mel")
    assert party.pinged(party.seen()[-1]) == ["Ann"]
    assert "your stunt is rated" in text(party.seen()[-1])


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("gm call", {"pool": "per+awareness the ambush"}),
        ("roll", {"dice": "dex", "against": "Bran", "note": "the ambush", "character": "Mel"}),
        ("check", {"pool": "dex ! the ambush", "character": "Mel"}),
    ],
)
async def test_a_note_can_be_searched_for(party, command, options):
    await party.run(party.gm, command, **options)
    assert "the ambush" in await party.run(party.cy, "table log", words="ambush")


async def test_a_renamed_character_keeps_its_history(party):
    await party.run(party.ann, "roll", dice="dex", note="Long ago")
    await party.run(party.bo, "roll", dice="dex", note="Not hers")
    for name in "Melisande", "Sparrow":
        await party.run(party.ann, "sheet set", name=name)
    found = await party.run(party.cy, "table log", character="Sparrow")
    assert "Long ago" in found
    assert "Not hers" not in found


@pytest.mark.parametrize(("pool", "said"), [("dex+wits+5df", "dex+wits + 5dF"), ("dex+wits", "dex+wits")])
async def test_the_ping_names_the_whole_pool(party, pool, said):
    card = (await party.run(party.gm, "gm call", pool=pool)).message
    assert f"your roll: {said}." in card.content
