"""What isn't everybody's to see stays that way."""

import os
import shutil
import stat

import pytest

from bot.store.files import back_up_file
from tests.archives import FORMAT_1, close, exported
from tests.bidding import propose
from tests.club import attachments, labels, offers, text
from tests.tapping import Phone

MEL = "Dex 3, Sta 2, Str 2, Wits 2, Int 3, Medicine 3, Lore 2"


@pytest.fixture(params=["private thread", "linked channel"])
async def hideout(club, request):
    """Ann's task is here, where not everyone can see."""
    place = club.private_thread("plot")
    if request.param == "linked channel":
        place = club.server.create_text_channel("backstage")
        await club.run(club.gm, "table link", channel=place)
    await club.run(club.ann, "sheet create", name="Mel", traits=MEL)
    await club.run(club.ann, "dramatic start", place, goal="Brew poison", rank=3, abilities="Medicine, Lore")
    return place


def latest_card(club, at):
    return [text(each) for each in club.seen(at, club.ann) if each.embeds][-1]


def leaks(club, at=None):
    return [text(each) for each in club.seen(at) if "poison" in text(each) or "+ Medicine" in text(each)]


@pytest.mark.parametrize("mover", ["ann", "gm"])
async def test_a_private_task_is_worked_from_anywhere_and_shown_only_where_it_is(club, hideout, mover):
    before = len(club.seen())
    answer = await club.run(getattr(club, mover), "dramatic interval", attribute="int", ability="medicine")
    assert answer.private
    assert "3/25" in answer
    assert "3/25" in latest_card(club, hideout)
    await club.press(getattr(club, mover), "Dexterity 3 + Medicine 3")
    await club.run(club.gm, "dramatic challenge", threat="The poison boils over")
    await club.run(club.gm, "gm task", successes=1)
    assert len(club.seen()) == before
    assert "Medicine" not in await club.run(club.cy, "table log")
    await club.run(club.gm, "gm undo")
    assert leaks(club) == []
    assert "6/25" in latest_card(club, hideout)


async def test_only_its_owner_can_choose_to_show_it(club, hideout):
    assert "Show it in this channel" not in labels((await club.run(club.gm, "dramatic show")).message)
    await club.run(club.ann, "dramatic show")
    await club.press(club.ann, "Show it in this channel")
    assert "Brew poison" in club.shown()


async def test_a_task_from_a_public_thread_still_follows_its_leader(club):
    await club.run(club.ann, "sheet create", name="Mel", traits=MEL)
    await club.run(club.ann, "dramatic start", club.thread("open"), goal="Bake", rank=3)
    await club.run(club.ann, "dramatic interval", attribute="int", ability="lore")
    assert "Bake" in club.shown()


@pytest.mark.parametrize("how", ["import", "restore"])
async def test_when_a_game_moves_what_was_private_is_put_away_for_its_owner(club, hideout, how):
    await club.run(club.gm, "gm npc", name="The poisoner", traits=MEL)
    club.dice.load(*[1] * 5, *[-1] * 5, *[1] * 5)
    await club.run(club.gm, "fight start", hideout, characters="The poisoner, Mel")
    await club.run(club.gm, "fight attack", hideout, target="Mel", bonus=2)
    other = club.server.create_text_channel("other")
    if how == "import":
        await club.run(club.gm, "table import", other, file=await exported(club))
    else:
        await close(club)
        await club.run(club.gm, "table restore", other)
    await club.run(club.ann, "dramatic interval", other, attribute="int", ability="medicine")
    assert leaks(club, other) == []
    assert labels((await club.run(club.cy, "table show", other)).message) == ["Recap"]

    for owner, what in (club.ann, "See a task"), (club.gm, "See a fight"):
        await club.run(owner, "table show", other)
        await club.press(owner, what, at=other)
        await club.press(owner, "Show it in this channel", at=other)
    assert any("Brew poison" in each for each in leaks(club, other))
    assert "Hit by" in await club.run(club.ann, "fight next", other) + "".join(leaks(club, other))


