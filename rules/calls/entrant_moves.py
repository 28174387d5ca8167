"""Rolling on a call's card, adding to a check afterwards, and the result once all are in."""

from contextlib import AbstractContextManager
from functools import partial

from rules.calls.call import Call, Entrant
from rules.calls.mental_defences import mental_dvs
from rules.characters.character import Character
from rules.characters.reserves import Reserve
from rules.checks import fitting, modifiers
from rules.checks.check import Check
from rules.checks.modifiers import NOTHING_DECLARED, Declared, Modifier
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import pick
from rules.dice.notation import read_check, read_pool, read_spends
from rules.dice.pools import Difficulty
from rules.dice.spending import Buys, Spend
from rules.dice.terms import Term
from rules.rolls import attempts
from rules.rolls import stunt as claims
from rules.rolls.attempts import Attempt, Preview
from rules.rolls.offers import Offer, offers
from rules.rolls.open_roll import Reward, stunt_rewards
from rules.table.finding import called, doing
from rules.table.game import Game
from rules.table.journal import Part, Story
from rules.table.pool_words import charms_of, names_for
from rules.table.seat import Seat


def own_entrants(game: Game, roll: Call) -> list[Entrant]:
    return [each for each in roll.entrants if game.me.answers_for(each.decider)]


def yet_to_roll(game: Game, roll: Call) -> list[Entrant]:
    own = own_entrants(game, roll)
    if not own:
        raise Refusal("You have no character in this roll.")
    waiting = [each for each in own if not each.has_rolled]
    if not waiting:
        raise Refusal("You have rolled already.")
    ready = [each for each in waiting if each.is_ready]
    if not ready:
        raise Refusal("The GM has yet to rate your stunt.")
    return ready


def _discreetly(game: Game, roll: Call, entrant: Entrant) -> AbstractContextManager[None]:
    return game.in_private(roll.sight(game.get(Character, entrant.character)).result)


def roll_own(game: Game, roll: Call) -> Call:
    """Rolls for each of the mover's characters. If there are several, one whose sheet lacks the pool is excused."""
    own = yet_to_roll(game, roll)
    if len(own) == 1:
        return take_stock(game, rolled(game, roll, own[0]))
    for entrant in own:
        roll = _rolled_or_excused(game, roll, entrant)
    return take_stock(game, roll)


def _can_take_a_success(game: Game, roll: Call, entrant: Entrant) -> bool:
    """Returns whether a stunt is sure to succeed, so that nobody should be made to gamble on it."""
    if not entrant.stunt.level:
        return False
    ahead = preview(game, roll, entrant)
    successes, _ = attempts.choice(game, ahead.pool, entrant.stunt.level)
    return ahead.difficulty is not None and successes >= ahead.difficulty.total


def _rolled_or_excused(game: Game, roll: Call, entrant: Entrant) -> Call:
    try:
        return rolled(game, roll, entrant, take=_can_take_a_success(game, roll, entrant))
    except Refusal:
        return roll.with_entrant(entrant.but(excused=True))


def declare(game: Game, roll: Call, pool: str | None, charms: str | None, description: str | None) -> Call:
    """Rolls with something spent or, on d10s, describes a stunt that then waits for its rating."""
    entrant = yet_to_roll(game, roll)[0]
    character = game.get(Character, entrant.character)
    if pool:
        entrant = entrant.but(pool=game.words(pool, "a pool", limits.EXPRESSION))
    spends = read_spends(charms, names_for(game, character))
    if spends or pool or description:  # an empty form is the way to roll with nothing after all
        spends = _charms_kept(game, entrant, spends) + spends
    entrant = entrant.but(attempt=entrant.attempt.but(spends=spends))
    if roll.fudge or not description:
        return take_stock(game, rolled(game, roll, entrant, Declared(description=description or None)))

    claim = claims.describe(game, entrant.stunt, description)
    entrant = entrant.but(attempt=entrant.attempt.but(stunt=claim))
    attempts.require_possible(game, character, attempt_of(game, roll, entrant))
    with game.in_private(entrant.decider if roll.secret else None):
        game.note(character, "tries a stunt.", *claim.quoted, story=Story.STUNT)
    return take_stock(game, roll.with_entrant(entrant))


