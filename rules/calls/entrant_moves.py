"""Rolling on a call's card, adding to a check afterwards, and the result once all are in."""

from contextlib import AbstractContextManager

from rules.calls.call import Call, Entrant
from rules.characters.character import Character
from rules.characters.reserves import Reserve
from rules.charms.using import buy
from rules.checks import modifiers
from rules.checks.modifiers import Declared, Modifier
from rules.core import limits
from rules.core.errors import Refusal
from rules.dice.notation import read_check, read_pool, read_spends
from rules.dice.pools import Pool
from rules.rolls.attempt import Priced, against, priced
from rules.rolls.open_roll import Reward, close_last_roll, stunt_rewards
from rules.rolls.roll_moves import verdict
from rules.rolls.stunt import HIGHEST_LEVEL, offer, with_stunt_dice
from rules.table.finding import called, doing
from rules.table.game import Game
from rules.table.journal import Part, Story
from rules.table.paying import after_paying
from rules.table.pool_words import names_for
from rules.table.seat import Seat


def own_entrants(game: Game, roll: Call) -> list[Entrant]:
    me = game.me
    return [each for each in roll.entrants if me.answers_for(each.decider)]


def yet_to_roll(game: Game, roll: Call) -> list[Entrant]:
    own = own_entrants(game, roll)
    if not own:
        raise Refusal("You have no character in this roll.")
    waiting = [each for each in own if not each.has_rolled]
    if not waiting:
        raise Refusal("You have rolled already.")
    ready = [each for each in waiting if not each.unrated]
    if not ready:
        raise Refusal("The GM has yet to rate your stunt.")
    return ready


def _discreetly(game: Game, roll: Call, entrant: Entrant) -> AbstractContextManager[None]:
    return game.in_private(entrant.decider if roll.hidden else None)


def roll_own(game: Game, roll: Call) -> Call:
    """Of several, one whose sheet can't is excused."""
    own = yet_to_roll(game, roll)
    if len(own) == 1:
        return take_stock(game, rolled(game, roll, own[0], Declared()))
    for entrant in own:
        roll = _rolled_or_excused(game, roll, entrant)
    return take_stock(game, roll)


def _can_take_a_success(game: Game, roll: Call, entrant: Entrant) -> bool:
    """Nobody is made to gamble on a stunt that is sure to succeed."""
    if not entrant.stunt:
        return False
    successes, pool = stunt_offer(game, entrant)
    difficulty = against(roll.target, pool, game.get(Character, entrant.character))
    return difficulty is not None and successes >= difficulty.total


def _rolled_or_excused(game: Game, roll: Call, entrant: Entrant) -> Call:
    try:
        if _can_take_a_success(game, roll, entrant):
            with _discreetly(game, roll, entrant):
                return roll.with_entrant(_with_d10s(game, roll, entrant, take=True))
        return rolled(game, roll, entrant, Declared())
    except Refusal:
        return roll.with_entrant(entrant.but(excused=True))


def declare(game: Game, roll: Call, pool: str | None, charms: str | None, description: str | None) -> Call:
    """Roll with something spent or, on d10s, describe a stunt and wait for its rating."""
    entrant = yet_to_roll(game, roll)[0]
    if pool:
        entrant = entrant.but(pool=game.words(pool, "a pool", limits.EXPRESSION))
    if not roll.fudge:
        entrant = entrant.but(spending=game.words_if_any(charms, "Charms and spending"))
    if roll.fudge or not description:
        declared = Declared(charms=charms or None, description=description or None)
        return take_stock(game, rolled(game, roll, entrant, declared))
    if entrant.description:
        raise Refusal("A roll has one stunt, and this one already has it.")
    entrant = entrant.but(description=game.words(description, "a stunt's description"), unrated=True)
    character = game.get(Character, entrant.character)
    asked = _pool(game, entrant)
    after_paying(character, asked.cost)  # these only refuse early
    with_stunt_dice(asked.pool, HIGHEST_LEVEL)
    if asked.pool.explodes:
        raise Refusal("A stunt's dice can't explode, since its choice comes with exact odds.")
    with game.in_private(entrant.decider if roll.secret else None):
        game.note(character, "tries a stunt.", entrant.description or "", story=Story.STUNT)
    return take_stock(game, roll.with_entrant(entrant))


def _pool(game: Game, entrant: Entrant) -> Priced:
    character = game.get(Character, entrant.character)
    names = names_for(game, character)
    pool = read_pool(entrant.pool.text, names)
    _require_own_spending(game, entrant, bool(pool.extras))
    spending = read_spends(entrant.spending.text if entrant.spending else None, names)
    return priced(game, character, pool.but(extras=pool.extras + spending))