async def test_a_secret_roll_from_a_private_thread_is_not_revealed_outside_it_by_somebody_else(club):
    await club.run(club.ann, "roll", club.private_thread("plot"), dice="3", note="poison", secret=True)
    await club.run(club.gm, "table log")
    await club.refused_press(club.gm, "Reveal", because="Reveal it there")


async def test_after_a_reveal_only_the_public_card_rolls_again(club):
    secret = (await club.run(club.ann, "roll", dice="3", secret=True)).message
    await club.run(club.gm, "table log")
    await club.press(club.gm, "Reveal")
    public = club.card()
    await club.refused_press(club.ann, "Roll again", on=secret, because="nothing happened")
    await club.press(club.ann, "Roll again", on=public)
    assert club.card().id != public.id
    assert labels(club.now(public)) == []


@pytest.mark.parametrize("how", ["create", "rename", "import"])
async def test_a_player_can_take_a_hidden_npcs_name_and_never_know(club, how):
    await club.run(club.gm, "gm npc", name="Viper", traits="Dex 5, Sta 2, Str 2, Wits 2")
    if how == "import":
        await club.run(club.ann, "sheet import", file=("a.txt", f"Name: Viper\n{MEL}".encode()))
    else:
        await club.run(club.ann, "sheet create", name="Viper" if how == "create" else "Mel", traits=MEL)
    await club.run(club.ann, "sheet set", traits="Name: Viper, Lore 3")
    assert "Dexterity 3" in await club.run(club.bo, "sheet show", character="viper")
    assert not any("NPC" in text(each) for each in club.seen(by=club.ann))

    await club.refused(club.gm, "gm set", character="Viper", willpower=1, because="Viper (NPC) or Viper (PC)")
    await club.run(club.gm, "gm set", character="Viper (PC)", traits="Dex 4", willpower=1)
    assert "Dexterity 5" in await club.run(club.gm, "sheet show", character="viper (npc)")
    await club.refused(club.gm, "sheet give", character="Viper (NPC)", player=club.bo, because="Rename")
    club.dice.load(*[1] * 5, *[-1] * 5)
    await club.run(club.gm, "fight start", characters="Viper (PC), Viper (NPC)")
    await club.press(club.gm, "Begin")
    assert "Viper attacks Viper" in await club.press(club.ann, "Attack Viper (NPC)")
    await club.run(club.gm, "table import", club.server.create_text_channel("b"), file=await exported(club))


@pytest.mark.skipif(os.name != "posix", reason="file modes")
@pytest.mark.parametrize("upgraded", [False, True])
async def test_no_file_of_games_is_readable_by_everyone(empty, upgraded):
    if upgraded:
        await empty.stop()
        shutil.copy(FORMAT_1 / "game.sqlite", empty.database)
        empty.database.chmod(0o644)
        await empty.start()
    folder = empty.database.parent
    back_up_file(empty.database, folder / "backup.db")
    modes = {each.name: each.stat().st_mode & stat.S_IRWXO for each in folder.iterdir()}
    assert {"game.db", "game.db-wal", "game.db-shm", "backup.db"} <= modes.keys()
    assert ("game.db.format-1" in modes) == upgraded
    assert set(modes.values()) == {0}


async def test_a_task_in_a_tables_first_channel_is_not_posted_in_a_linked_one(club):
    game = club.server.create_text_channel("players")
    await club.run(club.gm, "table link", channel=game)
    await club.run(club.gm, "gm npc", name="Vizier", traits=MEL)
    await club.run(club.gm, "dramatic start", goal="Brew poison", rank=3, character="Vizier")
    await club.run(club.gm, "dramatic interval", game, attribute="int", ability="medicine")
    assert leaks(club, game) == []


