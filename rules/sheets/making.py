"""Making a character by choosing: ready-made starting points, and ratings ticked on forms. They are our own."""

from dataclasses import dataclass

from rules.characters.beings import SKILLS_OF_CASTE, ExaltType
from rules.characters.character import Character
from rules.characters.fight_kind import FightKind
from rules.characters.reserves import Track
from rules.core.records import Report
from rules.sheets import readying, sheet_moves
from rules.sheets.format.text import read_typed
from rules.sheets.reading import Reading
from rules.sheets.trait_names import ANOTHER_EXALTEDS_ATTRIBUTES, CLASSIC_ATTRIBUTES
from rules.table.game import Game

USUAL_ATTRIBUTE = 2
USUAL_VIRTUE = 2
CLASSIC_VIRTUES = ("Compassion", "Conviction", "Temperance", "Valor")
_IN_PLACE_OF_LIMIT: dict[str, str] = {
    ExaltType.ABYSSAL: "Resonance",
    ExaltType.INFERNAL: "Torment",
    ExaltType.SIDEREAL: "Paradox",
    ExaltType.ALCHEMICAL: "Clarity",
}
_IN_BOTH_EDITIONS = """Archery, Athletics, Awareness, Bureaucracy, Craft, Dodge, Investigation, Larceny, Linguistics,
    Lore, Martial Arts, Medicine, Melee, Occult, Performance, Presence, Resistance, Ride, Sail, Socialize, Stealth,
    Survival, Thrown"""

# Each has its ratings and gear, and then the Charms that an Exalt has too.
HEROES = {
    "Swordfighter": (
        """Str 4, Dex 4, Sta 3, Charisma 3, Manipulation 2, Appearance 2, Perception 2, Intelligence 2, Wits 3
        Melee 5 (Swords), Athletics 3, Dodge 3, Awareness 3, Resistance 3, Presence 2, Ride 2, Survival 1, Lore 1
        Compassion 2, Conviction 2, Temperance 1, Valor 4, Aspect: First into the breach
        Weapon: Sword (+2, 4L, speed 5, defence +1), Armour: Mail (5L/6B, mobility -1)""",
        """Charm: Edge of Morning (3m; +3 on Melee), Charm: Splitting Stroke (2m; +3 damage)
        Charm: Bronze Hide (4m; scene; +3 soak)""",
    ),
    "Archer": (
        """Str 3, Dex 5, Sta 2, Charisma 2, Manipulation 2, Appearance 2, Perception 4, Intelligence 2, Wits 3
        Archery 5 (Long shots), Awareness 4, Survival 3, Athletics 3, Dodge 3, Stealth 2, Melee 1, Craft 1, Ride 1
        Compassion 2, Conviction 3, Temperance 2, Valor 2, Aspect: Patient as winter
        Weapon: Bow (+1, 3L, speed 6, long range), Armour: Leathers (2L/3B)""",
        """Charm: Thread the Needle (3m; +3 on Archery), Charm: Not Where I Was (3m; +2 defence)
        Charm: Kestrel Eyes (4m; scene; +2 on Awareness)""",
    ),
    "Brawler": (
        """Str 5, Dex 3, Sta 4, Charisma 3, Manipulation 1, Appearance 2, Perception 2, Intelligence 2, Wits 3
        Martial Arts 5, Resistance 4, Athletics 4, Dodge 2, Awareness 2, Presence 3, Sail 2, Survival 1
        Compassion 3, Conviction 2, Temperance 1, Valor 3, Aspect: Gets up again
        Weapon: Iron gloves (+2, 4B, speed 5, defence +2, Martial Arts), Armour: Padded coat (2L/3B)""",
        """Charm: Millstone Fist (2m; +3 damage), Charm: Shoulder the Gate (3m; +3 on Athletics)
        Charm: Oak Under Axes (4m; scene; +3 soak)""",
    ),
    "Scholar": (
        """Str 2, Dex 3, Sta 2, Charisma 2, Manipulation 3, Appearance 2, Perception 4, Intelligence 5, Wits 3
        Lore 5, Occult 4, Medicine 3, Investigation 3, Craft 3, Awareness 2, Dodge 2, Melee 2, Athletics 1
        Compassion 2, Conviction 3, Temperance 3, Valor 1, Aspect: Has read about this
        Weapon: Staff (+2, 5B, speed 6, defence +2)""",
        """Charm: Open the Inner Library (3m; +3 on Lore), Charm: Knit the Wound (5m 1wp; heal 1)
        Charm: Circle of Chalk (4m; scene; +2 defence)""",
    ),
    "Envoy": (
        """Str 2, Dex 3, Sta 2, Charisma 5, Manipulation 4, Appearance 3, Perception 3, Intelligence 2, Wits 3
        Presence 4, Socialize 4, Performance 3, Bureaucracy 3, Linguistics 2, Awareness 2, Melee 3, Dodge 2
        Athletics 1, Compassion 3, Conviction 3, Temperance 2, Valor 1, Aspect: A friend in every port
        Weapon: Sabre (+2, 3L, speed 4, defence +1)""",
        """Charm: Honeyed Word (3m; +3 on Presence), Charm: Who Would Strike Me (3m; +2 defence)
        Charm: Read the Room (4m; scene; +2 on Socialize)""",
    ),
    "Thief": (
        """Str 2, Dex 5, Sta 2, Charisma 2, Manipulation 3, Appearance 2, Perception 3, Intelligence 2, Wits 4
        Larceny 5 (Locks), Stealth 4, Athletics 3, Dodge 4, Awareness 3, Melee 3, Investigation 2
        Compassion 2, Conviction 2, Temperance 2, Valor 3, Aspect: Never uses the door
        Weapon: Knife (+2, 2L, speed 5, defence +0), Armour: Leathers (2L/3B)""",
        """Charm: Locks Remember Me (3m; +2 successes on Larceny), Charm: Between the Ribs (2m; +3 damage)
        Charm: Wear the Dusk (4m; scene; +2 on Stealth)""",
    ),
}
FOES = {
    "Thug, who falls quickly": """Str 2, Dex 2, Sta 2, Perception 2, Wits 2, Melee 2, Dodge 1, Athletics 1, Awareness 1
        Extra, Weapon: Club (+1, 4B, speed 5, defence +0)""",
    "Soldier": """Str 3, Dex 3, Sta 3, Perception 2, Wits 2, Melee 3, Dodge 2, Athletics 2, Awareness 2
        Weapon: Spear (+1, 4L, speed 5, defence +1), Armour: Mail (5L/6B, mobility -1)""",
    "Beast": """Str 5, Dex 3, Sta 4, Perception 3, Wits 3, Martial Arts 3, Dodge 2, Athletics 3, Awareness 3
        Weapon: Claws (+1, 4L, speed 5, defence +0, Martial Arts), Armour: Hide (2L/3B)""",
    "Exalted champion": """Type: Dragon-Blooded, Essence 3, Willpower 6, Valor 3, Conviction 3
        Str 4, Dex 4, Sta 4, Perception 3, Wits 3, Melee 5, Dodge 3, Athletics 3, Awareness 3
        Weapon: Great blade (+3, 6L, speed 5, defence +2), Armour: Plate (7L/9B)
        Charm: Cinder Stroke (2m; +3 damage), Charm: Wall of Sparks (3m; +2 defence)""",
}


