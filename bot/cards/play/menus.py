"""The menus of a player's panel: rolls to make again, Charms, and pools. Each option says what it costs."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from bot.cards.charms.charms import price_scope
from bot.cards.kit.card import Button, Control, Field, Form, Move, Option, does, menu_of
from bot.cards.kit.text import dice, dotted
from bot.cards.rolls.building import rolls_d10s
from rules.characters.character import Character
from rules.characters.reserves import Reserve
from rules.checks import check_moves, modifiers
from rules.checks.check import Check
from rules.checks.check_moves import OpenCheck
from rules.checks.modifiers import NOTHING_DECLARED
from rules.core.errors import Refusal
from rules.core.text import whole_number
from rules.dice.notation import read_check, read_dice
from rules.dice.pools import Sum
from rules.dice.requests import Request
from rules.dice.spending import spelt_for_a_pool
from rules.rolls import attempts, roll_moves
from rules.sheets import pool_moves
from rules.table.game import Game
from rules.table.paying import after_paying
from rules.table.pool_words import names_for
from rules.table.searching import seat_mark

MOST_RECENT = 5
ENTRIES_SEARCHED = 30


def rolls_menu(game: Game, character: Character) -> list[Control]:
    """Returns the menu of recent rolls and macros. Any that the sheet can no longer make, or pay for, is left out."""
    macros = [Request(each.name) for each in character.macros if each.parts]
    pools = _latest(_recent_rolls(game, character)) + macros * rolls_d10s(game)
    checks = _latest(_recent_checks(game, character)) + macros * game.table.plays_5df
    options: dict[str, Button] = {}
    for make, requests in (_roll_option, pools), (_check_option, checks):
        for request in requests:
            with suppress(Refusal):
                option = make(game, character, request)
                options.setdefault(option.label.lower(), option)
    return menu_of("Roll again, or a macro…", list(options.values()))


def _latest(requests: Iterator[Request]) -> list[Request]:
    return list(dict.fromkeys(requests))[:MOST_RECENT]


def _recent_rolls(game: Game, character: Character) -> Iterator[Request]:
    """Yields a character's rolls, newest first. A secret one is left out, since this would make it in public."""
    entries = game.stored.entries_with([seat_mark(game.me.id), " rolls "])
    for entry in islice(entries, ENTRIES_SEARCHED):
        for rolled in entry.rolls:
            if rolled.character == character.id and not rolled.secret:
                made = roll_moves.as_request(rolled)
                yield Request(made.expression, made.difficulty)


def _recent_checks(game: Game, character: Character) -> Iterator[Request]:
    rolls = game.all(OpenCheck, character.id, open=False) + game.all(OpenCheck, character.id)
    for roll in reversed(rolls):
        if not roll.fight and roll.place and game.may_show_here(roll):
            terms = [
                spelt_for_a_pool(each.trait or each.name) or str(abs(each.value)) for each in roll.check.terms
            ]
            signs = ["-" if each.value < 0 else "+" for each in roll.check.terms]
            pool = "".join(sign + term for sign, term in zip(signs, terms, strict=True))
            yield Request(pool.removeprefix("+").lower(), roll.target)


def _roll_option(game: Game, character: Character, request: Request) -> Button:
    asked = read_dice(request.expression, names_for(game, character))
    hint = ""
    if not isinstance(asked, Sum):
        ahead = attempts.preview(game, character, attempts.ask(asked, request.difficulty))
        after_paying(character, ahead.cost)
        hint = dotted([dice(ahead.pool.size), str(ahead.cost) if ahead.cost else ""])
    roll = does(roll_moves.roll, request.expression, request.difficulty)
    return _priced(character, _as_typed(request), roll, hint)


def _check_option(game: Game, character: Character, request: Request) -> Button:
    terms, spends = read_check(request.expression, names_for(game, character))
    check = modifiers.before_the_dice(
        game.copy(), character, Check(character.id, terms), NOTHING_DECLARED, spends
    )
    price = check.receipt.paid
    hint = dotted([f"{check.total} + 5dF", str(price) if price else ""])
    make = does(check_moves.make, request.expression, request.difficulty, NOTHING_DECLARED)
    return _priced(character, f"Check: {_as_typed(request)}", make, hint)


def _as_typed(request: Request) -> str:
    if request.difficulty is None:
        return request.expression
    return f"{request.expression} vs {request.difficulty}"


def _priced(character: Character, label: str, move: Move, hint: str = "") -> Button:
    return Button(label, move, hint=hint, scope=price_scope(character, hint))


def pools_menu(game: Game, character: Character) -> list[Control]:
    reserves = [each for each in Reserve if character.maximum(each)]
    if not game.table.plays_5df:
        reserves.remove(Reserve.AGENCY)
    options: list[Option] = []
    for reserve in reserves:
        left = character.has(reserve)
        options += _steps(character, reserve, reserve.amount(1), left, character.room(reserve))
    for track in character.tracks:
        options += _steps(character, track.name, f"1 {track.name}", track.value, track.maximum)
    names = [*reserves, *(track.name for track in character.tracks)]
    if names:
        options.append(_amount_form(character, list(dict.fromkeys(names))))
    return menu_of("Spend or regain…", options)


def _steps(character: Character, name: str, one: str, left: int, most: int | None) -> list[Button]:
    steps = []
    if left:
        steps.append(
            _priced(character, f"Spend {one}", does(pool_moves.spend, None, name, 1), f"Leaves {left - 1}")
        )
    if most is None or left < most:
        steps.append(
            _priced(character, f"Gain {one}", does(pool_moves.regain, None, name, 1), f"Makes {left + 1}")
        )
    return steps


def _amount_form(character: Character, names: list[str]) -> Form:
    def read(said: dict[str, str]) -> Move:
        move = pool_moves.spend if said["way"] == "Spend" else pool_moves.regain
        amount = whole_number(said["amount"], "The amount") or 0
        return does(move, None, said["pool"], amount, said.get("reason"))

    usual = Reserve.MOTES if Reserve.MOTES in names else names[0]
    fields = [
        Field("way", "Spend or gain?", "Spend", choices=["Spend", "Gain"]),
        Field("pool", "What?", usual, choices=names),
        Field("amount", "How much?"),
        Field("reason", "What for?", required=False),
    ]
    return Form("Another amount…", fields, read, Game.require_seat, scope=character.id)