async def test_a_game_that_was_played_in_a_private_thread_is_not_shown_where_it_is_restored(empty):
    club, thread = empty, empty.private_thread("plot")
    await club.run(club.gm, "table open", thread)
    await club.run(club.gm, "stunt", thread, pool="5", description="poison")
    await close(club, thread)
    await club.run(club.gm, "table restore")
    assert leaks(club) == []
    assert "poison" not in await club.run(club.cy, "table log")


async def test_what_a_move_sets_off_in_a_private_fight_is_not_told_outside_it(club, hideout):
    await club.run(club.gm, "gm npc", name="Thug", traits=MEL)
    club.dice.load(*[1] * 5, *[-1] * 5, *[1] * 5)
    await club.run(club.gm, "fight start", hideout, characters="Thug, Mel")
    await club.run(club.gm, "fight attack", hideout, target="Mel")
    assert (
        await club.run(club.ann, "table away") == "Ann is away, and out of votes and turns until /table join."
    )
    assert "Thug's attack on Mel" in await club.run(club.gm, "table log")


async def test_namesakes_are_told_apart_in_groups_and_whatever_others_are_called(club):
    await club.run(club.gm, "gm npc", name="Guard", traits=MEL, count=2)
    await club.run(club.ann, "sheet create", name="Guard 1", traits=MEL)
    await club.run(club.bo, "sheet create", name="Guard 1 (NPC)", traits=MEL)
    assert "· NPC" in await club.run(club.gm, "sheet show", character="Guard 1 (NPC)")
    await club.run(club.gm, "fight start", characters="Guard")
    await club.press(club.ann, "Join")
    await club.press(club.bo, "Join")
    await club.press(club.gm, "Begin")
    await club.run(club.ann, "fight guard", character="Guard 1")
    for _ in range(3):
        await club.run(club.gm, "fight next")
    assert "Turn 2" in club.shown()


async def all_that_cy_can_see(club):
    seen = [text(each) + " ".join(labels(each)) + str(offers(each)) for each in club.seen(by=club.cy)]
    for command in "sheet show", "charm list":
        seen.append(await club.run(club.cy, command, character="Mel"))
    for command in "table log", "table recap", "table show":
        seen.append(await club.run(club.cy, command))
    for path in (), ("More…", "The log"), ("More…", "Who is here"):
        phone = await Phone(club, club.cy).open()
        answer = await phone.tap(*path) if path else ""
        seen += [answer, phone.text, str(phone.labels), str(phone.offers)]
    seen.append(text((await club.cy.user.slash("play")).response.message))
    (export,) = (await attachments(club, await club.run(club.cy, "sheet export", character="Mel"))).values()
    return "\n".join([*seen, export.decode()])


async def test_names_typed_in_private_stay_there(club, hideout):
    await club.run(club.gm, "gm effect", hideout, characters="Mel", name="Dukes venom", effect="-1, +1 Dex")
    await club.run(club.gm, "gm wound", hideout, character="Mel", severity="Minor", name="Dukes dagger")
    await club.run(club.gm, "fight aspect", hideout, text="Dukes net", on="Mel", effect="-1 Mobility")
    for viewer, at in (club.ann, None), (club.gm, None), (club.bo, hideout):
        assert (await club.run(viewer, "sheet show", at, character="Mel")).count("Dukes") == 3

    await club.run(club.ann, "sheet show", share=True)
    await club.run(club.ann, "sheet set", traits="Lore 3")
    assert "A hidden effect" in await club.run(club.ann, "roll", dice="dex+lore")
    assert "Dukes venom 1" in await club.run(club.ann, "roll", hideout, dice="dex+lore")
    await club.run(club.ann, "sheet wound", wound="Minor")
    await club.run(club.gm, "fight start", characters="Mel")
    await club.press(club.gm, "Begin")
    assert "Dukes" not in await all_that_cy_can_see(club)
    await club.run(club.gm, "fight end")
    await club.run(club.gm, "gm time", duration="2 days")
    assert "Dukes" not in await all_that_cy_can_see(club)


