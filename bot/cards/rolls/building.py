"""The private card on which a roll is built by choosing, with its pool, price and odds shown before it is made."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.cards.kit.card import (
    BACK,
    MY_CHARACTER,
    Button,
    Card,
    Control,
    Field,
    Form,
    Move,
    does,
    menu_of,
    tick,
)
from bot.cards.kit.dice import asked, difficulty_of
from bot.cards.kit.text import dice, dotted, large, number, percent, plain, small, working
from bot.cards.kit.view import Kept, view
from bot.cards.rolls.parts import offer_button, stunt_form
from rules.characters.character import Character
from rules.characters.costs import Cost, Purchase
from rules.characters.traits import VIRTUES, family
from rules.checks import check_moves, fitting, modifiers
from rules.checks.check import FUDGE_DICE, Check
from rules.checks.modifiers import NOTHING_DECLARED
from rules.core.errors import Refusal
from rules.core.records import Played
from rules.core.text import signed
from rules.dice.notation import read_check, read_pool
from rules.dice.odds import botch_chance, odds_of
from rules.dice.pools import FUDGE, Handful, Sum
from rules.dice.terms import Role, Term
from rules.rolls import attempts, drafts, roll_moves, stunt_moves
from rules.rolls.drafts import Draft
from rules.rolls.offers import offers, toggled
from rules.sheets import sheet_moves
from rules.sheets.making import usual_abilities
from rules.table.game import Game
from rules.table.paying import after_paying, what_is_left
from rules.table.pool_words import names_for, specialties_of
from rules.table.table import RuleSet

DIFFICULTIES = range(1, 11)
TARGETS = range(2, 17)  # of a check
BONUSES = (1, 2, 3, 4, -1, -2, -3, -4)


def rolls_d10s(game: Game) -> bool:
    """Returns whether any of the table's rules use pools of d10s."""
    table = game.table
    return not table.plays_5df or any(map(table.plays, (RuleSet.STUNTS, RuleSet.TASKS, RuleSet.PROWESS)))


@view("roll", Kept.WATCHING)
def building_view(game: Game) -> Card:
    character = game.character()
    new = Draft(game.me.id, character.id, fudge=not rolls_d10s(game), id="new")
    draft = drafts.draft_of(game, character) or new
    lines = ["Choose an Attribute, and then an Ability. Nothing is spent until you roll."]
    controls = [*_first_menu(character, draft), *_ability_menu(character, draft)]
    if draft.pool:
        try:
            lines, more = _preview(game, character, draft)
            controls += more
        except Refusal as refusal:  # the sheet has changed since
            lines = [f"⚠️ {plain(str(refusal))}"]
            controls.append(Button("Start again", drafts.drop))
    may_switch = rolls_d10s(game) if draft.fudge else game.table.plays_5df
    if may_switch and not draft.secret:  # a check can't be secret
        other = draft.but(fudge=not draft.fudge, spends=(), difficulty=None)
        controls.append(Button("Use d10s" if draft.fudge else "Use 5dF", does(drafts.keep, other)))
    what = "a check" if draft.fudge else "a roll"
    return Card(f"{plain(character.name)}: {what}", lines, [*controls, BACK], private=True)


def _first_menu(character: Character, draft: Draft) -> list[Control]:
    """Returns the menu of Attributes, which ends with the traits that are rolled alone."""
    names = [name for name in character.traits if character.role(name) is Role.ATTRIBUTE]
    names += ["Willpower", "Essence"]
    names += [name for name in character.traits if name in VIRTUES or character.is_background(name)]
    options = []
    for name in names:
        choose = does(drafts.keep, draft.but(attribute=name, specialties=(), spends=()))
        options.append(Button(f"{name} {character.term(name).value}", choose, scope="first"))
    return menu_of(draft.attribute or "An Attribute…", options)


def _ability_menu(character: Character, draft: Draft) -> list[Control]:
    """Returns the menu of the sheet's Abilities, best first, and then of those that it lacks."""
    options = []
    own = [name for name in character.traits if character.role(name) is Role.ABILITY]
    own.sort(key=lambda name: (-character.traits[name], name))
    # In a pool, any of these words would mean the specialty, or one of the kinds.
    taken = {each.name for each in character.specialties} | {
        family(name) for name in own if family(name) != name
    }
    lacked = [name for name in usual_abilities(character) if character.role(name) is Role.ABILITY]
    for name in dict.fromkeys([*own, *lacked]):
        if name in taken and not character.traits.get(name):
            continue
        choose = does(drafts.keep, draft.but(ability=name, specialties=(), spends=()))
        options.append(Button(f"{name} {character.term(name).value}", choose, scope="ability"))
    if draft.ability:
        options.insert(
            0, Button("No Ability", does(drafts.keep, draft.but(ability="", specialties=(), spends=())))
        )
    return menu_of(draft.ability or "An Ability…", options)


def additions_menu(
    game: Game, character: Character, draft: Draft, terms: tuple[Term, ...], helps: Callable[[Purchase], bool]
) -> list[Control]:
    """Returns the menu of specialties, and of whatever can be bought that helps a roll of these terms."""
    options = []
    for specialty in specialties_of(draft.ability, character):
        if specialty.name == draft.attribute:  # in a pool, the one name can't mean both
            continue
        chosen = specialty.name in draft.specialties
        names = tuple(sorted(set(draft.specialties) ^ {specialty.name}))
        choose = does(drafts.keep, draft.but(specialties=names))
        options.append(tick(specialty.name, chosen, choose, hint=f"A specialty: +{specialty.rating}"))
    for offer in offers(game, character, terms, draft.spends, helps):
        choose = does(drafts.keep, draft.but(spends=toggled(draft.spends, offer.spend)))
        options.append(replace(offer_button(offer, offer.spend in draft.spends, choose), scope="spend"))
    return menu_of("Specialties, Charms, motes…", options)


