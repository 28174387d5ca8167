"""What simcord doesn't model: rate limits, paged lists, closed threads, and the time before a shard is ready."""

import pytest

from tests.loopback.limits import Limits
from tests.loopback.server import ANN, BO, BOT, GM, OTHERS, PRIVATE_THREAD, VOICE, Channel, User
from tests.loopback.stand_in import ending, untrusted_address


async def sit_down(discord, channel, players=(ANN, BO)):
    await discord.run(GM, channel, "table open")
    for player in players:
        await discord.run(player, channel, "table join")


async def open_a_vote(discord, channel):
    vote = discord.messages[(await discord.run(ANN, channel, "bid scene", idea="A twist")).message]
    await discord.until(lambda: len(vote.reactions) == 3)
    return vote


async def card_with(discord, channel, words):
    return await discord.until(
        lambda: next((each for each in discord.seen(channel) if words in each.text), None)
    )


async def test_reactions_wait_for_no_edit_and_overtaken_edits_are_never_made(discord, database):
    discord.add_channels(Channel(1))
    async with discord.bot(database):
        await sit_down(discord, 1, (ANN, BO, *OTHERS))
        vote = await open_a_vote(discord, 1)
        discord.limits, edits, mark = Limits(), discord.hold("edit", 1), len(discord.calls)
        for member in BO, *OTHERS, GM:
            await discord.react(member, 1, vote.id, "❌" if member is BO else "🤷")
        turn = await card_with(discord, 1, "Ann's turn")
        await discord.until(lambda: len(turn.reactions) == 3)
        edits.set()
        await discord.until_idle()
    assert discord.kinds_since(mark).count("edit") == 1
    assert vote.id not in discord.messages
    assert discord.limits.refusals == 0


async def test_a_restart_reads_each_card_once_and_no_table_waits_for_another(discord, database):
    discord.add_channels(*map(Channel, (1, 2, 3)))
    async with discord.bot(database):
        for channel in 1, 2, 3:
            await sit_down(discord, channel)
            vote = await open_a_vote(discord, channel)
        await discord.until_idle()
    for n in range(150):  # onlookers, who fill the first page
        discord.react_unheard(User(n + 1, "Somebody"), vote.id, "✅")
    discord.react_unheard(BO, vote.id, "✅")
    discord.react_unheard(GM, vote.id, "🤷", burst=True)
    slow, mark = discord.hold("read", 1), len(discord.calls)
    async with discord.bot(database):
        await card_with(discord, 3, "The twist happens")
        slow.set()
        await discord.until_idle()
    calls = {n: [each.kind for each in discord.calls[mark:] if each.channel == n] for n in (1, 2, 3)}
    assert (calls[1], calls[2], calls[3].count("list reactions")) == (["read"], ["read"], 3)


async def test_looking_at_a_vote_that_nobody_has_answered_lists_no_reactions(discord, database):
    discord.add_channels(Channel(1))
    async with discord.bot(database):
        await sit_down(discord, 1, (ANN, BO, *OTHERS))
        await open_a_vote(discord, 1)
        await discord.until_idle(ready=True)
        mark = len(discord.calls)
        await discord.run(ANN, 1, "table show")
        await discord.until_idle()
    assert discord.kinds_since(mark) == ["answer", "read", "ask after a member"]


async def test_a_card_that_is_on_its_way_as_the_shard_gets_ready_is_sent_once(discord, database):
    discord.add_channels(Channel(1), Channel(2))
    async with discord.bot(database):
        for channel in 2, 1:
            await sit_down(discord, channel)
            vote = await open_a_vote(discord, channel)
        await discord.run(BO, 1, "bid side", side="against")
        await discord.until_idle()
    sends, mark = discord.hold("send", 1), len(discord.calls)
    async with discord.bot(database):
        await discord.react(GM, 1, vote.id, "🤷")
        await discord.until(lambda: {"send", "read"} <= set(discord.kinds_since(mark)))
        await discord.until_idle(but=1, ready=True)
        sends.set()
        await card_with(discord, 1, "Ann's turn")
        await discord.until_idle()
    assert discord.kinds_since(mark).count("send") == 1


async def test_a_private_thread_that_the_bot_has_not_joined(discord, database):
    cellar = Channel(2, PRIVATE_THREAD, parent=1, members={GM, ANN})
    attic = Channel(3, PRIVATE_THREAD, parent=9, members={GM})
    discord.add_channels(Channel(1), cellar, attic)
    async with discord.bot(database):
        await sit_down(discord, 1)
        refused = await discord.run(ANN, 2, "bid scene", idea="A twist")
        assert refused.private
        assert "Mention me here once" in refused.text
        await discord.run(ANN, 2, "stunt", pool="5")
        await discord.until(lambda: sum("not in this private" in each.text for each in _in(discord, 2)) == 2)
        cellar.members.add(BOT)
        vote = await open_a_vote(discord, 2)
        assert str(GM.id) in vote.text
        assert str(BO.id) not in vote.text
        await discord.run(GM, 3, "table open")
        await discord.until(lambda: any("not in this private" in each.text for each in _in(discord, 3)))