async def test_a_fight_in_private_is_not_announced_or_listed_elsewhere(club, hideout):
    await club.run(club.gm, "fight start", hideout, characters="Mel")
    await club.press(club.gm, "Begin", at=hideout)
    await club.run(club.gm, "gm scene", characters="Mel")
    assert "in a fight elsewhere" in await club.run(club.gm, "gm time", duration="1 day")
    seen = await all_that_cy_can_see(club)
    assert "elsewhere" not in seen
    assert "A fight" not in seen
    assert "A fight waits on Ann" in await club.run(club.ann, "table show")


@pytest.mark.parametrize("difficulty", [1, 9])
async def test_a_secret_call_looks_the_same_whatever_its_stunt_came_to(club, difficulty):
    await club.run(club.ann, "sheet create", name="Mel", type="Solar", traits=MEL)
    await club.run(club.ann, "sheet spend", pool="motes", amount=5)
    card = (
        await club.run(club.gm, "gm call", pool="int+medicine", difficulty=difficulty, secret=True)
    ).message
    await club.fill(club.ann, await club.press(club.ann, "Spend or stunt"), description="A flourish")
    await club.press(club.gm, "GM panel")
    await club.press(club.gm, "Level 2")
    assert "Take 5" not in text(club.now(card))
    assert "Take 5: certain" in await club.press(club.ann, "See mine", on=club.now(card))
    await club.press(club.ann, "Take them")
    await club.press(club.gm, "Close", on=club.now(card))

    assert text(club.now(card)).splitlines()[2:] == [
        "🔒 Mel has rolled.",
        "Any reward for a stunt is under See mine.",
    ]
    assert labels(club.now(card)) == ["See mine", "Reveal", "GM panel"]
    assert "Nothing is waiting" in await club.run(club.cy, "table show")
    if difficulty == 1:
        await club.press(club.ann, "See mine", on=club.now(card))
        await club.press(club.ann, "2 motes")
    assert "regains" not in await all_that_cy_can_see(club)


async def test_a_standing_order_leaves_nothing_for_the_gm_to_find(club):
    await propose(club, votes="🤷🤷❌")
    await club.react(club.ann, "🔼")
    _, before = await exported(club)
    calls = len(club.env.http_requests)
    await club.run(club.ann, "bid limit", points=4)
    assert len(club.env.http_requests) == calls + 1  # her private answer, and no edit of the card
    assert (await exported(club))[1] == before
    assert "order" not in await club.run(club.gm, "table log")
    await club.react(club.gm, "🤝")
    assert "Ann equalizes" in await club.run(club.gm, "table log")


async def test_an_imported_bid_says_that_its_orders_were_left_out(club):
    await propose(club)
    await club.run(club.bo, "bid limit", points=4)
    other = club.server.create_text_channel("other")
    assert "holds no standing orders" in await club.run(
        club.gm, "table import", other, file=await exported(club)
    )
    await club.run(club.ann, "bid raise", other)
    assert club.pinged(club.card(other)) == ["Bo"]
    assert "Give yours again with /bid limit" in club.shown(other)


async def test_a_roll_that_is_being_built_is_seen_by_nobody_else(club):
    await club.run(club.ann, "sheet create", name="Mel", traits=MEL)
    gm = await Phone(club, club.gm).open()
    panel, (_, export) = gm.text, await exported(club)
    ann = await Phone(club, club.ann).open()
    await ann.tap("Roll or stunt", "Intelligence", "Medicine")
    assert "6 dice" in ann.text
    assert gm.text == panel
    assert (await exported(club))[1] == export
    assert "Intelligence 3 + Medicine" not in await all_that_cy_can_see(club)


