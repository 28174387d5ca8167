"""Character sheets."""

from dataclasses import replace

from bot.cards.card import Card, Field, Form, Source
from bot.cards.text import bold, plain, who
from rules.errors import Refusal
from rules.game import Game
from rules.sheets import moves
from rules.sheets.character import Character, Reserve
from rules.sheets.moves import Written
from rules.sheets.traits import ATTRIBUTES, KNOWN, OTHERS, VIRTUES, ExaltType, Role
from rules.table import Seat
from rules.text import listing, nearest

UNREAD_SHOWN = 60  # a long page of prose would otherwise bury the sheet


def _trait(character: Character, name: str) -> str:
    specialties = [plain(each.name) for each in character.specialties if each.ability == name]
    return f"{plain(name)} {character.traits.get(name, 0)}" + (
        f" ({', '.join(specialties)})" if specialties else ""
    )


def _groups(character: Character) -> dict[str, list[str]]:
    names = [name for name in character.traits if name not in OTHERS]
    abilities = sorted(name for name in names if character.role(name) is Role.ABILITY)
    return {
        "Attributes": [name for name in ATTRIBUTES if name in names and name not in abilities],
        "Abilities": [name for name in abilities if name in KNOWN or name.startswith("Craft (")],
        "Virtues": [name for name in names if name in VIRTUES],
        "Other traits": [name for name in abilities if name not in KNOWN and not name.startswith("Craft (")],
    }


def sheet_card(game: Game, character: Character) -> Card:
    if character.npc and not game.is_gm:
        raise Refusal("Only the GM can see an NPC's sheet.")
    pools = [
        character.shows(reserve)
        for reserve in Reserve
        if character.maximum(reserve) or reserve is Reserve.WILLPOWER
    ]
    lines = [
        f"{character.type}, Essence {character.essence} · "
        + ("NPC" if character.npc else f"played by {who(game, character.owner)}"),
        " · ".join(pools),
    ]
    for heading, names in _groups(character).items():
        if names:
            lines.append(f"**{heading}**: {', '.join(_trait(character, name) for name in names)}")
    return Card(plain(character.name), lines, private=character.npc, source=Source("sheet", character.id))


def sheet_view(game: Game, id: str) -> Card:
    return sheet_card(game, game.get(Character, id))


def written_cards(game: Game, written: Written) -> list[Card]:
    """The sheet for all to see, and then, for its writer, whatever didn't read as expected."""
    unread = written.reading.unread
    lines = [f"> {plain(line[:100])}{'…' * (len(line) > 100)}" for line in unread[:UNREAD_SHOWN]]
    lines += [f"…and {len(unread) - UNREAD_SHOWN} more lines."] * (len(unread) > UNREAD_SHOWN)
    lines = ["**Not read**, and so not on the sheet:", *lines, ""] if lines else []
    for name in moves.home_made(written.reading):
        if hint := nearest(name, KNOWN, cutoff=0.8):
            lines.append(f"{bold(name)} is kept as a home-made trait.{hint} `/sheet set` can remove it.")
    return [sheet_card(game, written.character), *[Card("", lines, private=True)] * bool(lines)]


def sheets_view(game: Game, _: str = "") -> Card:
    gm = game.me.gm
    lines = []
    for seat in game.all(Seat):
        theirs = [each for each in game.all(Character) if each.owner == seat.id and not each.npc]
        names = [plain(each.name) + " (current)" * (each.id == seat.character) for each in theirs]
        lines += [f"{bold(seat.name)}: {listing(names)}"] * bool(names)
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
