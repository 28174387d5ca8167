"""A blow: its result and working, and what each side can do about it, with prices and outcomes.

The attack's card offers only what would help by itself. Everything else is on a private card, behind More.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from bot.cards.charms.charms import receipt_lines
from bot.cards.checks.checks import bonus_form, chance_odds, dice_lines, pools_line, price_of
from bot.cards.fights.parts import result_hint
from bot.cards.kit.card import Button, Card, Control, Form, Link, Move, Opens, does, menu_of, secret_if
from bot.cards.kit.text import capitalised, large, number, plain, sheet_of, signed_term, small, working
from bot.cards.kit.view import Kept, view
from bot.cards.rolls import parts
from bot.cards.rolls.parts import description_lines, with_a_stunt
from rules.characters.character import Character
from rules.characters.health import why_rolled_up
from rules.checks import modifiers, options
from rules.checks.check import Check
from rules.checks.modifiers import Modifier
from rules.checks.options import Option
from rules.core.errors import Refusal
from rules.dice.terms import Term, add_up
from rules.fights.defences import NO_DEFENCE
from rules.fights.fudge import answer_moves
from rules.fights.fudge.attack import Attack, Blow, Side
from rules.fights.fudge.exchange import (
    LUCKY,
    Exchange,
    charm_options,
    defending_by,
    exchanges,
    guarding,
    may_guard,
    plain_options,
)
from rules.rolls.stunt import ONE_TO_A_ROLL
from rules.table.game import Game


def headline(blow: Blow) -> str:
    return large(capitalised(blow.summary) + _wound_name(blow))


def _wound_name(blow: Blow) -> str:
    if blow.wound_name and blow.wound_name.text:
        return f" ({plain(blow.wound_name)})"
    return ""


def rolled_up(blow: Blow) -> list[str]:
    why = why_rolled_up(blow.reached, blow.landed)
    if blow.hits and why:
        return [why]
    return []


def blow_line(game: Game, blow: Blow) -> str:
    """Writes a blow on one line, for a card of several."""
    between = f"{plain(sheet_of(game, blow.attacker).name)} → {plain(sheet_of(game, blow.defender).name)}"
    if blow.wasted:
        return f"▫️ {between}: already Taken Out"
    against = "a perfect defence" if blow.perfect else blow.defence_total
    totals = f"{number(blow.attack_total)} against {against}"
    if not blow.hits:
        return f"▫️ {between}: {totals}, {blow.result}"
    result = f"{number(blow.damage)} {blow.harm}, **{blow.result}**{_wound_name(blow)}."
    return " ".join([f"💥 {between}: {totals}, {result}", *rolled_up(blow)])


def blow_working(game: Game, blow: Blow, settled: bool = True) -> list[str]:
    """Shows how each side's total is made up, and then the damage. An open card shows the pools elsewhere."""
    attacker = sheet_of(game, blow.attacker)
    defender = sheet_of(game, blow.defender)
    lines = [f"**Attack {number(blow.attack_total)}**{with_a_stunt(blow.offence.stunt)}"]
    if blow.offence.failed_outright:
        lines = ["**Attack** fails"]
    attack_working = f"{plain(blow.weapon.name)}: {working(blow.attack_items)}"
    lines += secret_if(attacker.npc, *map(small, [attack_working, *dice_lines(blow.offence)]))
    lines += receipt_lines(attacker, blow.offence.receipt, with_what_is_left=settled or blow.hits)
    lines += description_lines(blow.offence.stunt)
    lines.append(f"**Defence {blow.defence_total}**{with_a_stunt(blow.defence.stunt)}")
    lines += secret_if(defender.npc, *map(small, [defence_line(blow), *dice_lines(blow.defence)]))
    if blow.perfect:
        lines.append("A perfect defence, which no total can beat.")
    lines += receipt_lines(defender, blow.defence.receipt, with_what_is_left=settled or not blow.hits)
    lines += description_lines(blow.defence.stunt)
    if blow.hits:
        lines += map(small, _players_half_of_the_damage(blow, attacker, defender))
        lines += secret_if(attacker.npc or defender.npc, small(_damage_line(blow)))
    return lines


def _players_half_of_the_damage(blow: Blow, attacker: Character, defender: Character) -> list[str]:
    """Shows the player's half of the damage, where the whole sum would give away an NPC's half."""
    if defender.npc and not attacker.npc:
        return [f"Before soak: {_before_soak(blow)}"]
    if attacker.npc and not defender.npc and blow.soak:
        return [f"{plain(defender.name)} soaks {blow.soak} of the damage."]
    return []


def _before_soak(blow: Blow) -> str:
    return working([Term("margin", blow.margin), Term("weapon", blow.weapon.damage), *blow.added_damage])


