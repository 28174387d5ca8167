"""Draws character sheets, their notes, the list of them, and the GM's view of the party."""

from bot.cards.charms.charms import essence_lines, mote_lines
from bot.cards.kit.card import PLAY, Card, Control, Link, Opens
from bot.cards.kit.text import bold, dots, dotted, gauge, plain, small, who
from bot.cards.kit.view import view
from bot.cards.sheets.fighting import boxes, figure_lines, gear_lines, health_level_lines, wounds
from bot.cards.sheets.forms import edit_view
from rules.characters.beings import SKILLS_OF_CASTE
from rules.characters.character import Character
from rules.characters.hardship import SEASICK_PENALTY
from rules.characters.reserves import Reserve
from rules.characters.sheet import Charm, Sheet
from rules.characters.traits import ABILITIES, ATTRIBUTES, EXTRA, OTHERS, TOTALS, VIRTUES, family
from rules.checks.modifiers import ASPECT_BONUS
from rules.core.durations import say_duration
from rules.core.errors import Refusal
from rules.core.text import count, listing, signed
from rules.dice.terms import Role
from rules.sheets import additions
from rules.sheets.storing import as_shown, load_sheet, may_see_notes
from rules.table.finding import in_groups, say_names
from rules.table.game import Game
from rules.table.seat import Seat
from rules.table.table import RuleSet

# The headings that traits are listed under, after the Attributes and any castes.
_IN_DOTS = ("Abilities", "Virtues", "Backgrounds")
_IN_A_LINE = ("Other traits", "Typed whole")  # these aren't all rated in dots


def state_lines(game: Game, character: Character) -> list[str]:
    """Returns the lines for pools, tracks, health and effects: all that play changes."""
    return [
        *_pool_lines(game, character),
        *_health_lines(game, character),
        *_condition_lines(character),
        *essence_lines(game, character),
    ]


def _pool_lines(game: Game, character: Character) -> list[str]:
    """Returns a bar for each pool and track that has a maximum, and then a line for the other counters."""
    willpower = Reserve.WILLPOWER
    lines = [gauge(character.has(willpower), character.maximum(willpower), character.shows(willpower))]
    lines += mote_lines(character)
    counters = []
    if game.table.plays_5df:
        counters.append(character.shows(Reserve.AGENCY))
    for track in character.tracks:
        if track.maximum:
            lines.append(gauge(track.value, track.maximum, plain(track.in_full)))
        else:
            counters.append(plain(track.in_full))
    if counters:
        lines.append(dotted(counters))
    return lines


def _health_lines(game: Game, character: Character) -> list[str]:
    if character.fights.uses_d10s:
        return health_level_lines(character)
    uses_health = game.table.plays(RuleSet.FIGHTS) or game.table.plays(RuleSet.PROWESS)
    health_boxes = boxes(character, on_a_sheet=True) if uses_health or character.health.checked else ""
    health = dotted([health_boxes, *wounds(character)])
    return [health] if health else []


def sheet_lines(game: Game, sheet: Sheet) -> list[str]:
    """Returns a sheet's lines, without any figure that is worked out only for rules that the table doesn't play."""
    character = sheet.character
    lines = [small(_identity_line(game, character)), *state_lines(game, character), ""]
    lines += _trait_lines(character, by_caste=game.table.plays_5df)
    lines.append("")
    if character.ranks:
        lines.append(f"**Ranks**: {plain(', '.join(map(str, character.ranks)))}")
    if game.table.plays(RuleSet.FIGHTS):
        lines += figure_lines(character)
    for aspect in character.aspects:
        line = f"**Aspect**: {plain(aspect.name)}"
        if aspect.exalted:
            line += f" (fits +{ASPECT_BONUS})"
        lines.append(line)
    lines += gear_lines(character)
    for macro in character.macros:
        lines.append(f"{bold(macro.name)} = {plain(additions.describe_macro(macro))}")
    if sheet.charms:
        lines += ["", "**Charms**", *map(_charm, sheet.charms)]
    return lines


