"""Calling for a roll, or opposing somebody, and bringing either to an end."""

import re
from typing import NamedTuple

from rules.calls import entrant_moves
from rules.calls.call import Call, Entrant
from rules.calls.entrant_moves import finish, take_stock, tell_results, tell_totals
from rules.characters.character import Character, by_name
from rules.characters.traits import KNOWN
from rules.checks.modifiers import NOTHING_DECLARED, Declared
from rules.core import limits
from rules.core.errors import OnlyTheGm, Refusal
from rules.core.records import GM
from rules.core.text import pick, straighten
from rules.dice.notation import read_check, read_pool
from rules.dice.requests import Request, read_request
from rules.fights.aspect_moves import within_reach
from rules.table.finding import Party, called, named
from rules.table.game import Game
from rules.table.pool_words import names_for

_FUDGE_DICE = re.compile(r"\+ ?5 ?df\b|\b5 ?df ?\+?", re.IGNORECASE)


def call(
    game: Game, pool: str, difficulty: int | None, party: Party, secret: bool, among: tuple[str, ...] = ()
) -> Call:
    """Calls for a roll, which is a check if its pool has `5dF`. `among` has the seats in the scene, if not all are."""
    game.require_gm()
    characters = named(game, party) or _played_characters(game, among)
    limits.at_most(len(characters), limits.CALLED, "characters in a call for a roll")
    text, fudge = _without_fudge_dice(pool)
    request = _request_for_some(game, characters, text, fudge).with_options(difficulty, None)
    if request.difficulty is not None:
        limits.within(request.difficulty, -limits.NUMBER if fudge else 1, limits.NUMBER, "The difficulty")
    words = game.words(request.expression, "a pool", limits.EXPRESSION)
    new = Call(
        id=game.new_id(),
        place=game.place,
        seat=game.me.id,
        entrants=tuple(Entrant(each.id, each.decider, words) for each in characters),
        fudge=fudge,
        target=request.difficulty,
        note=game.words_if_any(request.note, "a note"),
        secret=secret,
    )
    _make_room(game)
    game.note(game.me, "calls on", *called(characters), "to roll.", *filter(None, [new.note]))
    return game.put(new)


def _played_characters(game: Game, among: tuple[str, ...]) -> list[Character]:
    players = [seat for seat in game.seats if seat.here and not seat.gm]
    current = [game.character_of(seat) for seat in players if not among or seat.id in among]
    characters = [each for each in current if each]
    if not characters:
        raise Refusal("No player who is here has a character. Name some, or have them make one with /play.")
    return characters


def _without_fudge_dice(pool: str) -> tuple[str, bool]:
    limits.at_most(len(pool), limits.EXPRESSION + limits.TEXT, "characters in a pool and its note")
    text, found = _FUDGE_DICE.subn("", straighten(pool), count=1)
    return text.strip(), bool(found)


def _request_for_some(game: Game, characters: list[Character], text: str, fudge: bool) -> Request:
    """Refuses a pool that none of them could roll, or that would spend for them."""
    refusals = []
    for character in characters:
        names = names_for(game, character)
        try:
            request = read_request(text, names)
            if fudge:
                _, spends = read_check(request.expression, names)
            else:
                spends = read_pool(request.expression, names).spends
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        if spends:
            raise Refusal(
                "Leave out Charms, motes and Willpower. Each player chooses their own, on the card."
            )
        return request
    raise refusals[0]


class Opposed(NamedTuple):
    """An opposed roll, as typed."""

    pool: str
    opponent: str | None
    their_pool: str | None
    difficulty: int | None = None
    note: str | None = None
    secret: bool = False


