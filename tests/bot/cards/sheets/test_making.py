import pytest

from rules.sheets.making import FOES, HEROES
from rules.sheets.trait_names import CLASSIC_ATTRIBUTES
from tests.campaign import ZARE
from tests.club import labels
from tests.tapping import Phone, hero


@pytest.mark.parametrize("kind", ["5dF", "1e", "2e"])
async def test_every_starting_point_is_read_whole_and_can_attack(club, kind):
    await club.run(club.gm, "table settings", fights=kind)
    gm = await Phone(club, club.gm).open()
    for number, foe in enumerate(FOES):
        await gm.tap("Make NPCs")
        assert "Needs a look" not in await gm.send(name="ABCD"[number] * 3, foe=[foe])
    ann = await Phone(club, club.ann).open()
    for name in HEROES:
        await ann.tap("Ready-made")
        await ann.send(name=name, hero=[name])
        assert "For the GM" not in await club.run(club.ann, "charm list")
        assert "Notes" not in labels((await club.run(club.ann, "sheet show")).message)
        assert f"{name} attacks" in await club.run(club.gm, "fight attack", target="DDD", character=name)
        await club.run(club.gm, "gm undo")
        await ann.tap("Characters")


async def test_ratings_are_chosen_on_a_few_forms(club):
    await club.run(club.gm, "table settings", fights="2e")
    ann = await Phone(club, club.ann).open()
    await ann.tap("Choose ratings")
    await ann.send(name="Mel", essence=["3"])
    await ann.tap("Attributes")
    await ann.send(**{"4": ["Dexterity"], "1": ["Appearance"]})
    await ann.tap("Abilities")
    assert len(ann.choices("5")) == 25
    await ann.send(**{"5": ["Archery"], "2": ["Dodge", "War"]})
    await ann.tap("Virtues")
    await ann.send(Valor=["4"])
    await ann.tap("Gear")
    await ann.send(weapons=["Bow"], armour=["Mail"])
    await ann.tap("Done")
    assert "Peripheral 36/36" in ann.text  # 7 × 3 + 5 + 10
    assert "10 dice" in await club.run(club.ann, "odds", dice="dex+archery+bow")


async def test_a_new_tick_moves_a_trait_and_the_higher_of_two_stands(club):
    ann = await hero(club)
    await ann.tap("More…", "Change ratings", "Abilities")
    await ann.send(**{"5": ["Melee"]})
    assert "Melee 5" in ann.text
    await ann.tap("Abilities")
    await ann.send(**{"3": ["Lore"], "1": ["Lore"]})
    assert "Lore 3" in ann.text
    assert "ticked twice has the higher" in ann.text


async def test_a_file_is_uploaded_in_a_form(club):
    ann = await Phone(club, club.ann).open()
    await ann.tap("From a file")
    await club.refuses(ann.send(file=("a.png", b"x")), because="wrong kind of file")
    await ann.tap("From a file")
    await ann.send(file=("zare.txt", ZARE.encode()))
    assert ann.text.startswith("Zare")


@pytest.mark.parametrize(
    ("option", "hint"),
    [
        ("Dexterity 4 → 5", "16 XP"),
        ("Melee 4 → 5", "8 XP, or 7 if favoured"),
        ("Archery 0 → 1", "3 XP"),
        ("Valor 3 → 4", "9 XP"),
        ("Willpower 5 → 6", "10 XP"),
        ("Essence 2 → 3", "16 XP"),
    ],
)
async def test_a_trait_is_raised_at_the_rulebooks_price_in_one_move(club, option, hint):
    ann = await hero(club)
    await club.run(club.gm, "gm xp", amount=20)
    await ann.tap("Spend XP")
    assert ann.offers[option] == hint
    await ann.tap(option)
    await ann.send()
    assert f"{20 - int(hint.split()[0])} XP to spend" in ann.text
    assert option not in ann.labels
    await club.run(club.gm, "gm undo")
    assert "20 XP to spend" in ann.text
    assert option in ann.labels


async def test_a_specialty_and_a_charm_are_bought_or_else_nothing_is_paid(club):
    ann = await hero(club)
    await club.run(club.gm, "gm xp", amount=12)
    await ann.tap("Spend XP", "Buy a specialty")
    await ann.send(ability=["Melee"], name="swords")
    assert "Swords +2" in await club.run(club.ann, "sheet show")
    await ann.tap("Buy a Charm")
    await club.refuses(ann.send(name="Iron Root", cost="2m"), because="costs 10 XP, and Mel has 9")
    await ann.tap("Buy a Charm")
    await ann.send(name="Iron Root", cost="2m", price="8")
    assert "1 XP to spend" in ann.text


async def test_a_step_with_nothing_to_tick_is_left_out(club):
    ann = await hero(club, ", ".join(f"{name} 7" for name in CLASSIC_ATTRIBUTES))
    await ann.tap("More…", "Change ratings")
    assert "Attributes" not in ann.labels