def _identity_line(game: Game, character: Character) -> str:
    words = [plain(character.type), character.caste]
    if character.minor and game.table.plays(RuleSet.PROWESS):
        words.append("minor")
    kind = ", ".join(word for word in words if word)
    line = f"{kind}, Essence {character.essence}"
    if character.npc:
        return f"{line} · NPC"
    return f"{line} · played by {who(game, character.owner)}"


def _condition_lines(character: Character) -> list[str]:
    """Returns the lines for healing, hardship and the Virtues used."""
    lines = []
    mending = character.health.mending
    if mending:
        to_go = say_duration(mending.time_left(character.exalt))
        lines.append(small(f"The {mending.severity} heals in {to_go}."))
    for want in character.hardship.wants:
        until_worse = say_duration(want.rate - want.waited)
        lines.append(f"No {want.need}: **+{want.penalty} difficulty**, more in {until_worse}")
    voyage = character.hardship.voyage
    if voyage and voyage.seasick:
        lines.append(f"At sea, and seasick: **+{SEASICK_PENALTY} difficulty**")
    elif voyage:
        lines.append("At sea")
    if character.channelled:
        lines.append(small(f"Channelled this chapter: {plain(listing(character.channelled))}"))
    return lines


def _trait_lines(character: Character, by_caste: bool) -> list[str]:
    """Returns a line for each group of traits that has any."""
    castes = {}  # Another Exalted's groups of Skills, which would only scatter a classic sheet's Abilities
    if by_caste and "Charisma" not in character.traits:
        castes = SKILLS_OF_CASTE.get(character.type, {})
    groups: dict[str, list[str]] = {group: [] for group in ("Attributes", *castes, *_IN_DOTS, *_IN_A_LINE)}
    for name in _listed_traits(character):
        group = _group_of(character, name, castes)
        if group:
            groups[group].append(name)
    lines = []
    for heading, names in groups.items():
        if heading == "Abilities" and any(groups[caste] for caste in castes):
            heading = "Other Abilities"
        if names and heading in _IN_A_LINE:
            lines.append(f"**{heading}**: {', '.join(_trait(character, name) for name in names)}")
        elif names:
            lines.append(f"**{heading}**")
            lines += [f"{dots(character.traits.get(name, 0))} {_trait(character, name)}" for name in names]
    return lines


def _listed_traits(character: Character) -> list[str]:
    """Returns the traits to show, in order. An Ability at 0 is left out, as any that the sheet lacks is 0 too."""
    specialised = {specialty.ability for specialty in character.specialties}
    listed = []
    for name in sorted(character.traits.keys() | specialised, key=_order):
        is_ability = name in ABILITIES and character.role(name) is Role.ABILITY
        is_blank = not character.traits.get(name) and name not in specialised
        if not (is_ability and is_blank):
            listed.append(name)
    return listed


def _order(name: str) -> tuple[int, str]:
    """Returns a sort key: Attributes in their usual order, and then the rest by name."""
    if name in ATTRIBUTES and name not in ABILITIES:
        return ATTRIBUTES.index(name), name
    return len(ATTRIBUTES), name


def _group_of(character: Character, name: str, castes: dict[str, str]) -> str | None:
    """Returns the group or caste that a trait is listed under, or None if it is shown among the pools and figures."""
    if character.is_background(name):
        return "Backgrounds"
    if name in VIRTUES:
        return "Virtues"
    if name in TOTALS:
        return "Typed whole"
    if name in OTHERS:
        if name.endswith(("Soak", "Slots", "Size")):
            return "Other traits"
        return None
    if character.role(name) is Role.ATTRIBUTE:
        return "Attributes"
    for caste, skills in castes.items():
        if family(name) in skills.split():
            return caste
    if family(name) in ABILITIES:
        return "Abilities"
    return "Other traits"


