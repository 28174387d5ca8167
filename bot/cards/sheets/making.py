"""The private cards on which somebody switches character, or makes one by tapping."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.cards.kit.card import (
    MY_CHARACTER,
    PLAY,
    UPLOADED,
    Button,
    Card,
    Control,
    Field,
    Form,
    Link,
    Move,
    Opens,
    does,
    menu_of,
)
from bot.cards.kit.text import bold, plain
from bot.cards.kit.view import Kept, view
from bot.cards.sheets.forms import MOST_BOXES, edit_view
from bot.cards.sheets.sheets import sheet_lines
from rules.characters.beings import ExaltType
from rules.characters.character import Character, by_name
from rules.characters.traits import VIRTUES
from rules.charms.writing import CharmChanges
from rules.sheets import character_moves, making, sheet_moves
from rules.sheets.making import HEROES, USUAL_ATTRIBUTE
from rules.sheets.reader.uploads import read_upload
from rules.sheets.sheet_moves import ImportOptions
from rules.sheets.storing import as_shown, load_sheet
from rules.table.game import Game

Reader = Callable[[dict[str, str]], Move]

DOTS = (5, 4, 3, 2, 1)
REPLACE = "Replace it, and keep whatever the file lacks"
WEAPONS = {
    "Knife": "light",
    "Sword": "medium",
    "Spear": "medium",
    "Great axe": "heavy",
    "Staff": "medium",
    "Bow": "medium",
    "Throwing knives": "light",
    "Artifact blade": "artifact",
}
ARMOUR = {"Leathers": "light", "Mail": "medium", "Plate": "heavy", "Artifact armour": "artifact"}
_NAME = Field("name", "Their name")
_TYPE = Field("type", "What they are", ExaltType.SOLAR, choices=list(ExaltType))
CHARM_FIELDS = (
    Field("name", "Its name"),
    Field("cost", "Its cost", example="3m, 5m 1wp, or free"),
    Field("effect", "What it does", required=False, example="+3 on Melee, +2 damage"),
    Field("lasts", "How long it lasts, if not an instant", required=False, example="scene"),
)


@view("characters", Kept.FRESH)
def characters_view(game: Game) -> Card:
    me = game.me
    others = []
    for name, character in by_name(game.characters_seen_by(me)).items():
        is_theirs = me.gm if character.npc else character.owner == me.id
        if is_theirs and character.id != me.character:
            switch = does(character_moves.use, name)
            others.append(Button(name, switch, then=MY_CHARACTER, scope=character.id))
    lines = [
        f"{bold('Ready-made')} is quickest: a name, and one of {len(HEROES)} heroes, who can fight at once.",
        f"{bold('Choose ratings')} takes you through a few short forms.",
        f"{bold('From a file')} reads a sheet that you already have.",
    ]
    controls = [*menu_of("Switch to…", others), _ready_made_form(), _first_form(), file_form()]
    if game.current_character or me.gm:
        controls.append(Link("Back", PLAY.to))
    return Card("Characters" if others else "Make a character", lines, controls, private=True)


def _ready_made_form() -> Form:
    def read(said: dict[str, str]) -> Move:
        return does(making.ready_made, said["name"], said["hero"], said["type"])

    fields = [_NAME, Field("hero", "What they are good at", next(iter(HEROES)), choices=list(HEROES)), _TYPE]
    return Form("Ready-made", fields, read, Game.require_seat, primary=True, then=MY_CHARACTER)


def _first_form() -> Form:
    def read(said: dict[str, str]) -> Move:
        return does(making.begin, said["name"], said["type"], int(said["essence"]), int(said["willpower"]))

    numbers = [str(each) for each in range(1, 11)]
    essence = Field("essence", "Essence: a mortal has 1", "2", choices=numbers)
    fields = [_NAME, _TYPE, essence, Field("willpower", "Willpower", "5", choices=numbers)]
    return Form("Choose ratings", fields, read, Game.require_seat, replaces_card=True)


def file_form(label: str = "From a file") -> Form:
    def read(said: dict[str, str]) -> Move:
        options = ImportOptions(replace=bool(said["replace"]), keep=True)
        return does(sheet_moves.import_sheets, read_upload(said[UPLOADED], said["file"]), options)

    fields = [
        Field("file", "Text, HTML, CSV, JSON or Anathema's .ecg", upload=True),
        Field("replace", "If you have a sheet of that name here", required=False, choices=[REPLACE]),
    ]
    return Form(label, fields, read, Game.require_seat, then=PLAY.to)


@view("ratings", Kept.WATCHING)
def ratings_view(game: Game, id: str, steps_done: int = 0, ticked_twice: bool = False) -> Card:
    """Draws a sheet with the forms that change it. The next of them stands out."""
    character = game.require_control(game.get(Character, id))
    steps = [
        _ticking_form("Attributes", character, making.usual_attributes(character), USUAL_ATTRIBUTE, step=1),
        _ticking_form("Abilities", character, making.usual_abilities(character), 0, step=2),
        _virtues_form(character, step=3),
        _gear_form(character, step=4),
    ]
    steps = [each for each in steps if each.fields]
    heading = "**That is everything.** Add any Charms, and press **Done**."
    if steps_done < len(steps):
        heading = f"Step {steps_done + 1} of {len(steps)}: press {bold(steps[steps_done].label)}."
        steps[steps_done] = replace(steps[steps_done], primary=True)
    if ticked_twice:
        heading = f"⚠️ Whatever you ticked twice has the higher rating.\n{heading}"
    done = Link("Done", MY_CHARACTER, primary=steps_done >= len(steps))
    edit = Link("Edit as text", edit_view.at(id), opens=Opens.FORM)
    sheet = sheet_lines(game, load_sheet(game, as_shown(game, character, in_private=True)))
    controls: list[Control] = [*steps, charm_form(character), edit, done]
    return Card(plain(character.name), [*sheet, "", heading], controls, private=True)


def _ticking_form(label: str, character: Character, names: Sequence[str], otherwise: int, step: int) -> Form:
    """Returns a form with a box for each rating, in which the traits that have it are ticked."""
    now = {name: character.traits.get(name, otherwise) for name in names}
    # Any other rating is left out, since no box would keep it.
    now = {name: rating for name, rating in now.items() if rating in (*DOTS, otherwise)}
    boxes = [dots for dots in DOTS if dots != otherwise]
    fields = []
    for dots in boxes if now else ():
        ticked = "\n".join(name for name, rating in now.items() if rating == dots)
        caption = f"Those at {'●' * dots}"
        if dots == boxes[0]:
            caption += f" (any left out are {otherwise})"
        fields.append(Field(str(dots), caption, ticked, required=False, choices=list(now), several=True))

    def read(said: dict[str, str]) -> Move:
        ticked = {}
        for name in now:
            ticked[name] = [dots for dots in boxes if name in said[str(dots)].splitlines()] or [otherwise]
        return does(making.rate, character.id, ticked, step)

    return _step(label, character, fields, read)


def _virtues_form(character: Character, step: int) -> Form:
    names = [name for name in character.traits if name in VIRTUES][:MOST_BOXES] or making.CLASSIC_VIRTUES
    fields = []
    for name in names:
        rating = character.traits.get(name, 1)
        ratings = [str(each) for each in sorted({*DOTS, rating})]
        fields.append(Field(name, name, str(rating), choices=ratings))

    def read(said: dict[str, str]) -> Move:
        return does(making.rate, character.id, {name: [int(said[name])] for name in names}, step)

    return _step("Virtues", character, fields, read)


def _gear_form(character: Character, step: int) -> Form:
    def read(said: dict[str, str]) -> Move:
        names = [*said["weapons"].splitlines(), *said["armour"].splitlines()]
        return does(making.arm, character.id, [(name, (WEAPONS | ARMOUR)[name]) for name in names], step)

    fields = [
        Field("weapons", "Weapons to add", required=False, choices=list(WEAPONS), several=True),
        Field("armour", "Armour to put on", required=False, choices=list(ARMOUR)),
    ]
    return _step("Gear", character, fields, read)


def _step(label: str, character: Character, fields: list[Field], read: Reader) -> Form:
    """Returns a form that is dead once what it shows has changed, so that it can't put old ratings back."""
    allowed = does(Game.require_control, character)
    return Form(label, fields, read, allowed, replaces_card=True, scope=repr(fields))


def form_for(label: str, character: Character, fields: Sequence[Field], read: Reader) -> Form:
    return Form(label, fields, read, does(Game.require_control, character), scope=character.id)


def charm_changes(said: dict[str, str]) -> CharmChanges:
    return CharmChanges(said["cost"], said.get("effect") or None, said.get("lasts") or None, is_new=True)


def charm_form(character: Character) -> Form:
    def write(said: dict[str, str]) -> Move:
        return lambda game: sheet_moves.set_charm(
            game, game.get(Character, character.id), said["name"], charm_changes(said)
        )

    return form_for("Write a Charm", character, CHARM_FIELDS, write)
