"""Lists what stands between an imported character and a fight, with a control for each."""

from dataclasses import replace

from bot.cards.charms.charms import sounds_like_an_effect, unread_lines, what_it_does
from bot.cards.kit.card import Button, Card, Control, Field, Form, Link, Move, Opens, Tone, does, menu_of
from bot.cards.kit.text import bold, plain
from bot.cards.kit.view import view
from bot.cards.sheets.forms import MOST_BOXES, edit_view, undeleted
from bot.cards.sheets.sheets import sheet_view
from rules.characters.beings import ExaltType
from rules.characters.character import Character
from rules.characters.equipment import Weapon
from rules.characters.fight_kind import FightKind
from rules.characters.health import Health
from rules.charms.wording import read_wording
from rules.core.text import count, listing
from rules.sheets import gear, readying
from rules.sheets.format.fighting import describe_armour
from rules.sheets.readying import Readied
from rules.sheets.storing import load_sheet
from rules.table.game import Game
from rules.table.pool_words import charms_of
from rules.table.table import RuleSet

MOST_FORMS = 4  # the rest appear as these are filled in
MOST_GEAR = 6
LONGEST_LABEL = 45  # Discord's limit, for a form's box
FOR_D10S = "This sheet is for d10s, and the table fights on 5dF until its GM chooses."


def readiness(game: Game, character: Character) -> tuple[list[str], list[Control]]:
    """Returns a line and the controls for each thing that is lacking."""
    lines: list[str] = []
    controls: list[Control] = []
    if not game.table.plays(RuleSet.FIGHTS):
        return lines, controls
    if game.is_gm and readying.fights_are_to_be_chosen(game, character):
        lines.append(f"- {FOR_D10S}")
        controls += kinds_of_fight(game, character)
    if readying.may_lack_a_type(game, character):
        lines.append("- No Exalt type, so this is a mortal until you choose one.")
        controls += exalt_types(character)
    lacking = readying.attributes_lacking(character)
    if lacking:
        lines.append(f"- No {listing(lacking, 'or')}, which a fight needs.")
        controls.append(Link("Edit", edit_view.at(character.id), opens=Opens.FORM))
    named = gear.only_named(load_sheet(game, character))
    if named:
        lines.append(
            f"- With no figures: {plain(listing(named[:MOST_GEAR]))}. Pick ready-made ones, or type yours in Edit."
        )
        controls += menu_of("Pick figures for gear…", _sizes(character, named[:MOST_GEAR]))
    charms = readying.charms_with_no_cost(game, character)
    if charms:
        lines.append(
            f"- {count(len(charms), 'Charm')} with no cost. Give each a line, like `3m; +2 on Melee; scene`."
            " Any that you leave blank asks when it is first used."
        )
        controls += _charm_forms(character, charms)
    return lines, controls


def exalt_types(character: Character, replaces_card: bool = True) -> list[Control]:
    options = []
    for each in ExaltType:
        choose = does(readying.give_a_type, character.id, each)
        options.append(Button(each, choose, replaces_card=replaces_card))
    return menu_of("Choose an Exalt type", options)


def kinds_of_fight(game: Game, character: Character, replaces_card: bool = True) -> list[Control]:
    heals = any(each.health != Health() for each in game.all(Character))
    hints = {
        FightKind.SECOND: "Second Edition: d10s, DVs and ticks",
        FightKind.FIRST: "First Edition: d10s, rolled defences and turns",
        FightKind.FUDGE: "Another Exalted, as now",
    }
    options = []
    for kind, hint in hints.items():
        also = ", and heal everyone" if heals and kind.uses_d10s else ""
        choose = does(readying.choose_fights, character.id, kind, may_heal=heals)
        options.append(Button(f"Fight by {kind}{also}", choose, hint=hint, replaces_card=replaces_card))
    return menu_of("For the GM: how this table fights…", options)


def _sizes(character: Character, names: list[str]) -> list[Button]:
    options = []
    for name in names:
        for size in gear.WEAPON_SIZES:
            sized = gear.in_size(name, size)
            if isinstance(sized, Weapon):
                hint = f"accuracy {sized.accuracy:+}, damage {sized.damage:+} {sized.harm}"
            else:
                hint = describe_armour(sized)
            move = does(readying.size_gear, character.id, name, size)
            options.append(Button(f"{name}: {size}", move, hint=hint, replaces_card=True))
    return options


def _charm_forms(character: Character, names: list[str]) -> list[Form]:
    forms: list[Form] = []
    for number, start in enumerate(range(0, len(names), MOST_BOXES)[:MOST_FORMS], 1):
        some = names[start : start + MOST_BOXES]
        label = f"Charms {some[0][0]}–{some[-1][0]}" if len(some) > 1 else some[0]
        if any(form.label == label for form in forms):
            label += f" ({number})"
        forms.append(_charm_form(character, dict.fromkeys(some, ""), label))
    return forms


def _charm_form(character: Character, lines: dict[str, str], label: str) -> Form:
    """Returns a form with a box for each Charm, given by its name and whatever line it has so far."""

    def read(said: dict[str, str]) -> Move:
        typed = {name: said.get(f"charm{n}", "") for n, name in enumerate(lines)}
        return does(readying.write_charms, character.id, typed)

    example = "Cost; effect; length. Such as 3m; +2 damage"
    fields = []
    for n, (name, line) in enumerate(lines.items()):
        fields.append(Field(f"charm{n}", name[:LONGEST_LABEL], line, required=False, example=example))
    allowed = does(Game.require_control, character)
    return Form(label, fields, read, allowed, replaces_card=True, scope="\n".join(lines))


def _rewording_form(game: Game, character: Character) -> list[Form]:
    """Returns a form for the Charms whose words sound like an effect, and weren't read as one."""
    lines: dict[str, str] = {}
    for charm in charms_of(game, character):
        if len(lines) < MOST_BOXES and sounds_like_an_effect(read_wording(charm.effect, character).rest):
            lines[charm.name] = "; ".join(filter(None, [charm.cost, charm.effect, charm.lasts]))
    if not lines:
        return []
    return [_charm_form(character, lines, "Reword")]


@view("ready")
def ready_view(game: Game, id: str) -> Card:
    character = game.require_control(undeleted(game, id))
    return ready_card(game, character, *readiness(game, character))


def ready_card(game: Game, character: Character, lacking: list[str], controls: list[Control]) -> Card:
    sheet = Link("See the sheet", sheet_view.at(character.id), opens=Opens.APART)
    controls = [*controls, *_rewording_form(game, character), sheet]
    lines, tone = ["⚔️ **Ready to fight.**"], Tone.GOOD
    if lacking:
        lines, tone = ["⚔️ **Before a fight**", *lacking], Tone.WAITING
    source = ready_view.at(character.id)
    return Card(plain(character.name), lines, controls, tone, private=True, source=source)


def readied_card(game: Game, readied: Readied) -> Card:
    """Says how each Charm that was just written was read, above what is still lacking."""
    character = readied.character
    card = ready_view(game, character.id)
    read = []
    for written in readied.written:
        read.append(f"{bold(written.charm.name)}: {plain(what_it_does(written.charm, character))}")
        read += unread_lines(written)
    return replace(card, lines=[*read, "", *card.lines] if read else card.lines)