@dataclass(frozen=True)
class Shaped(Report):
    """A character whose ratings are being chosen."""

    character: Character
    steps_done: int = 0
    ticked_twice: bool = False


def ready_made(game: Game, name: str, hero: str, exalt: str) -> None:
    ratings, charms = HEROES[hero]
    lines = [ratings, "Essence 1, Willpower 5"]
    if exalt != ExaltType.MORTAL:
        lines = [ratings, "Essence 2, Willpower 6", charms]
    _create(game, read_typed("\n".join(lines)).with_options(name, exalt))


def _create(game: Game, reading: Reading) -> Character:
    """Creates a character, and gives an Exalt their kind's track of ten boxes."""
    character = sheet_moves.create(game, reading).character
    if not character.exalt:
        return character
    track = Track(_IN_PLACE_OF_LIMIT.get(character.type, "Limit"), 0, 10)
    return game.put(character.with_track(track))


def begin(game: Game, name: str, exalt: str, essence: int, willpower: int) -> Shaped:
    """Makes a character who is ordinary in everything, and so can fight before any rating is chosen."""
    settings = game.table.settings
    chose_5df = settings.fights_chosen and game.table.plays_5df
    traits = dict.fromkeys(ANOTHER_EXALTEDS_ATTRIBUTES if chose_5df else CLASSIC_ATTRIBUTES, USUAL_ATTRIBUTE)
    traits |= dict.fromkeys(CLASSIC_VIRTUES, USUAL_VIRTUE)
    traits |= {"Essence": essence, "Willpower": willpower}
    reading = Reading(strict=True, traits=traits).with_options(name, exalt)
    return Shaped(_create(game, reading))


def usual_attributes(character: Character) -> tuple[str, ...]:
    """Returns the Attributes of whichever game the sheet comes nearer to."""
    games = CLASSIC_ATTRIBUTES, ANOTHER_EXALTEDS_ATTRIBUTES
    return max(games, key=lambda names: len(character.traits.keys() & names))


def usual_abilities(character: Character) -> list[str]:
    """Returns the 25 Abilities of the game that the sheet is for."""
    if usual_attributes(character) is ANOTHER_EXALTEDS_ATTRIBUTES:
        return sorted(" ".join(SKILLS_OF_CASTE[ExaltType.SOLAR].values()).split())
    others = ["Brawl", "Endurance"] if character.fights is FightKind.FIRST else ["Integrity", "War"]
    return sorted([*map(str.strip, _IN_BOTH_EDITIONS.split(",")), *others])


def rate(game: Game, id: str, ticked: dict[str, list[int]], step: int) -> Shaped:
    """Gives each trait the rating that it is ticked at. A new tick outranks one left on, and the higher of two wins."""
    character = game.require_control(game.get(Character, id))
    changes = {}
    twice = False
    for trait, ratings in ticked.items():
        new = [each for each in ratings if each != character.traits.get(trait, 0)]
        if new:
            changes[trait] = max(new)
        if len(new) > 1:
            twice = True
    if changes:
        character = sheet_moves.change_sheet(game, character, Reading(strict=True, traits=changes)).character
    return Shaped(character, step, twice)


def arm(game: Game, id: str, kit: list[tuple[str, str]], step: int) -> Shaped:
    """Gives a character ready-made gear. Each piece is a name, and one of the sizes."""
    for name, size in kit:
        readying.size_gear(game, id, name, size)
    return Shaped(game.require_control(game.get(Character, id)), step)
