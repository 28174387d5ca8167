"""Character sheets."""

from collections import Counter
from dataclasses import replace

from bot.cards.card import Card, Field, Form, Source
from bot.cards.checks import pools_line
from bot.cards.fights import boxes, wounds
from bot.cards.text import bold, plain, who
from rules.another.defence import DODGE, defences, initiative_terms, mobility
from rules.another.gear import CASTES
from rules.durations import say_duration
from rules.errors import Refusal
from rules.game import Game
from rules.sheets import kit, moves
from rules.sheets.character import Character
from rules.sheets.moves import Written
from rules.sheets.traits import ATTRIBUTES, KNOWN, OTHERS, POOLS, VIRTUES, ExaltType, Role, add_up
from rules.table import Seat
from rules.text import listing, nearest, when

CLASSIC_SKILLS = {"Archery": "Missile", "Thrown": "Missile", "Martial Arts": "Brawl", "Dodge": "Athletics"}
UNREAD_SHOWN = 60  # a long page of prose would otherwise bury the sheet


def _trait(character: Character, name: str) -> str:
    taken = Counter(each.name for each in character.specialties if each.ability == name)
    specialties = [plain(each) if times == 1 else f"{plain(each)} +{times}" for each, times in taken.items()]
    return f"{plain(name)} {character.traits.get(name, 0)}" + (
        f" ({', '.join(specialties)})" if specialties else ""
    )


def _groups(character: Character) -> dict[str, list[str]]:
    names = [name for name in character.traits if name not in OTHERS]
    abilities = sorted(name for name in names if character.role(name) is Role.ABILITY)
    castes = {
        caste: [name for name in abilities if name.partition(" (")[0] in skills.split()]
        for caste, skills in CASTES.get(character.type, {}).items()
    }
    rest = [name for name in abilities if not any(name in skills for skills in castes.values())]
    return {
        "Attributes": [name for name in ATTRIBUTES if name in names and name not in abilities],
        **castes,
        "Other Abilities" if any(castes.values()) else "Abilities": [
            name for name in rest if name.partition(" (")[0] in KNOWN
        ],
        "Virtues": [name for name in names if name in VIRTUES],
        "Other traits": [name for name in rest if name.partition(" (")[0] not in KNOWN]
        + [name for name in character.traits if name.endswith(("Soak", "Slots")) and name in OTHERS],
    }


def _derived(character: Character) -> list[str]:
    """Whatever the sheet has the Attributes for."""
    figures = []
    if "Dexterity" in character.traits:
        best = {name: add_up(terms) for name, terms in defences(character).items()}
        parry = max(total for name, total in best.items() if name.startswith("Parry"))
        figures += [f"Dodge {best[DODGE]}", f"Parry {parry}", f"Mobility {mobility(character)}"]
    if "Wits" in character.traits:
        figures.append(f"Initiative {add_up(initiative_terms(character))}")
    return [" · ".join(figures)] if figures else []


def _condition(character: Character) -> list[str]:
    hardship = character.hardship
    lines = [" · ".join(filter(None, [boxes(character, gm_view=True), *wounds(character)]))]
    if mending := character.health.mending:
        lines.append(f"The {mending.severity} heals in {say_duration(mending.time_left(character.exalt))}.")
    for want in hardship.wants:
        lines.append(
            f"No {want.need}: **+{want.penalty} difficulty**, more in {say_duration(want.rate - want.waited)}"
        )
    if hardship.voyage:
        lines.append("At sea, and seasick: **+1 difficulty**" if hardship.voyage.seasick else "At sea")
    if character.channelled:
        lines.append(f"Channelled this chapter: {plain(listing(character.channelled))}")
    return list(filter(None, lines))


