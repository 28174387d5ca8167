"""A 5dF check: its itemised total, and the controls for whatever may still be spent on it."""

from collections.abc import Callable
from functools import partial

from bot.cards.charms.charms import receipt_lines
from bot.cards.kit.card import Button, Card, Control, Field, Form, Move, Tone, does, menu_of, secret_if
from bot.cards.kit.dice import fudge_faces
from bot.cards.kit.live import card_of
from bot.cards.kit.text import dotted, large, number, plain, quoted, small, working
from bot.cards.rolls.parts import reward_section
from rules.characters.character import Character
from rules.characters.effects import INITIATIVE
from rules.characters.reserves import Reserve
from rules.checks import check_moves, modifiers, options
from rules.checks.check import CHANCE_DICE, Check
from rules.checks.check_moves import OpenCheck
from rules.checks.modifiers import Declared, Modifier
from rules.checks.options import Option
from rules.core.records import Played
from rules.core.text import whole_number
from rules.rolls import open_roll
from rules.table.game import Game

Apply = Callable[[Game, Modifier], Played]  # puts a modifier on the check, wherever that is kept

ASPECT_NAME_SHOWN = 40  # characters


def dice_lines(check: Check) -> list[str]:
    """Returns lines for the check's dice, the Aspects invoked and the chance roll, where it has them."""
    lines = []
    if check.dice:
        line = f"Dice {fudge_faces(check.dice)}"
        if check.turned:
            line += f" → {fudge_faces(check.faces)}"
        lines.append(line)
    invoked = [*check.aspects, *(each.text for each in check.temporary_aspects)]
    if invoked:
        names = "; ".join(_short_aspect_name(name) for name in invoked)
        lines.append(f"Invoked: {names}")
    if check.chance:
        lines.append(f"Chance roll {fudge_faces(check.chance)}: {check.luck}")
    return lines


def _short_aspect_name(name: str) -> str:
    if len(name) > ASPECT_NAME_SHOWN:
        return plain(name[:ASPECT_NAME_SHOWN]) + "…"
    return plain(name)


def chance_odds(check: Check) -> str:
    """Gives the odds of a chance roll, in a line that fits under a menu's option."""
    if not check.dice:
        return f"Final: 1 in 9 adds {CHANCE_DICE}, 7 in 9 do nothing, 1 in 9 leaves no defence"
    if check.occasion == INITIATIVE:
        return f"Final: 1 in 9 turns your dice to +{CHANCE_DICE}, and the rest to −{CHANCE_DICE}"
    return f"Final: 1 in 9 turns your dice to +{CHANCE_DICE}, 7 in 9 fail, 1 in 9 botches"


def price_of(option: Option) -> str:
    return dotted([str(option.cost) if option.cost else "", option.about])


def bonus_form(label: str, apply: Apply, character: Character, secret: bool) -> Form:
    def read(said: dict[str, str]) -> Move:
        amount = whole_number(said.get("bonus"), "The bonus") or 0
        declared = Declared(bonus=amount, label=said.get("label"), cost=said.get("cost"))
        return does(apply, partial(modifiers.bonus, declared=declared))

    fields = [
        Field("bonus", "Bonus, such as 3"),
        Field("label", "What it is", required=False),
        Field("cost", "Cost, such as 3m or 1wp", required=False),
    ]
    return Form(label, fields, read, does(Game.require_control, character), secret)


def pools_line(character: Character) -> str:
    """Says what the character has left to spend."""
    return " · ".join(character.shows(reserve) for reserve in Reserve if character.maximum(reserve))


@card_of(OpenCheck)
def check_card(game: Game, roll: OpenCheck) -> Card:
    def apply(game: Game, modifier: Modifier) -> OpenCheck:
        return check_moves.modify(game, roll, modifier)

    check = roll.check
    character = game.get(Character, check.character)
    if check.failed_outright and not roll.fight:  # initiative always needs a total
        result = [large(_outright_failure(roll))]
        tone = Tone.BAD
        details = [working(check.terms)]
    else:
        result, tone = _total_and_verdict(roll)
        details = [working(check.items)]
    details += dice_lines(check)
    rewards, controls = reward_section(game, roll)
    if not roll.done:
        details.append(pools_line(character))
        done = Button("Done", does(open_roll.stand, roll), primary=not roll.fight, secret=character.npc)
        controls = [done, *check_controls(game, character, check, roll.place, apply)]
    kind = "initiative" if roll.fight else "a check"
    paid = receipt_lines(character, check.receipt, with_what_is_left=roll.done)
    lines = [*result, *secret_if(character.npc, *map(small, details)), *paid, *quoted(roll.note), *rewards]
    return Card(f"{plain(character.name)}: {kind}", lines, controls, tone)


def _outright_failure(roll: OpenCheck) -> str:
    line = "❌ **Fails**"
    if roll.check.botched:
        line = "❌ **Botches**"
    if roll.target is not None:
        line += f" against {number(roll.target)}"
    return line


def _total_and_verdict(roll: OpenCheck) -> tuple[list[str], Tone]:
    total = large(number(roll.check.total))
    if roll.target is None:
        return [total], Tone.PLAIN
    if roll.check.meets(roll.target):
        return [total, f"✅ Succeeds against {number(roll.target)}"], Tone.GOOD
    return [total, f"❌ Fails against {number(roll.target)}"], Tone.BAD


def check_controls(game: Game, character: Character, check: Check, place: str, apply: Apply) -> list[Control]:
    """Returns the controls for all that can be added to a check after its dice."""
    secret = character.npc

    def buttons(found: list[Option]) -> list[Button]:
        return [
            Button(each.label, does(apply, each.modifier), hint=price_of(each), scope=str(each.cost))
            for each in found
        ]

    others = buttons(options.stunts(game, character, check) + options.virtues(character))
    others.append(Button("Chance roll", does(apply, modifiers.chance_roll), hint=chance_odds(check)))
    others += buttons(options.motes(character, check))
    return [
        *menu_of("Use a Charm", buttons(options.charms(game, character, check)), secret),
        *menu_of("Invoke an Aspect", buttons(options.aspects(game, character, check, place)), secret),
        *menu_of("Stunt, Virtue, chance roll or motes", others, secret),
        bonus_form("Charm or bonus", apply, character, secret),
    ]
