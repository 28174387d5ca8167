"""What every card with a roll on it shares: a result, and a stunt's description, rating, choice and reward."""

from collections.abc import Callable, Iterable, Sequence

from bot.cards.charms.charms import receipt_lines
from bot.cards.kit.card import MENU_LENGTH, Button, Control, Field, Form, Move, Tone, does, secret_if, tick
from bot.cards.kit.dice import asked, difficulty_of, headline, judged, shown_working
from bot.cards.kit.text import dice, dotted, large, percent, plain, post_link, quoted, small, successes
from rules.characters.character import Character
from rules.charms.wording import say_effects
from rules.core import limits
from rules.core.records import GM, Played
from rules.core.text import listing
from rules.dice.odds import botch_chance, odds_of
from rules.dice.pools import Difficulty, Pool
from rules.dice.spending import Buys, Spend
from rules.rolls import open_roll
from rules.rolls.attempts import Attempt, Preview, Result
from rules.rolls.offers import Offer
from rules.rolls.open_roll import OpenRoll, Reward
from rules.rolls.stunt import LEVELS, Claim
from rules.table.game import Game
from rules.table.journal import Sight


def result_lines(roller: Character | None, attempt: Attempt, sight: Sight) -> tuple[list[str], Tone]:
    """Returns a settled attempt's result, and then its working and price for those who may see them."""
    result = attempt.settled
    verdict, tone = judged(result.total, result.difficulty, result.botch)
    details = [f"Taken without a roll, from {asked(result.pool)}"]
    if result.rolled:
        details = shown_working(result.rolled)
    lines = secret_if(bool(sight.result), large(result_headline(result)), *verdict)
    lines += secret_if(bool(sight.working), *map(small, details))
    if roller:
        lines += receipt_lines(roller, result.receipt)
    return lines, tone


def result_headline(result: Result) -> str:
    if result.rolled:
        return headline(result.rolled)
    return f"**{successes(result.total)}**"


def description_lines(claim: Claim) -> list[str]:
    if claim.post:
        return [post_link(claim.post, "Read the stunt"), *quoted(claim.description)]
    return quoted(claim.description)


def with_a_stunt(claim: Claim) -> str:
    """Returns the words that follow a figure which a rated stunt has raised, or nothing."""
    return f", with a level {claim.level} stunt" if claim.level else ""


def rating_buttons(
    rate: Callable[[Game, int], Played],
    levels: Iterable[int] = (*LEVELS, 0),
    outcome: Callable[[int], str] = lambda level: "",
) -> list[Button]:
    """Returns the buttons with which the GM rates a stunt, each with any outcome. Level 0 is no stunt."""
    buttons = []
    for level in levels:
        name = f"Level {level}" if level else "No stunt"
        label = ": ".join(filter(None, [name, outcome(level)]))
        buttons.append(Button(label, does(rate, level), primary=bool(level)))
    return buttons


def stunt_form(describe: Callable[[Game, str], Played], allowed: Callable[[Game], object]) -> Form:
    fields = [Field("description", "What do you do? The GM rates it", long=True)]
    return Form("Stunt", fields, lambda said: does(describe, said["description"]), allowed)


def offer_button(offer: Offer, chosen: bool, move: Move) -> Button:
    """Returns a menu's option for something to buy, with its price and what it gives."""
    label, hint = offer_words(offer)
    return tick(label, chosen, move, hint)


def offer_words(offer: Offer) -> tuple[str, str]:
    """Returns what an offer is called, and a hint with its price and what it gives."""
    spend, purchase = offer
    label = purchase.name
    if spend.buys is Buys.EXCELLENCY:
        label = f"Excellency: {purchase.cost}"
    elif spend.buys is Buys.SUCCESS:
        label = "Willpower"
    elif spend.buys is Buys.VIRTUE:
        label = f"Channel {purchase.name}"
    elif spend.amount > 1:
        label += f" ×{spend.amount}"
    gives = f"{say_effects(purchase.effects)} {purchase.lasts.phrase}".strip()
    return label, f"{purchase.cost}: {gives or 'as the GM rules'}"