def defence_line(blow: Blow) -> str:
    text = str(NO_DEFENCE)
    if blow.defended:
        text = f"{plain(str(blow.defended_by))}: {working(blow.defence_items)}"
    if blow.floor and blow.floor > add_up(blow.defence_items):
        text += f", but never less than Essence {blow.floor}"
    return text


def _damage_line(blow: Blow) -> str:
    line = f"**Damage**: {_before_soak(blow)} − soak {blow.soak - add_up(blow.added_soak)}"
    for term in blow.added_soak:
        line += f" {signed_term(term.but(value=-term.value))}"
    if blow.aggravated_by:
        line += f", aggravated by {plain(blow.aggravated_by[0].name)}"
    if blow.size:
        line += f". Size adds {blow.size} to every threshold"
    return line


@dataclass(frozen=True)
class Answer:
    source: str  # of those with one source, a dearer one is worth offering only if it does more
    label: str
    price: str
    move: Move
    blows: list[Blow]  # as they would then be
    gamble: str = ""  # the odds, if that outcome needs luck


class Choices:
    """The answers open to one side of a blow. An attacker's roll may be against several targets."""

    def __init__(self, game: Game, attack: Attack, side: Side, every: list[Exchange]) -> None:
        self.game = game
        self.attack = attack
        self.side = side
        self.exchange = every[side.blow]
        self.exchanges = [every[number] for number in attack.sharing(side)]
        self.sheet = self.exchange.fighter(side.defending).sheet
        self.check = self.exchange.blow.check(side.defending)
        self.gravities = [each.blow.gravity for each in self.exchanges]

    def apply(self, game: Game, modifier: Modifier) -> Attack:
        return answer_moves.modify(game, self.attack, self.side, modifier)

    def blows_with(self, check: Check) -> list[Blow]:
        return [each.with_check(self.side.defending, check) for each in self.exchanges]

    def answer(self, option: Option) -> Answer:
        blows = self.blows_with(option.preview(self.check))
        return Answer(option.source, option.label, price_of(option), does(self.apply, option.modifier), blows)

    def plain_options(self) -> list[Option]:
        return plain_options(self.game, self.attack, self.exchange, self.side.defending)

    def charm_options(self) -> list[Option]:
        return charm_options(self.game, self.exchange, self.side.defending)

    def until_enough(self, found: list[Option]) -> Iterator[Answer]:
        """Works each out, but no more of a thing than it takes to make a blow miss the defender."""
        enough = set()
        for option in found:
            if option.source not in enough:
                answer = self.answer(option)
                if self.side.defending and not answer.blows[0].hits:
                    enough.add(option.source)
                yield answer

    def stunts(self) -> list[Answer]:
        if not self.check.terms:
            return []
        return [self.answer(each) for each in options.stunts(self.game, self.sheet, self.check)]

    def chance(self) -> Iterator[Answer]:
        if self.check.terms and not self.check.stunt.unrated:
            blows = self.blows_with(self.check.but(chance=LUCKY))
            roll = does(self.apply, modifiers.chance_roll)
            yield Answer("chance", "Chance roll", "", roll, blows, gamble=chance_odds(self.check))

    def defences(self) -> Iterator[Answer]:
        """Yields Guard and the other defences, with declining last."""
        if not self.side.defending:
            return
        exchange = self.exchange
        if may_guard(self.game, self.attack, exchange):
            guard = does(answer_moves.guard, self.attack, self.side.blow)
            yield Answer("guard", "Guard now", "uses your action", guard, [guarding(exchange).blow])
        for defence in exchange.legal_defences:
            if defence == exchange.blow.defended_by:
                continue
            choose = does(answer_moves.choose_defence, self.attack, self.side.blow, defence)
            blows = [defending_by(exchange, defence).blow]
            if defence == NO_DEFENCE:
                yield Answer("decline", "Decline to defend", "adds no onslaught", choose, blows)
            else:
                yield Answer("defence", str(defence), "free", choose, blows)

    def worth(self, answer: Answer) -> int:
        """Returns how much better for this side that would be than the blows as they stand."""
        worse = sum(each.gravity for each in answer.blows) - sum(self.gravities)
        return -worse if self.side.defending else worse

    def outcome(self, answer: Answer) -> str:
        changed = [new for new, old in zip(answer.blows, self.gravities, strict=True) if new.gravity != old]
        if len(answer.blows) > 1:
            results = [f"{blow.result} for {sheet_of(self.game, blow.defender).name}" for blow in changed]
            return "; ".join(results) or "no change"
        if changed:
            return changed[0].result
        return f"still {answer.blows[0].result}"

    def button(self, answer: Answer) -> Button:
        outcome = self.outcome(answer)
        hint = result_hint(outcome, answer.price)
        if answer.gamble:
            hint = f"{answer.gamble}. At best, {outcome}"
        return Button(answer.label, answer.move, hint=hint, scope=f"{self.side} {answer.source}")

    def helpful(self) -> list[Button]:
        """Offers the cheapest way to each better outcome, from each source. The best outcomes come first."""
        found = [*self.until_enough([*self.plain_options(), *self.charm_options()]), *self.defences()]
        if self.exchange.blow.is_losing(self.side.defending):  # it would nearly always throw away a win
            found += self.chance()
        cheapest: dict[tuple[str, int], Answer] = {}
        for answer in found:
            worth = self.worth(answer)
            if worth > 0:
                cheapest.setdefault((answer.source, worth), answer)
        best_first = sorted(cheapest.values(), key=lambda each: (bool(each.gamble), -self.worth(each)))
        return [self.button(answer) for answer in best_first]

    def everything(self) -> list[Control]:
        if self.check.chance:  # which is final
            return []
        others = [*self.defences(), *self.chance()]
        if self.game.is_gm:
            others = self.stunts() + others
        plain_answers = [self.answer(each) for each in self.plain_options()]
        menus = {
            "Charms": [self.answer(each) for each in self.charm_options()],
            "Aspects and Virtues": [each for each in plain_answers if each.source != options.EXCELLENCY],
            "Motes": [each for each in plain_answers if each.source == options.EXCELLENCY],
            "Other ways": others,
        }
        controls: list[Control] = []
        for label, found in menus.items():
            controls += menu_of(label, [self.button(each) for each in found])
        if self.check.terms and not self.check.stunt:
            controls.append(stunt_form(self.attack, self.side))
        return [*controls, bonus_form("Another bonus", self.apply, self.sheet, secret=False)]