def _trait(character: Character, name: str) -> str:
    """Returns a trait's name, rating and specialties."""
    text = plain(name)
    if name == EXTRA and character.is_extra:
        return text
    if name in character.traits or not character.kinds_of(name):
        text += f" {character.traits.get(name, 0)}"
    for boost in character.boosts(name):
        text += f" {signed(boost.value)}"
    specialties = [plain(str(each)) for each in character.specialties if each.ability == name]
    if specialties:
        text += f" ({', '.join(specialties)})"
    return text


def _charm(charm: Charm) -> str:
    details = [detail for detail in (charm.cost, charm.lasts, charm.effect) if detail]
    if not details:
        return plain(charm.name)
    return plain(f"{charm.name} ({'; '.join(details)})")


def owner_controls(game: Game, character: Character) -> list[Control]:
    controls: list[Control] = [Link("Edit", edit_view.at(character.id), opens=Opens.FORM)]
    if load_sheet(game, character).notes:
        controls.append(Link("Notes", notes_view.at(character.id), opens=Opens.APART))
    return controls


def sheet_card(game: Game, character: Character, share: bool = False) -> Card:
    if character.npc and not game.is_gm:
        raise Refusal("Only the GM can see an NPC's sheet.")
    private = character.npc or not share
    lines = sheet_lines(game, load_sheet(game, as_shown(game, character, private)))
    controls = []
    if may_see_notes(game, character):
        controls = owner_controls(game, character)
    controls.append(PLAY)
    source = sheet_view.at(character.id)
    return Card(plain(character.name), lines, controls, private=private, source=source)


@view("sheet")
def sheet_view(game: Game, id: str) -> Card:
    return sheet_card(game, game.get(Character, id))


@view("notes")
def notes_view(game: Game, id: str) -> Card:
    character = game.get(Character, id)
    if not may_see_notes(game, character):
        raise Refusal("Only a character's player and the GM can read its notes.")
    lines = [plain(line) for line in load_sheet(game, character).notes.splitlines()]
    if not lines:
        lines.append("There are none.")
    return Card(f"Notes: {plain(character.name)}", lines, private=True)


@view("sheets")
def sheets_view(game: Game) -> Card:
    """Lists each player's characters and, for the GM, the NPCs."""
    characters = game.characters_seen_by(game.me)
    lines = []
    for seat in game.all(Seat):
        names = []
        for character in characters:
            if character.owner == seat.id and not character.npc:
                current = " (current)" if character.id == seat.character else ""
                names.append(plain(character.name) + current)
        if names:
            lines.append(f"{bold(seat.name)}: {listing(names)}")
    npcs = [character for character in characters if character.npc]
    if npcs:
        lines += ["", "**NPCs**", *(_group_line(group) for group in in_groups(npcs))]
    if not lines:
        lines.append("Nobody has a character yet. Make one from `/play`.")
    return Card("Characters", lines, private=True)


def _group_line(group: list[Character]) -> str:
    line = plain(say_names(group))
    fallen = sum(each.taken_out for each in group)
    if fallen == len(group):
        return f"{line} · {group[0].fights.fallen}"
    if fallen:
        return f"{line} · {fallen} {group[0].fights.fallen}"
    return line


@view("party")
def party_view(game: Game) -> Card:
    game.require_gm()
    lines = []
    for seat in game.seats:
        if seat.gm:
            continue
        own = [each for each in game.all(Character) if each.decider == seat.id]
        own.sort(key=lambda each: each.id != seat.character)
        if not own:
            lines += [dotted([bold(seat.name), "no character", *_about(game, seat)]), ""]
        for character in own:
            lines.append(dotted([bold(character.name), plain(seat.name), *_about(game, seat)]))
            lines += [*state_lines(game, character), ""]
    return Card("The party", lines or ["No player has joined yet."], private=True)


def _about(game: Game, seat: Seat) -> list[str]:
    notes = []
    if game.table.plays(RuleSet.BIDDING):
        notes.append(count(seat.points, "Action point"))
    if not seat.here:
        notes.append("away")
    return notes