def own_offers(game: Game, roll: Call) -> list[Offer]:
    """Returns what the mover could buy for the roll that they have yet to make, if they have one."""
    try:
        entrant = yet_to_roll(game, roll)[0]
        character = game.get(Character, entrant.character)
        pool = read_pool(entrant.pool.text, names_for(game, character))
    except Refusal:
        return []
    helps = partial(attempts.adds_to, character, pool)
    if roll.fudge:
        helps = partial(fitting.comes_before_the_dice, character, Check(character.id, pool.terms))
    return offers(game, character, pool.terms, (), helps)


def _charms_kept(game: Game, entrant: Entrant, typed: tuple[Spend, ...]) -> tuple[Spend, ...]:
    """Returns the Charms that are on a roll already and still on the sheet, unless they have been typed again."""
    on_the_sheet = {each.name for each in charms_of(game, game.get(Character, entrant.character))}
    kept = on_the_sheet - {each.name for each in typed}
    return tuple(each for each in entrant.attempt.spends if each.buys is Buys.CHARM and each.name in kept)


def attempt_of(game: Game, roll: Call, entrant: Entrant) -> Attempt:
    """Returns what an entrant has declared, with the pool as it reads on their sheet."""
    names = names_for(game, game.get(Character, entrant.character))
    pool = read_pool(entrant.pool.text, names)
    _require_own_spending(game, entrant, bool(pool.spends))
    difficulty = None if roll.target is None else Difficulty(roll.target)
    return entrant.attempt.but(asked=pool, difficulty=difficulty)


def _require_own_spending(game: Game, entrant: Entrant, spends: bool) -> None:
    """Refuses to make anybody pay by a pool that somebody else typed, even by way of a macro."""
    writer = game.maybe(Seat, entrant.pool.by)
    chosen_by_them = writer and writer.answers_for(entrant.decider) and not entrant.silent
    if spends and not chosen_by_them:
        raise Refusal("That pool would spend something, so type it yourself, under Spend or stunt.")


def preview(game: Game, roll: Call, entrant: Entrant) -> Preview:
    return attempts.preview(game, game.get(Character, entrant.character), attempt_of(game, roll, entrant))


def rolled(
    game: Game, roll: Call, entrant: Entrant, declared: Declared = NOTHING_DECLARED, take: bool = False
) -> Call:
    character = game.get(Character, entrant.character)
    with _discreetly(game, roll, entrant):
        if roll.fudge:
            terms, spends = read_check(entrant.pool.text, names_for(game, character))
            _require_own_spending(game, entrant, bool(spends))
            check = modifiers.roll(game, character, terms, declared, spends=spends + entrant.attempt.spends)
            game.note(character, f"'s check comes to {check.total}.")
            modifiers.tell_dice(game, check)
            return roll.with_entrant(entrant.but(check=check))
        attempt = attempts.settle(game, character, attempt_of(game, roll, entrant), take)
        on_a_stunt = f", on a level {attempt.stunt.level} stunt" if take else ""
        game.note(character, f"{attempt.settled.summary}{on_a_stunt}.")
        attempts.note_dice(game, character, attempt)
        return roll.with_entrant(entrant.but(attempt=attempt))


def answer_with_a_dv(game: Game, roll: Call, name: str) -> Call:
    entrant = yet_to_roll(game, roll)[0]
    character = game.get(Character, entrant.character)
    dv = pick(name, mental_dvs(character), "mental DV").plus(Term("stunt", entrant.stunt.level))
    game.note(character, "answers with a mental DV.")
    return take_stock(game, roll.with_entrant(entrant.but(dv=dv, attempt=entrant.attempt.but(spends=()))))


def take(game: Game, roll: Call, character: str) -> Call:
    entrant = roll.entrant(game.require_control(game.get(Character, character)).id)
    return take_stock(game, rolled(game, roll, entrant, take=True))