def spending_choices(offers: list[Offer]) -> dict[str, Spend]:
    """Returns what a form's box offers to buy, by its label. Any more than a box holds can be typed."""
    choices = {}
    for offer in offers[:MENU_LENGTH]:
        label, hint = offer_words(offer)
        choices[dotted([label.removesuffix(f": {offer.purchase.cost}"), hint])] = offer.spend
    return choices


def price_lines(ahead: Preview) -> list[str]:
    if not ahead.cost:
        return []
    charms = [each.name for each in ahead.purchases if each.is_charm]
    using = f", and uses {listing(charms)}" if charms else ""
    return [small(plain(f"Taking or rolling it costs {ahead.cost}{using}."))]


def comparison(take: int, gamble: Pool, difficulty: Difficulty | None) -> list[str]:
    """Returns a line for taking the sure successes, and a line for rolling instead."""
    odds = odds_of(gamble)
    chances = [
        f"{percent(odds.at_least(take + 1))} to beat {take}",
        f"{percent(1 - odds.at_least(take))} to fall short",
        f"{percent(botch_chance(gamble))} to botch",
    ]
    taking = f"**Take {take}**: certain, and can't botch."
    if difficulty:
        verdict = "meets" if take >= difficulty.total else "fails against"
        taking += f" It {verdict} {difficulty_of(difficulty)}."
        chances.insert(0, f"**{percent(odds.at_least(difficulty.total))} to succeed**")
    rolling = f"**Roll {dice(gamble.size)}**: {', '.join(chances)}."
    return [taking, rolling]


def reward_section(
    game: Game, roll: OpenRoll, only: Sequence[Reward] | None = None, named: bool = False
) -> tuple[list[str], list[Control]]:
    """Returns a line for each of a roll's stunt rewards, and the buttons that grant or claim them."""
    lines: list[str] = []
    controls: list[Control] = []
    for reward in roll.rewards if only is None else only:
        character = game.get(Character, reward.character)
        heading = "Reward"
        whose = ""
        if named or len(roll.rewards) > 1:
            heading = f"Reward for {plain(character.name)}"
            whose = f" for {character.name}"
        secret = reward.decider == GM
        lines += secret_if(secret, f"{heading}: {_reward_status(reward, character)}")
        controls += _reward_buttons(roll, reward, character, whose, secret)
    return lines, controls


def _reward_status(reward: Reward, character: Character) -> str:
    if reward.paid:
        return f"{reward.paid}. {reward.pool_after}".strip()
    if reward.lapsed:
        return f"dropped unanswered, since only {limits.OPEN_STUNTS} can wait."
    if reward.denied:
        return "none."
    prizes = listing(map(str, reward.of_use_to(character) or reward.prizes), "or")
    if not reward.granted:
        return f"{prizes}, if the GM grants it."
    pools = ", ".join(character.shows(prize.reserve) for prize in reward.prizes)
    return f"choose {prizes}. ({pools})"


def _reward_buttons(
    roll: OpenRoll, reward: Reward, character: Character, whose: str, secret: bool
) -> list[Button]:
    if not reward.pending:
        return []
    if not reward.granted:
        grant = does(open_roll.grant_reward, roll, reward, True)
        deny = does(open_roll.grant_reward, roll, reward, False)
        return [
            Button(f"Grant reward{whose}", grant, primary=True, secret=secret),
            Button(f"No reward{whose}", deny, secret=secret),
        ]
    buttons = []
    for prize in reward.of_use_to(character) or reward.prizes:
        claim = does(open_roll.claim_reward, roll, reward, prize)
        buttons.append(Button(f"{prize}{whose}", claim, primary=True, secret=secret))
    return buttons