def _preview(game: Game, character: Character, draft: Draft) -> tuple[list[str], list[Control]]:
    """Returns the pool, odds and price of a draft, with the controls that add to it and make it."""
    show = _check_preview if draft.fudge else _pool_preview
    lines, cost, controls = show(game, character, draft)
    if cost:
        left = what_is_left(after_paying(character, cost), cost)
        lines += [f"It costs **{plain(str(cost))}**.", small(f"That leaves {plain(left)}")]
    lines.append(small(f"To type it: {_as_typed(draft)}"))
    controls += _circumstances_menu(draft)
    # A button that was drawn for another draft or another price is dead.
    scope = f"{draft.but(id='new')} {cost}"
    return lines, [*controls, *(replace(each, scope=scope) for each in _ways_to_make_it(game, draft))]


def _pool_preview(game: Game, character: Character, draft: Draft) -> tuple[list[str], Cost, list[Control]]:
    pool = read_pool(draft.pool, names_for(game, character))
    ahead = attempts.preview(game, character, attempts.ask(pool, draft.difficulty))
    odds = odds_of(ahead.pool)
    chances = f"About {float(odds.mean):.1f} successes, and {percent(odds.at_least(1))} for any"
    if ahead.difficulty:
        chance = percent(odds.at_least(ahead.difficulty.total))
        chances = f"**{chance}** to meet {difficulty_of(ahead.difficulty)}"
    details = dotted([asked(ahead.pool), f"botches in {percent(botch_chance(ahead.pool))}"])
    lines = [large(dice(ahead.pool.size) + (", in secret" if draft.secret else "")), chances, small(details)]
    menu = additions_menu(game, character, draft, pool.terms, partial(attempts.adds_to, character, pool))
    return lines, ahead.cost, menu


def _check_preview(game: Game, character: Character, draft: Draft) -> tuple[list[str], Cost, list[Control]]:
    terms, spends = read_check(draft.pool, names_for(game, character))
    bare = Check(character.id, terms)
    check = modifiers.before_the_dice(game.copy(), character, bare, NOTHING_DECLARED, spends)
    odds = odds_of(Sum((Handful(number=FUDGE_DICE, sides=FUDGE, sign=1),), check.items))
    chances = f"{percent(odds.at_least(check.total))} for {number(check.total)} or more"
    if draft.difficulty:
        chances = f"**{percent(odds.at_least(draft.difficulty))}** to meet {draft.difficulty}"
    later = "Aspects, Virtues and a stunt can come after the dice."
    lines = [large(f"{number(check.total)} + 5dF"), chances, small(f"{working(check.items)}. {later}")]
    helps = partial(fitting.comes_before_the_dice, character, bare)
    return lines, check.receipt.paid, additions_menu(game, character, draft, terms, helps)


def _as_typed(draft: Draft) -> str:
    command = "/check" if draft.fudge else "/roll"
    against = f" vs {draft.difficulty}" if draft.difficulty else ""
    secret = " secret: True" if draft.secret else ""
    return f"{command} {plain(draft.pool)}{against}{secret}"


def _circumstances_menu(draft: Draft) -> list[Control]:
    options = []
    for each in TARGETS if draft.fudge else DIFFICULTIES:
        chosen = draft.difficulty == each
        label = f"Target {each}" if draft.fudge else f"Difficulty {each}"
        options.append(tick(label, chosen, does(drafts.keep, draft.but(difficulty=None if chosen else each))))
    for each in BONUSES:
        chosen = draft.bonus == each
        label = f"{signed(each)} from the GM"
        options.append(tick(label, chosen, does(drafts.keep, draft.but(bonus=0 if chosen else each))))
    if not draft.fudge:
        hide = does(drafts.keep, draft.but(secret=not draft.secret))
        options.append(tick("In secret", draft.secret, hide, hint="Only you and the GM see it"))
    return menu_of("Difficulty, bonus, secrecy…", options)


def _ways_to_make_it(game: Game, draft: Draft) -> list[Button | Form]:
    roll: Move = does(roll_moves.roll, draft.pool, draft.difficulty, secret=draft.secret)
    if draft.fudge:
        roll = does(check_moves.make, draft.pool, draft.difficulty, NOTHING_DECLARED)
    ways: list[Button | Form] = [Button("Roll", does(_make, roll), primary=True, then=MY_CHARACTER)]

    def stunt(game: Game, description: str) -> Played:
        return _make(game, does(stunt_moves.start, draft.pool, None, draft.difficulty, description))

    if game.table.plays(RuleSet.STUNTS) and not (draft.fudge or draft.secret):
        ways.append(replace(stunt_form(stunt, Game.require_seat), primary=True, then=MY_CHARACTER))

    def save(said: dict[str, str]) -> Move:
        return does(sheet_moves.set_macro, None, said["name"], draft.pool)

    name = Field("name", "A name for it, in letters", example="shoot")
    return [*ways, Form("Save as a macro", [name], save, Game.require_seat)]


def _make(game: Game, move: Move) -> Played:
    """Makes the roll and drops its draft, so that a second tap can't make it twice."""
    drafts.drop(game)
    return move(game)
