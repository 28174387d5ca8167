"""The recap, searching the log, and the party at a glance."""

from tests.bidding import open_bid
from tests.club import attachments


async def twist(club, idea, at=None):
    await open_bid(club, club.ann, at, idea=idea)
    for member in club.bo, club.cy, club.gm:
        card = club.seen(at, by=club.ann)[-1]
        if member.name in club.pinged(card):
            await club.react(member, "✅", on=card)


async def test_a_recap_tells_the_story_and_what_is_open_without_the_bookkeeping(club):
    await club.run(club.ann, "sheet create", name="Mel", type="Solar", traits="Int 3, Lore 3, Stamina 2")
    await twist(club, "The jailer is my cousin")
    await club.run(club.ann, "sheet spend", pool="motes", amount=3)
    await club.run(club.ann, "dramatic start", goal="Forge a key", rank=2)
    await club.run(club.ann, "dramatic interval", attribute="int", ability="lore")
    await club.run(club.gm, "gm wound", character="Mel", damage=6, type="lethal")
    recap = await club.run(club.cy, "table recap")
    story, _, still_open = recap.partition("Still open")
    assert recap.private
    assert "The jailer is my cousin" in story
    assert "Serious" in story
    assert "Forge a key, 3/15" in still_open
    assert "motes" not in recap


async def test_each_chapter_has_its_own_and_what_was_undone_is_in_none(club):
    await twist(club, "A first twist")
    await club.run(club.gm, "gm chapter")
    await twist(club, "A second twist")
    await twist(club, "A third twist")
    await club.run(club.gm, "gm undo")
    story = (await club.run(club.bo, "table recap")).partition("Still open")[0]
    assert "first" not in story
    assert "second" in story
    assert "third" not in story
    earlier = await club.press(club.bo, "Chapter 1")
    assert "first" in earlier
    assert "second" not in earlier
    await club.refused(club.bo, "table recap", chapter=3, because="reached chapter 2")


async def test_a_split_party_reads_only_what_each_could_have_seen(club):
    cellar, street = club.private_thread("cellar"), club.thread("street")
    await twist(club, "A skull in the cellar", at=cellar)
    await twist(club, "A riot in the street", at=street)
    await club.run(club.ann, "bid scene", cellar, idea="The skull speaks")
    for reader, knows in (club.cy, False), (club.ann, True), (club.gm, True):
        recap = await club.run(reader, "table recap")
        assert "riot" in recap
        assert ("skull" in recap) == knows
    assert str(cellar.id) not in await club.run(club.cy, "table recap")
    assert f"More happened in <#{cellar.id}>" in await club.run(club.bo, "table recap")
    assert "A skull in the cellar" in await club.run(club.bo, "table recap", cellar)
    assert "skull" not in await club.run(club.cy, "table log", words="skull")
    assert "Ann's twist happens: A riot" in await club.run(club.cy, "table log", words="riot")


async def test_the_log_is_searched_by_words_person_and_character(club):
    await club.run(club.ann, "sheet create", name="Mél", traits="Dex 3")
    await club.run(club.ann, "roll", dice="dex", note="Climbing the Wall")
    await club.run(club.bo, "roll", dice="4", note="climbing a tree")
    await club.run(club.bo, "roll", dice="4", note="climbing unseen", secret=True)

    async def found(reader=club.cy, **search):
        answer = await club.run(reader, "table log", **search)
        return [each for each in ("Wall", "tree", "unseen") if each in answer]

    assert await found(words="CLIMB") == ["Wall", "tree"]
    assert await found(words="wall climbing") == ["Wall"]
    assert await found(player=club.bo) == ["tree"]
    assert await found(character="mel") == ["Wall"]
    assert await found(club.gm, words="climbing", player=club.bo) == ["tree", "unseen"]
    assert await found(words="%") == []
    await club.refused(club.cy, "table log", words="x" * 37, because="36")


async def test_a_search_follows_the_game_through_an_export_and_forgets_whoever_is_erased(club):
    await club.run(club.bo, "roll", dice="4", note="xylophone")
    files = await attachments(club, await club.run(club.gm, "table export"))
    elsewhere = club.server.create_text_channel("elsewhere")
    name = next(each for each in files if each.endswith(".json"))
    await club.run(club.gm, "table import", elsewhere, file=(name, files[name]))
    assert "xylophone" in await club.run(club.gm, "table log", elsewhere, words="xylo")
    await club.press(club.bo, "Delete", on=(await club.run(club.bo, "privacy")).message)
    assert b"xylophone" not in club.database.read_bytes()


async def test_the_gm_alone_sees_the_party_on_one_card(club):
    traits = "Stamina 2, XP 12, Charm: Brass Skin (5m; scene; +3 soak)"
    await club.run(club.ann, "sheet create", name="Mel", type="Solar", traits=traits)
    await club.run(club.ann, "charm use", name="Brass Skin")
    await club.run(club.ann, "sheet spend", pool="peripheral", amount=4)
    await club.run(club.gm, "gm wound", character="Mel", damage=6, type="bashing")
    party = await club.run(club.gm, "gm party")
    shown = ("Personal 3/8", "Anima", "Brass Skin", "XP 12", "Bo · no character")
    assert party.private
    assert [each for each in shown if each not in party] == []
    await club.refused(club.ann, "gm party", because="Only the GM")


async def test_a_twist_that_is_decided_from_elsewhere_is_told_to_those_who_saw_it(club):
    cellar = club.private_thread("cellar")
    await club.run(club.ann, "bid scene", cellar, idea="The skull speaks")
    await club.run(club.gm, "bid side", cellar, side="for")
    await club.run(club.bo, "table away")
    assert "skull" in await club.run(club.ann, "table recap", cellar)
    assert "skull" not in await club.run(club.cy, "table recap")


async def test_an_npc_and_a_former_name_can_be_searched_for(club):
    await club.run(club.gm, "gm npc", name="Sentry", traits="Dex 3")
    await club.run(club.gm, "roll", dice="dex", character="Sentry", note="xylophone")
    await club.run(club.ann, "sheet create", name="Zare", traits="Dex 3")
    await club.run(club.ann, "roll", dice="dex", note="zither")
    await club.run(club.ann, "sheet set", name="Mel")
    assert "xylophone" in await club.run(club.bo, "table log", character="Sentry")
    assert "zither" in await club.run(club.bo, "table log", character="Zare")


async def test_what_is_open_is_named(club):
    await club.run(club.ann, "sheet create", name="Mel", traits="Perception 2")
    await club.run(club.ann, "stunt", pool="5")
    await club.run(club.ann, "dramatic start", goal="Forge a key")
    await club.run(club.gm, "gm call", pool="per+awareness the tail")
    recap = await club.run(club.bo, "table recap")
    named = (
        "Mel's stunt. It waits on the GM",
        "Forge a key, which has no Rank yet",
        "A call for a roll: the tail",
    )
    assert [each for each in named if each not in recap] == []
