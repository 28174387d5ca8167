"""What a sheet shows of a fight: health and wounds, defences and soak, and weapons and armour."""

from contextlib import suppress
from itertools import groupby

from bot.cards.kit.text import bold, dotted, gauge, plain, small
from rules.calls.mental_defences import mental_dvs
from rules.characters.character import Character
from rules.characters.equipment import Range, Weapon
from rules.characters.health import LADDER, Wound
from rules.characters.levels import Harm
from rules.characters.wielding import as_used, skill_for, specialty_for
from rules.core.durations import say_duration
from rules.core.errors import Refusal
from rules.core.text import count
from rules.dice.terms import add_up
from rules.fights.d10 import figures
from rules.fights.d10.editions import EDITIONS
from rules.fights.defences import Defence, Way
from rules.fights.fudge.defence import defences, mobility
from rules.fights.initiative import has_initiative, initiative_terms
from rules.sheets.format.fighting import describe_armour
from rules.sheets.format.weapons import describe_as_wielded

MARKS = {Harm.BASHING: "🟨", Harm.LETHAL: "🟥", Harm.AGGRAVATED: "🟪", None: "⬜"}
MOST_BOXES_DRAWN = 12  # more would wrap on a phone


def boxes(character: Character, on_a_sheet: bool = False) -> str:
    """Returns the Health left, or only what is lost where the total is unknown or hidden."""
    total_is_hidden = character.npc and not on_a_sheet  # it would give away the NPC's Stamina, or its levels
    if character.fights.uses_d10s:
        return str(character.health.marks) if total_is_hidden else _levels_at_a_glance(character)
    lost = character.health.checked
    total_is_known = "Stamina" in character.traits or "Health" in character.traits or character.has_totals
    if total_is_known and not total_is_hidden:
        free, total = character.boxes_free, character.frame().boxes
        label = f"Health {free}/{total}"
        if total > MOST_BOXES_DRAWN:
            return gauge(free, total, label)
        drawn = MARKS[Harm.LETHAL] * (total - free) + MARKS[None] * free
        return f"{drawn} {label}" if on_a_sheet else drawn
    if lost:
        return f"{count(lost, 'box', 'boxes')} lost"
    return ""


def _marked_levels(character: Character) -> list[tuple[str, str]]:
    """Returns each health level's name, and its box."""
    names = [*(f"−{penalty}" for penalty in character.levels), "Incap"]
    harms: list[Harm | None] = [*character.health.marks.in_order, *[None] * len(names)]
    return [(name, MARKS[harm]) for name, harm in zip(names, harms, strict=False)]


def _levels_at_a_glance(character: Character) -> str:
    if not character.health.marks.total:
        return ""
    track = "".join(box for _, box in _marked_levels(character))
    if not character.wound_penalty:
        return track
    return f"{track} −{character.wound_penalty}"


def health_level_lines(character: Character) -> list[str]:
    """Draws the health track as boxes, and says what is marked on it."""
    runs = groupby(_marked_levels(character), key=lambda level: level[0])
    lines = [" ".join(f"{name}\N{NO-BREAK SPACE}{''.join(box for _, box in run)}" for name, run in runs)]
    marks = character.health.marks
    if not marks.total:
        return lines
    plight = "Incapacitated" if character.taken_out else f"wound penalty −{character.wound_penalty}"
    to_go = say_duration(marks.time_left(character.levels, character.exalt))
    return [*lines, f"{marks}: **{plight}**.", small(f"A level heals in {to_go}.")]


def wounds(character: Character, named: bool = True) -> list[str]:
    """Returns the character's wounds, worst first."""
    worst_first = sorted(character.health.wounds, key=lambda wound: -LADDER.index(wound.severity))
    return [wound_text(wound, named) for wound in worst_first]


def wound_text(wound: Wound, named: bool) -> str:
    if named and wound.name:
        return f"{wound.severity} ({plain(wound.name)})"
    return wound.severity


def gear_lines(character: Character) -> list[str]:
    lines = [_weapon_line(character, weapon) for weapon in character.weapons]
    if character.armour:
        lines.append(f"{bold(character.armour.name)}: {describe_armour(character.armour)}")
    return lines


def _weapon_line(character: Character, weapon: Weapon) -> str:
    skill = skill_for(character, weapon)
    line = f"{bold(weapon.name)}: {plain(describe_as_wielded(character, weapon))}"
    if weapon.specialty and not specialty_for(character, weapon):
        line += f", which isn't a specialty of {skill} on this sheet"
    if weapon.for_d10s != character.fights.uses_d10s:
        here = as_used(character, weapon)
        line += f". Here that is accuracy {here.accuracy:+}, damage {here.damage}"
        if character.fights.uses_d10s and weapon.range is Range.CLOSE:
            line += f", defence {here.defence:+}"
    return line


def figure_lines(character: Character) -> list[str]:
    """Returns whichever figures for a fight the sheet has the Attributes for."""
    found = []
    with suppress(Refusal):
        found += _best_defences(character)
    with suppress(Refusal):
        if character.fights.uses_d10s:
            found += _protection(character)
        else:
            found.append(f"Mobility {mobility(character)}")
    if has_initiative(character):
        name = "Join Battle" if character.fights.counts_ticks else "Initiative"
        found.append(f"{name} {add_up(initiative_terms(character))}")
    found += [f"{name} {dv.total}" for name, dv in mental_dvs(character).items()]
    if not found:
        return []
    return [f"**In a fight**: {dotted(found)}"]


def _best_defences(character: Character) -> list[str]:
    unit = ""
    totals: dict[Defence, int]
    if not character.fights.uses_d10s:
        totals = {defence: add_up(terms) for defence, terms in defences(character).items() if terms}
    elif EDITIONS[character.fights].rolls_defences:
        unit = " pool"
        totals = {
            defence: max(0, add_up(basis.traits + basis.gear) - character.wound_penalty)
            for defence, basis in figures.defences(character).items()
        }
    else:
        unit = " DV"
        totals = {
            defence: figures.defence_value(character, defence).total
            for defence in figures.defences(character)
        }
    best: dict[str, int] = {}
    for defence, total in totals.items():
        name = defence.occasion.capitalize() or str(defence)
        best[name] = max(total, best.get(name, total))
    shown = [f"{name}{unit} {total}" for name, total in best.items()]
    parries = [defence for defence in totals if defence.is_parry]
    if character.fights.uses_d10s and parries and max(parries, key=totals.__getitem__).way is Way.BARE_PARRY:
        shown[list(best).index("Parry")] += " (bare-handed)"
    return shown


def _protection(character: Character) -> list[str]:
    soaks = [f"{add_up(figures.soak(character, harm))}{harm[0].upper()}" for harm in Harm]
    found = [f"Soak {'/'.join(soaks)}"]
    if figures.hardness(character):
        found.append(f"Hardness {figures.hardness(character)}")
    return found