@pytest.mark.parametrize("kind", ["5dF", "1e", "2e"])
async def test_an_attack_in_private_is_on_no_outsiders_panel(club, hideout, kind):
    await club.run(club.gm, "table settings", fights=kind)
    await club.run(club.cy, "sheet create", name="Cass", traits=MEL)
    await club.run(club.gm, "gm npc", name="Viper", traits="Attack 9, Defence 4, Damage 4L, Soak 2")
    await club.accepts(club.run(club.gm, "fight attack", hideout, target="Mel", character="Viper"))
    seen = await all_that_cy_can_see(club)
    assert "Viper" not in seen
    assert "poison" not in seen


def letters_to(club, member):
    opened = [call for call in club.env.http_requests if call.path.endswith("/users/@me/channels")]
    return sum(str(call.json["recipient_id"]) == str(member.id) for call in opened)


async def test_a_gm_who_has_left_the_server_is_sent_no_secret_roll(club):
    await club.run(club.gm, "gm add", player=club.bo)
    club.server.remove_member(club.bo)
    await club.run(club.ann, "roll", dice="5", secret=True)
    assert letters_to(club, club.bo) == 0
    assert letters_to(club, club.gm) == 1
    assert "Bo" not in await club.run(club.gm, "table show")


async def test_nor_is_the_old_gm_of_a_game_imported_on_another_server(club):
    server = club.env.create_guild()
    channel = server.create_text_channel("elsewhere")
    new_gm, player = (server.add_member(club.env.create_user(name)) for name in ("Nia", "Pat"))
    await club.run(new_gm, "table import", channel, file=await exported(club))
    await club.run(player, "table join", channel)
    await club.run(player, "roll", channel, dice="5", secret=True)
    assert letters_to(club, club.gm) == 0
    assert letters_to(club, new_gm) == 1


async def test_an_npc_can_be_named_once_it_has_been_shown_and_only_where_it_was(club, hideout):
    await club.run(club.cy, "sheet create", name="Cass", traits=MEL)
    await club.run(club.gm, "gm npc", name="Ogre", traits=MEL, count=2)
    await club.run(club.gm, "gm npc", name="Spy", traits=MEL)
    await club.refused(club.cy, "sheet show", character="Ogre 2", because="no character called")
    for at, foes in (None, "Ogre"), (hideout, "Spy"):
        await club.run(club.gm, "fight start", at, characters=foes)
        await club.run(club.gm, "fight end", at)

    for name in "Ogre 2", "ogre", "Ogres":
        await club.refused(club.cy, "sheet show", character=name, because="is an NPC")
    assert "Cass against Ogre 2" in await club.run(club.cy, "roll", dice="dex", against="Ogre 2")
    await club.refused(club.cy, "roll", dice="dex", against="Spy", because="no character called")
    offered = await club.cy.autocomplete(club.channel, "roll", "against", "")
    assert [each["value"] for each in offered] == ["Mel", "Cass", "Ogre 1", "Ogre 2"]
    assert "Mel against Spy" in await club.run(club.ann, "roll", hideout, dice="dex", against="Spy")


@pytest.mark.parametrize("how", ["a copy of its card", "an interruption"])
async def test_a_public_task_that_is_played_from_a_private_place_names_no_private_effect(club, hideout, how):
    await club.run(club.ann, "dramatic quit", hideout)
    await club.run(club.ann, "dramatic start", goal="Study", rank=4, abilities="Medicine, Lore")
    await club.run(club.gm, "gm effect", hideout, characters="Mel", name="Dukes venom", effect="-1")
    if how == "an interruption":
        await club.run(club.gm, "dramatic interrupt", hideout, attribute="Wits", ability="Lore")
    else:
        copy = (await club.run(club.ann, "dramatic show", hideout)).message
        await club.press(club.ann, labels(copy)[0], on=copy)
    assert "A hidden effect" in latest_card(club, None)
    assert "Dukes" not in await all_that_cy_can_see(club)
