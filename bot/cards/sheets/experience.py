"""The private card on which XP is spent. Each purchase is a form, filled in with its suggested price."""

from dataclasses import replace

from bot.cards.kit.card import BACK, MENU_LENGTH, Card, Control, Field, Form, Move, does, menu_of
from bot.cards.kit.text import large, plain, small
from bot.cards.kit.view import Kept, view
from bot.cards.sheets.making import CHARM_FIELDS, charm_changes, form_for
from rules.characters.character import Character
from rules.core.text import whole_number
from rules.dice.terms import Role
from rules.sheets import experience
from rules.sheets.experience import Price, rating_of, suggested_price, xp_of
from rules.sheets.making import usual_abilities
from rules.table.game import Game
from rules.tasks.pairs import abilities_of


@view("xp", Kept.WATCHING)
def experience_view(game: Game) -> Card:
    character = game.character()
    title = f"{plain(character.name)}: XP"
    xp = xp_of(character).value
    if not xp:
        line = "There is no XP to spend yet. The GM awards it from `/play`."
        return Card(title, [line], [BACK], private=True)
    others = []
    abilities = []
    for trait in dict.fromkeys([*character.traits, "Willpower", "Essence", *usual_abilities(character)]):
        price = suggested_price(character, trait)
        if price and character.role(trait) is Role.ABILITY:
            abilities.append(_raising_form(character, trait, price))
        elif price:
            others.append(_raising_form(character, trait, price))
    controls: list[Control] = [
        *menu_of("Raise an Ability…", abilities),
        *menu_of("Raise an Attribute, a Virtue or more…", others),
        *_specialty_form(character),
        _charm_form(character),
        BACK,
    ]
    lines = [
        large(f"{xp} XP to spend"),
        small("The prices are a Solar's. You can change one before you pay it."),
    ]
    return Card(title, lines, controls, private=True)


def _price_field(character: Character, price: Price) -> Field:
    label = f"Its price, of your {xp_of(character).value} XP"
    if price.favoured is not None:
        label += f" ({price.favoured} if favoured)"
    return Field("price", label, str(price.usual))


def _price_in(said: dict[str, str]) -> int:
    return whole_number(said["price"], "The price") or 0


def _raising_form(character: Character, trait: str, price: Price) -> Form:
    def read(said: dict[str, str]) -> Move:
        return does(experience.raise_trait, character.id, trait, _price_in(said))

    rating = rating_of(character, trait)
    form = form_for(f"{trait} {rating} → {rating + 1}", character, [_price_field(character, price)], read)
    hint = f"{price.usual} XP"
    if price.favoured is not None:
        hint += f", or {price.favoured} if favoured"
    if (price.favoured or price.usual) > xp_of(character).value:
        hint += ": more than you have"
    return replace(form, hint=hint)


def _specialty_form(character: Character) -> list[Form]:
    abilities = abilities_of(character)
    if not abilities:
        return []

    def read(said: dict[str, str]) -> Move:
        return does(experience.buy_specialty, character.id, said["ability"], said["name"], _price_in(said))

    fields = [
        Field("ability", "In which Ability?", choices=abilities[:MENU_LENGTH]),
        Field("name", "The specialty", example="Swords"),
        _price_field(character, Price(experience.SPECIALTY)),
    ]
    return [form_for("Buy a specialty", character, fields, read)]


def _charm_form(character: Character) -> Form:
    def read(said: dict[str, str]) -> Move:
        return does(experience.buy_charm, character.id, said["name"], charm_changes(said), _price_in(said))

    price = _price_field(character, Price(experience.CHARM, experience.FAVOURED_CHARM))
    return form_for("Buy a Charm", character, [*CHARM_FIELDS, price], read)