def sheet_card(game: Game, character: Character) -> Card:
    if character.npc and not game.is_gm:
        raise Refusal("Only the GM can see an NPC's sheet.")
    kind = f"{character.type}{', minor' if character.minor else ''}, Essence {character.essence}"
    player = "NPC" if character.npc else f"played by {who(game, character.owner)}"
    lines = [f"{kind} · {player}", pools_line(character), *_condition(character), *_derived(character), ""]
    for heading, names in _groups(character).items():
        if names:
            lines.append(f"**{heading}**: {', '.join(_trait(character, name) for name in names)}")
    lines += [
        f"**Aspect**: {plain(each.name)}" + (" (fits +3)" if each.exalted else "")
        for each in character.aspects
    ]
    lines += [f"{bold(each.name)}: {plain(kit.describe_weapon(each))}" for each in character.weapons]
    lines += [f"{bold(each.name)} = {plain(kit.describe_macro(each))}" for each in character.macros]
    return Card(plain(character.name), lines, private=character.npc, source=Source("sheet", character.id))


def sheet_view(game: Game, id: str) -> Card:
    return sheet_card(game, game.get(Character, id))


def written_cards(game: Game, written: Written) -> list[Card]:
    """The sheet for all to see, and then, for its writer, whatever didn't read as expected."""
    unread = written.reading.unread
    lines = [f"> {plain(line[:100])}{'…' * (len(line) > 100)}" for line in unread[:UNREAD_SHOWN]]
    if len(unread) > UNREAD_SHOWN:
        lines.append(f"…and {len(unread) - UNREAD_SHOWN} more lines.")
    lines = ["**Not read**, and so not on the sheet:", *lines, ""] if lines else []
    if written.twins:
        lines.append(f"Made with the same sheet: {plain(listing(written.twins))}.")
    for classic, used in CLASSIC_SKILLS.items():
        if classic in written.reading.traits and used not in written.character.traits:
            lines.append(f"Fights use {used}, not {classic}, and this sheet's is 0. `/sheet set` can add it.")
    for name in (name for name in written.reading.traits if name not in KNOWN + POOLS):
        if hint := nearest(name, KNOWN, cutoff=0.8):
            lines.append(f"{bold(name)} is kept as a home-made trait.{hint} `/sheet set` can remove it.")
    sheet = sheet_card(game, written.character)
    if written.now_played:
        sheet = replace(sheet, footer=f"This is now {game.me.name}'s current character.")
    return [sheet, *when(lines, Card("", lines, private=True))]


def sheets_view(game: Game, _: str = "") -> Card:
    gm = game.me.gm
    lines = []
    for seat in game.all(Seat):
        theirs = [each for each in game.all(Character) if each.owner == seat.id and not each.npc]
        names = [plain(each.name) + (" (current)" if each.id == seat.character else "") for each in theirs]
        if names:
            lines.append(f"{bold(seat.name)}: {listing(names)}")
    if gm and (npcs := [plain(each.name) for each in game.all(Character) if each.npc]):
        lines.append(f"**NPCs**: {listing(npcs)}")
    lines = lines or ["Nobody has a character yet. Make one with `/sheet create`."]
    return Card("Characters", lines, private=True, source=Source("sheets"))


def new_sheet_form(name: str = "", exalt: str = "") -> Form:
    fields = [
        Field("name", "Name", name),
        Field("type", "Exalt type (blank for a mortal)", exalt, required=False),
        Field("traits", "Traits, such as Dexterity 4, Melee 3", required=False, long=True),
    ]
    return Form(
        "New character",
        fields,
        lambda game, said: moves.create(game, said.get("name"), said.get("traits", ""), said.get("type")),
    )


def form_for(game: Game, name: str, exalt: str | None) -> Form:
    game.require_seat()
    return new_sheet_form(moves.free_name(game, name), ExaltType.read(exalt) if exalt else "")


def new_sheet_view(game: Game, _: str = "") -> Card:
    return Card("", [], [new_sheet_form()], source=Source("new-sheet"))


def show_sheet(game: Game, who: str | None, share: bool) -> Card:
    card = sheet_card(game, game.find_character(who))
    return replace(card, private=card.private or not share)
