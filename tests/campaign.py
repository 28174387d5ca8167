"""A game in mid-flow. `play_a_campaign` makes every kind of record in format 1, and `add_to_it` those of format 2."""

from tests.d10s import MEL, MINION, faces

FLAT = (0, 0, 0, 0, 0)
ZARE = """Name: Zare
Type: Solar
Perception 3, Intelligence 3, Stamina 3, Awareness 2, Medicine 3, Essence 2
Sneaking Great
XP 12
Aspect: Proud
Charm: Brass Skin (5m 1wp; scene; +3 soak)

She owes the harbour master a favour that she tells nobody about.
"""


async def play_a_campaign(club):
    gm, ann, bo, cy = club.gm, club.ann, club.bo, club.cy
    body = (
        "Str 3, Dex 4, Sta 2, Wits 3, Int 2, Per 3, Melee 3 (Swords), Athletics 2, Lore 3, Valor 3,"
        " Weapon: Sword (+1, 4L)"
    )
    await club.run(gm, "table settings", story_bank=True, timer="2 days")
    await club.run(ann, "sheet create", name="Mel", type="Solar", traits=f"{body}, Aspect: Bold")
    await club.run(bo, "sheet create", name="Frédéric", traits=body)
    await club.run(gm, "gm npc", name="Guard", traits=body, count=2)
    await club.run(ann, "sheet macro", name="cut", pool="dex+melee+swords")
    await club.run(gm, "gm wound", character="Frédéric", severity="Serious", name="A cracked rib")
    await club.run(bo, "prowess deprive", need="food")
    await club.run(gm, "gm time", duration="2 days")
    await club.run(bo, "prowess fall", yards=20.5)
    await club.run(ann, "roll", dice="cut", note="In the dark", secret=True)
    await club.run(cy, "bank buy", subject="The wood", trait="Spooky", rating=1)
    await club.run(ann, "dramatic start", goal="Map the ruin", rank=2)
    await club.run(ann, "dramatic interval", attribute="per", ability="lore")

    club.dice.load(1, 0, 0, 0, 0, *FLAT)
    await club.run(gm, "fight start", characters="Guard 1, Mel")
    club.dice.load(1, 1, 1, 1, 1)
    await club.run(gm, "fight attack", target="Mel")

    await club.run(cy, "rank contest", rank="Good", opponent=bo)
    await club.run(cy, "rank test", rank="Fair", against="Good")
    await club.run(ann, "stunt", pool="cut", difficulty=2)
    await club.run(bo, "prowess breath")
    await club.run(bo, "prowess dodge", full=True)
    await club.run(gm, "check", pool="dex+athletics", character="Guard 2")

    await club.run(ann, "bid scene", idea="The roof gives way")
    for member, emoji in (bo, "❌"), (cy, "🤷"), (gm, "🤷"), (ann, "🔼"):
        await club.react(member, emoji)


async def add_to_it(club):
    gm, ann, bo, cy = club.gm, club.ann, club.bo, club.cy
    await club.run(cy, "sheet import", file=("zare.txt", ZARE.encode()))
    await club.run(cy, "charm use", name="Brass Skin")
    await club.run(gm, "gm effect", characters="Zare", name="Poisoned", effect="-1", lasts="3 days")
    await club.run(cy, "dramatic start", goal="Brew an antidote", rank=1, deadline="3 weeks")
    await club.run(cy, "dramatic start", goal="Find the poisoner")
    await club.run(gm, "fight aspect", text="Thick smoke")
    await club.run(gm, "gm compel", character="Zare", aspect="Proud")
    await club.run(gm, "gm call", pool="per+awareness the footsteps", difficulty=1, characters="Zare")
    await club.run(ann, "bid limit", points=3)
    await club.run(bo, "roll", dice="ex10 r1; 4d6 k3", note="Two at once")


async def fight_with_d10s(club, at):
    """A second table, for what format 3 adds: a 2e attack that waits for its answer, and a roll half built."""
    gm, ann = club.gm, club.ann
    await club.sit_down(at)
    await club.run(gm, "table settings", at, fights="2e")
    traits = f"{MEL}, Armour: Lamellar (4L/5B, mobility -1), Track: Prayers 2/3 (each rest)"
    await club.run(ann, "sheet create", at, name="Mel", type="Solar", traits=traits)
    await club.run(ann, "charm set", at, name="Keen Edge", cost="1m per die", effect="+1, and it hums")
    await club.run(gm, "gm npc", at, name="Thug", traits=MINION)
    await club.run(gm, "gm wound", at, character="Mel", damage=2)
    await club.run(ann, "dramatic start", at, goal="Fletch", rank=1, abilities="Archery")
    club.dice.load(*faces(0, 2), *faces(2, 2))
    await club.run(gm, "fight start", at, characters="Mel, Thug")
    await club.run(gm, "fight next", at)
    club.dice.load(*faces(6, 6))
    await club.run(gm, "fight attack", at, target="Mel")
    await club.run(ann, "play", at)
    for label in "Roll or stunt", "Dexterity", "Archery", "Keen Edge":
        await club.press(ann, label, at=at)


async def play_on(club, at=None):
    """From where `play_a_campaign` stops, by commands alone."""

    async def run(member, command, **options):
        answer = await club.run(member, command, at, **options)
        assert "went wrong" not in answer
        return answer

    assert "Ann: 4 Action points (and 1 held in play) · Mel" in await run(club.cy, "table show")
    assert "The twist happens" in await run(club.bo, "bid pass")
    assert "hit by 6: 10 lethal, Critical" in (await run(club.ann, "fight next")).replace("Hit", "hit")
    assert "7/15" in await run(club.ann, "dramatic interval", attribute="dex", ability="lore")
    assert "Frédéric heals a Serious. A cracked rib" in await run(club.gm, "gm time", duration="5 days")
    assert "No food: +1 difficulty" in await run(club.bo, "sheet show")
    assert "8 dice" in await run(club.ann, "roll", dice="cut")
    assert "The wood: Spooky 1" in await run(club.cy, "bank show")
