"""What follows each roll on a call's card: stunts' rewards, and the result once all are in."""

from rules.calls.call import Call, Entrant
from rules.characters.character import Character
from rules.characters.reserves import Reserve
from rules.checks import modifiers
from rules.rolls.open_roll import Reward
from rules.rolls.open_roll_moves import stunt_rewards
from rules.sheets.groups import called, doing
from rules.table.game import Game
from rules.table.journal import Part, Story


def carry_on(game: Game, roll: Call) -> Call:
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