def _sides_played(game: Game, attack: Attack) -> list[Side]:
    """Returns the mover's sides, most pressing first. The GM has the players' too, after the NPCs'."""
    me = game.me

    def is_own(side: Side) -> bool:
        return me.answers_for(sheet_of(game, attack.check(side).character).decider)

    sides = [side for side in attack.sides if me.gm or is_own(side)]
    sides.sort(key=lambda side: (not is_own(side), answer_moves.urgency(attack, side)))
    one_a_check: dict[Side, Side] = {}  # an attacker has one, whatever their targets
    for side in sides:
        if answer_moves.may_add(attack, side, me.gm):
            one_a_check.setdefault(Side(attack.sharing(side)[0], side.defending), side)
    return list(one_a_check.values())


def stunt_form(attack: Attack, side: Side | None = None) -> Form:
    """Returns the form that describes a stunt. With no side, it is for whoever fills it in."""

    def side_for_it(game: Game) -> Side:
        latest = game.get(Attack, attack.id)
        sides = [side] if side else _sides_played(game, latest)
        sides.sort(key=lambda each: latest.check(each).stunt.description is not None)
        if not sides:
            raise Refusal("You have nothing in this attack to add a stunt to.")
        if latest.check(sides[0]).stunt.description:
            raise Refusal(ONE_TO_A_ROLL)
        return sides[0]

    def describe(game: Game, text: str) -> Attack:
        modifier = partial(modifiers.describe_stunt, text=text)
        return answer_moves.modify(game, game.get(Attack, attack.id), side_for_it(game), modifier)

    return replace(parts.stunt_form(describe, side_for_it), for_all=True)


def more_link(attack: Attack) -> Link:
    return Link("More…", more_view.at(attack.id), opens=Opens.APART)


@view("answers", Kept.FOLLOWING)
def more_view(game: Game, id: str, wanted: int = 0) -> Card:
    """Draws all that the reader could add to one side of one blow. `wanted` counts the sides from 1."""
    attack = game.maybe(Attack, id)
    sides = _sides_played(game, attack) if attack else []
    if not (attack and sides):
        return Card("", ["There is nothing more that you can add to that attack."], private=True)
    numbers = {each: number for number, each in enumerate(attack.sides, start=1)}
    side = next((each for each in sides if numbers[each] == wanted), sides[0])
    choices = Choices(game, attack, side, exchanges(game, attack))
    blow = attack.blows[side.blow]
    details = blow_working(game, blow, settled=False)
    lines = [blow_line(game, blow), "", *details, small(pools_line(choices.sheet))]
    controls = choices.everything()
    if len(sides) > 1:
        following = sides[(sides.index(side) + 1) % len(sides)]
        other = sheet_of(game, attack.blows[following.blow].check(not following.defending).character)
        name = sheet_of(game, attack.check(following).character).name
        controls.append(Link(f"Next: {name} against {other.name}", more_view.at(id, numbers[following])))
    kind = "defence" if side.defending else "attack"
    title = f"{plain(choices.sheet.name)}'s {kind}"
    return Card(title, lines, controls, source=more_view.at(id, numbers[side])).seen_by(game)