def _in(discord, channel):
    return [each for each in discord.messages.values() if each.channel == channel]


async def test_opening_a_table_names_what_is_missing_there(discord, database):
    view_and_send = 1024 + 2048
    discord.add_channels(Channel(1), Channel(2, VOICE), Channel(3, permissions=view_and_send))
    async with discord.bot(database):
        for channel in 1, 2, 3:
            await discord.run(GM, channel, "table open")
        await discord.until_idle()
    warnings = [
        [each.text.partition(" here")[0] for each in _in(discord, n) if each.private] for n in (1, 2, 3)
    ]
    assert warnings == [
        [],
        ["I lack Connect"],
        ["I lack Embed Links, Attach Files, Add Reactions and Read Message History"],
    ]


async def test_no_file_goes_up_in_the_first_answer(discord, database):
    async with discord.bot(database):
        await sit_down(discord, 1)
        await discord.run(ANN, 1, "sheet create", name="Mel", traits="Dex 3")
        assert (await discord.run(ANN, 1, "sheet export")).private
        assert (await discord.run(GM, 1, "table export")).private
        await discord.until_idle()
    assert [each.kind for each in discord.calls if each.has_files] == ["follow-up"] * 3


async def test_commands_are_synced_for_where_the_application_can_be_installed(discord, database):
    for discord.user_install, anywhere in (False, ([0], [0, 1])), (True, ([0, 1], [0, 1, 2])):
        async with discord.bot(database):
            synced = {each["name"]: each for each in discord.synced[-1]}
        for name, command in synced.items():
            expected = (
                anywhere if name in ("play", "roll", "stunt", "odds", "help", "privacy") else ([0], [0])
            )
            assert (command["integration_types"], command["contexts"]) == expected, name
    (link,) = [each for each in synced["table"]["options"] if each["name"] == "link"]
    category, forum = 4, 15
    assert category not in link["options"][0]["channel_types"]
    assert forum in link["options"][0]["channel_types"]


async def test_a_reaction_that_arrives_while_they_are_listed_takes_no_vote_back(discord, database):
    discord.add_channels(Channel(1))
    async with discord.bot(database):
        await sit_down(discord, 1)
        vote = await open_a_vote(discord, 1)
        await discord.react(BO, 1, vote.id, "❌")
        await discord.until_idle(ready=True)
        listing = discord.hold("list reactions", 1)
        await discord.run(ANN, 1, "table show")
        await discord.until(lambda: "list reactions" in discord.kinds_since(0))
        discord.react_unheard(User(1, "Somebody"), vote.id, "❌")
        listing.set()
        await discord.until_idle()
        assert "waits on the GM." in (await discord.run(ANN, 1, "table show")).text


async def test_a_suggestion_sent_by_its_label(discord, database):
    async with discord.bot(database):
        await sit_down(discord, 1)
        await discord.run(ANN, 1, "sheet create", name="Mel", type="Solar", traits="Dex 4, Melee 3")
        assert "11 dice" in (await discord.pick(ANN, 1, "roll", "dice", "dex+melee+4m")).text


async def test_a_refused_choice_can_be_made_again(discord, database):
    async with discord.bot(database):
        await sit_down(discord, 1)
        await discord.run(ANN, 1, "sheet create", name="Mel", traits="Wits 3, Lore 3")
        started = await discord.run(ANN, 1, "dramatic start", goal="Read", rank=2, abilities="Lore")
        card = discord.messages[started.message]
        for _ in range(2):
            assert "Only Ann" in (await (await discord.press(BO, card, "Wits 3 + Lore 3"))).text


async def test_a_phone_never_shows_one_forms_contents_in_another(discord, database):
    async with discord.bot(database):
        await sit_down(discord, 1)
        for name in "Mel", "Zare":
            form = await discord.run(ANN, 1, "sheet create", name=name)
            assert form["components"][0]["component"]["value"] == name


async def test_commands_without_the_bot_open_no_table(discord, database):
    discord.has_the_bot = False
    async with discord.bot(database):
        for command in "table open", "table restore":
            answer = await discord.run(GM, 1, command)
            assert answer.private
            assert "https://discord.com/oauth2/authorize?client_id=" in answer.text
        assert "no table here" in (await discord.run(GM, 1, "table show")).text


@pytest.mark.parametrize("command", ["run", "check"])
async def test_a_certificate_that_cannot_be_verified_is_named_and_not_tried_again(discord, database, command):
    async with untrusted_address() as address, discord.process(database, command, address=address) as process:
        code, output = await ending(process)
    assert code == 1
    assert "certificate can't be verified" in output


async def test_a_process_that_is_frozen_past_a_deadline_gives_the_time_back(discord, database):
    discord.add_channels(Channel(1))
    async with discord.bot(database):
        await sit_down(discord, 1)
        await discord.run(GM, 1, "table settings", timer="1h")
        vote = await open_a_vote(discord, 1)
        await discord.until_idle(ready=True)
        await discord.let_pass(3_700)
        assert "Waiting for the GM and Bo" in vote.text
        await discord.let_pass(60)  # by when it trusts its connection again
        assert "Waiting for the GM and Bo" in vote.text