def oppose(game: Game, asked: Opposed, who: str | None, declared: Declared | None = None) -> Call:
    """Starts an opposed roll, and rolls for the mover at once. With `declared`, it is a pair of checks."""
    if asked.opponent is None:
        raise Refusal("You gave their_pool, but not who rolls it. Name them in the against option.")
    if asked.secret and not game.is_gm:
        raise Refusal(
            "An opposed roll is on a card that everyone here sees. Roll in secret alone, and the GM can answer it."
        )
    mine = game.character(who)
    theirs = pick(asked.opponent, by_name(within_reach(game)), "character")
    if theirs.id == mine.id:
        raise Refusal("Name somebody else to roll against.")
    text, has_fudge_dice = _without_fudge_dice(asked.pool)
    fudge = has_fudge_dice or declared is not None
    request = read_request(text, names_for(game, mine)).with_options(asked.difficulty, asked.note)
    if request.difficulty is not None:
        raise Refusal("An opposed roll has no difficulty: the higher result wins. Leave it out.")
    their_pool = asked.their_pool or _same_traits(game, mine, request.expression, fudge)
    own_words = game.words(request.expression, "a pool", limits.EXPRESSION)
    if not mine.npc:
        own_words = own_words.but(by=mine.owner)  # the GM may spend for them
    their_words = game.words(_without_fudge_dice(their_pool)[0], "their pool", limits.EXPRESSION)
    new = Call(
        id=game.new_id(),
        place=game.place,
        seat=game.me.id,
        entrants=(Entrant(mine.id, mine.decider, own_words), Entrant(theirs.id, theirs.decider, their_words)),
        fudge=fudge,
        note=game.words_if_any(request.note, "a note"),
        secret=asked.secret,
        opposed=True,
    )
    _make_room(game)
    game.note(mine, "rolls against", theirs, ".")
    if new.note:
        with game.in_private(GM if new.secret else None):
            game.note("It is about:", new.note)
    return take_stock(game, entrant_moves.rolled(game, new, new.entrants[0], declared or NOTHING_DECLARED))


def _same_traits(game: Game, character: Character, expression: str, fudge: bool) -> str:
    """Returns the Attribute and the Ability of a pool, without whatever is only its roller's."""
    names = names_for(game, character)
    terms = read_check(expression, names)[0] if fudge else read_pool(expression, names).terms
    traits = [term.trait or term.name for term in terms]
    known = [name for name in traits if name in KNOWN]
    if character.npc or not known:
        raise Refusal("Say what they roll, with the their_pool option. They can change it before they do.")
    return " + ".join(known)


def _make_room(game: Game) -> None:
    """Ends any call here that everyone has answered, and refuses a new one if too many are waiting."""
    for old in game.all(Call, game.place):
        if old.all_in and not old.done:
            finish(game, old)
    waiting = [each for each in game.all(Call, game.place) if not each.done]
    limits.at_most(len(waiting) + 1, limits.OPEN_STUNTS, "calls for a roll waiting in one channel")


def close(game: Game, roll: Call) -> Call:
    """Ends a call. Whoever hasn't rolled doesn't."""
    if not game.is_gm:
        _require_may_give_up(game, roll)
    game.note(game.me, "closes the roll.")
    return finish(game, roll)


def _require_may_give_up(game: Game, roll: Call) -> None:
    """Allows a player only to end an opposed roll that they have lost or tied, or to decline one."""
    own = entrant_moves.own_entrants(game, roll)
    if not (roll.opposed and own):
        raise OnlyTheGm
    declining = not all(each.has_rolled for each in own)
    could_be_answered = len(own) == 1 and (roll.secret or not roll.all_in or roll.winner in own)
    if could_be_answered and not declining:
        raise Refusal("The other side may still answer. They or the GM can close it.")


def reveal(game: Game, roll: Call) -> Call:
    game.require_gm()
    roll = roll.but(secret=False)
    game.note(game.me, "reveals the rolls.")
    tell_totals(game, roll)
    if roll.all_in:
        tell_results(game, roll)
    if roll.all_in and not roll.done:
        return finish(game, roll)
    return game.put(roll)