def _require_own_spending(game: Game, entrant: Entrant, spends: bool) -> None:
    """Nobody is made to pay by a pool that somebody else typed, even by way of a macro."""
    writer = game.maybe(Seat, entrant.pool.by)
    chosen_by_them = writer and writer.answers_for(entrant.decider) and not entrant.silent
    if spends and not chosen_by_them:
        raise Refusal("That pool would spend something, so type it yourself, under Spend or stunt.")


def stunt_offer(game: Game, entrant: Entrant) -> tuple[int, Pool]:
    """The successes to take, and the dice to roll instead."""
    return offer(_pool(game, entrant).pool, entrant.stunt, game.table.settings.round_to_nearest)


def rolled(game: Game, roll: Call, entrant: Entrant, declared: Declared) -> Call:
    character = game.get(Character, entrant.character)
    with _discreetly(game, roll, entrant):
        if not roll.fudge:
            return roll.with_entrant(_with_d10s(game, roll, entrant))
        terms, extras = read_check(entrant.pool.text, names_for(game, character))
        _require_own_spending(game, entrant, bool(extras))
        modifiers.require_in_range(terms)
        check = modifiers.roll(game, character, terms, declared, extras=extras)
        game.note(character, f"'s check comes to {check.total}.")
        modifiers.tell_dice(game, check)
    return roll.with_entrant(entrant.but(check=check))


def _with_d10s(game: Game, roll: Call, entrant: Entrant, take: bool = False) -> Entrant:
    character = game.get(Character, entrant.character)
    asked = _pool(game, entrant)
    pool = asked.pool
    entrant = entrant.but(difficulty=against(roll.target, pool, character))
    successes = 0
    if entrant.stunt:
        successes, pool = offer(pool, entrant.stunt, game.table.settings.round_to_nearest)
    close_last_roll(game, character)
    entrant = entrant.but(receipt=buy(game, character, asked.purchases))
    if take:
        game.note(character, f"takes {successes} on a level {entrant.stunt} stunt.")
        return entrant.but(taken=successes)
    result = pool.roll(game.dice)
    game.note(character, f"rolls {verdict(result, entrant.difficulty)}.")
    game.note_dice(character, result.faces)
    return entrant.but(rolled=result)


def take(game: Game, roll: Call, character: str) -> Call:
    entrant = roll.entrant(game.require_control(game.get(Character, character)).id)
    with _discreetly(game, roll, entrant):
        entrant = _with_d10s(game, roll, entrant, take=True)
    return take_stock(game, roll.with_entrant(entrant))


def rate(game: Game, roll: Call, character: str, level: int) -> Call:
    """Level 0 is no stunt."""
    game.require_gm()
    entrant = roll.entrant(character)
    check = entrant.check
    if check is None:
        entrant = entrant.but(stunt=level, unrated=False)
        game.note(game.me, f"rates the stunt level {level}.")
    elif level:
        with _discreetly(game, roll, entrant):
            entrant = entrant.but(check=modifiers.stunt(game, check, level))
    else:
        entrant = entrant.but(check=check.but(unrated=False))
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
    """Silence never spends anything."""
    for entrant in roll.entrants:
        if entrant.has_rolled or entrant.unrated:
            continue
        roll = _rolled_or_excused(game, roll, entrant.but(spending=None, silent=True))
    return take_stock(game, roll)


def take_stock(game: Game, roll: Call) -> Call:
    """Pools are done with once all are in. Checks stay open for Aspects, and a secret one for the GM."""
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
    rewards: tuple[Reward, ...] = ()
    for entrant in filter(roll.succeeded, roll.entrants):
        with game.in_private(entrant.decider if roll.secret else None):
            rewards += _rewards(game, roll, entrant)
    return game.put(roll.but(done=True, rewards=rewards))


def _rewards(game: Game, roll: Call, entrant: Entrant) -> tuple[Reward, ...]:
    measured = roll.opposed or roll.target is not None
    if entrant.check:
        return modifiers.rewards(game, entrant.check, measured)
    if not entrant.stunt:
        return ()
    return stunt_rewards(
        game, game.get(Character, entrant.character), entrant.stunt, Reserve.WILLPOWER, measured
    )


def _outcomes(roll: Call) -> list[bool] | None:
    if not roll.all_in:
        return None
    return [roll.succeeded(each) for each in roll.entrants]


def tell_totals(game: Game, roll: Call) -> None:
    """For rolls that were hidden when they were made."""
    for entrant in roll.entrants:
        if entrant.total is not None:
            game.note(game.get(Character, entrant.character), f"'s result is {entrant.total}.")


def tell_results(game: Game, roll: Call) -> None:
    """For a recap, if the roll had a note to say what it was about."""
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