def rate(game: Game, roll: Call, character: str, level: int) -> Call:
    entrant = roll.entrant(character)
    with _discreetly(game, roll, entrant):
        claim = claims.rate(game, entrant.stunt, level)
    if entrant.check:
        entrant = entrant.but(check=modifiers.with_claim(game, entrant.check, claim))
    else:
        entrant = entrant.but(attempt=entrant.attempt.but(stunt=claim))
    return take_stock(game, roll.with_entrant(entrant))


def modify(game: Game, roll: Call, character: str, modifier: Modifier) -> Call:
    entrant = roll.entrant(character)
    assert entrant.check
    with _discreetly(game, roll, entrant):
        check = modifier(game, entrant.check)
        game.note(game.get(Character, character), f"'s check now comes to {check.total}.")
    return take_stock(game, roll.with_entrant(entrant.but(check=check)))


def roll_for_the_silent(game: Game, roll: Call) -> Call:
    game.require_gm()
    game.note(game.me, "rolls for the silent.")
    return _with_the_silent_rolled(game, roll)


def time_up(game: Game, roll: Call) -> Call:
    game.note("Time is up, so the rest are rolled.")
    return _with_the_silent_rolled(game, roll)


def _with_the_silent_rolled(game: Game, roll: Call) -> Call:
    """Rolls for everyone who is ready and hasn't answered. Silence never spends anything."""
    for entrant in roll.entrants:
        if entrant.is_ready:
            unspent = entrant.attempt.but(spends=())
            roll = _rolled_or_excused(game, roll, entrant.but(attempt=unspent, silent=True))
    return take_stock(game, roll)


def take_stock(game: Game, roll: Call) -> Call:
    """Stores a call, and finishes it once all are in. Checks stay open for Aspects, and a secret call for the GM."""
    if not roll.all_in:
        return game.put(roll)
    before = game.before(roll)
    if not roll.secret and (before is None or _outcomes(before) != _outcomes(roll)):
        if roll.opposed:
            tell_totals(game, roll)
        tell_results(game, roll)
    if roll.fudge or roll.secret:
        return game.put(roll)
    return finish(game, roll)


def finish(game: Game, roll: Call) -> Call:
    measured = roll.opposed or roll.target is not None
    rewards: tuple[Reward, ...] = ()
    for entrant in filter(roll.succeeded, roll.entrants):
        with game.in_private(entrant.decider if roll.secret else None):
            if entrant.check:
                rewards += modifiers.rewards(game, entrant.check, measured)
            else:
                rewards += stunt_rewards(game, entrant.character, entrant.stunt, Reserve.WILLPOWER, measured)
    return game.put(roll.but(done=True, rewards=rewards))


def _outcomes(roll: Call) -> list[bool] | None:
    if not roll.all_in:
        return None
    return [roll.succeeded(each) for each in roll.entrants]


def tell_totals(game: Game, roll: Call) -> None:
    """Logs the totals of rolls that were hidden when they were made."""
    for entrant in roll.entrants:
        if entrant.total is not None:
            game.note(game.get(Character, entrant.character), f"'s result is {entrant.total}.")


def tell_results(game: Game, roll: Call) -> None:
    """Logs who succeeded. It goes in a recap if the roll was opposed, or had a note to say what it was about."""
    story = Story.ROLL if roll.note or roll.opposed else None
    about: list[Part] = [roll.note, ":"] if roll.note else []
    winners = [game.get(Character, each.character) for each in roll.entrants if roll.succeeded(each)]
    losers = [game.get(Character, each.character) for each in roll.entrants if not roll.succeeded(each)]
    if roll.opposed and winners:
        game.note(*about, *called(winners), "beats", *called(losers), ".", story=story)
    elif roll.opposed:
        game.note(*about, *called(losers), "tie.", story=story)
    elif roll.target is not None:
        succeed = doing(winners, "succeeds.", "succeed.") if winners else []
        fail = doing(losers, "fails.", "fail.") if losers else []
        game.note(*about, *succeed, *fail, story=story)
