"""A temporary Aspect, a compel, and what the GM is offered when time has passed."""

from bot.cards.kit.card import MENU_LENGTH, Button, Card, Field, Form, Move, Tone, does
from bot.cards.kit.live import card_of
from bot.cards.kit.text import character_name, large, plain, quoted, small, who
from bot.cards.kit.view import Kept, view
from rules.campaign import scene_moves, time_moves
from rules.characters.character import Character, by_name, name_among
from rules.charms.wording import say_effects
from rules.checks.modifiers import ASPECT_COST
from rules.fights import aspect_moves, order
from rules.fights.fight import Fight
from rules.scenes import compel
from rules.scenes.compel import COMPEL_PAYS, Compel
from rules.scenes.temporary_aspect import Standing, TemporaryAspect
from rules.table.finding import say_names
from rules.table.game import Game


@card_of(TemporaryAspect)
def aspect_card(game: Game, aspect: TemporaryAspect) -> Card:
    title = f"Aspect: {plain(aspect.name)}"
    bearers = [game.maybe(Character, id) for id in aspect.on]
    what = f"On {plain(say_names(filter(None, bearers))) or 'the scene'}"
    if aspect.effects:
        what += f": {plain(say_effects(aspect.effects))}"
    if aspect.standing is Standing.ASKED:
        controls = [
            Button("Allow", does(aspect_moves.allow, aspect), primary=True),
            Button("No", does(aspect_moves.refuse, aspect)),
        ]
        lines = [f"{what}.", f"{who(game, aspect.seat)} wants to place it, if the GM allows."]
        return Card(title, lines, controls, Tone.WAITING, call="an Aspect to allow.", reminds=True)
    if aspect.standing is Standing.PLACED:
        lines = [f"{what}.", small(f"Until the scene ends, anyone here can invoke it for {ASPECT_COST}.")]
        return Card(title, lines, [Button("Remove", does(aspect_moves.remove, aspect))], Tone.GOOD)
    if aspect.standing is Standing.REFUSED:
        return Card(title, ["It wasn't placed."])
    return Card(title, [f"{what}.", "It has since gone."])


def place_form(game: Game, fight: Fight) -> Form:
    named = dict(list(by_name(order.sheets(game, fight)).items())[:MENU_LENGTH])
    fields = [Field("name", "The Aspect, such as Slick with oil")]
    if named:
        label = "On whom? Or leave it on the scene"
        fields.append(Field("on", label, required=False, choices=list(named), several=True))
    fields.append(Field("effect", "Any effect, such as -2 Mobility", required=False))

    def read(said: dict[str, str]) -> Move:
        bearers = [named[name] for name in said.get("on", "").splitlines()]
        return does(aspect_moves.place_on, said["name"], bearers, said.get("effect"))

    return Form("Place an Aspect", fields, read, Game.require_seat, for_all=True)


def compel_form(game: Game, fight: Fight) -> list[Form]:
    offers = {}
    for character in order.sheets(game, fight):
        if character.npc:
            continue
        name = name_among(character, game.all(Character, character.key))
        for aspect in compel.compellable(game, character, fight.place):
            offers[f"{character.name}: {aspect}"] = (name, aspect)
    if not offers:
        return []
    fields = [
        Field("aspect", "Whose, and which?", choices=list(offers)[:MENU_LENGTH]),
        Field("complication", "What does it make happen?", required=False, long=True),
    ]

    def read(said: dict[str, str]) -> Move:
        name, aspect = offers[said["aspect"]]
        return does(compel.compel, name, aspect, said.get("complication"))

    return [Form("Compel an Aspect", fields, read, Game.require_gm, for_all=True)]


@card_of(Compel)
def compel_card(game: Game, offer: Compel) -> Card:
    title = f"{character_name(game, offer.character)} is compelled"
    lines = [large(plain(offer.aspect)), *quoted(offer.complication)]
    if offer.accepted:
        return Card(title, [*lines, f"Accepted, for {COMPEL_PAYS} Agency."], tone=Tone.GOOD)
    if offer.lapsed:
        return Card(title, [*lines, "It went unanswered."])
    if offer.done:
        return Card(title, [*lines, "Refused."])
    controls = [
        Button(f"Accept: gain {COMPEL_PAYS} Agency", does(compel.accept, offer), primary=True),
        Button("Refuse: free", does(compel.refuse, offer)),
    ]
    call = "the GM compels an Aspect. Accept or refuse?"
    return Card(title, lines, controls, Tone.WAITING, call=call, reminds=True)


@view("unfinished", Kept.FOLLOWING)
def still_fighting_view(game: Game, id: str) -> Card:
    fight = game.maybe(Fight, id)
    if fight is None or fight.ended:
        return Card("", ["The fight is over."], private=True)
    end = Button("End the fight too", does(scene_moves.end_fight_with_its_scene, fight), primary=True)
    return Card("", ["The fight here is still going on."], [end], private=True)


@view("scene", Kept.UNTIL_USED)
def scene_offer_view(game: Game, number: int) -> Card:
    """Offers to end the scene after the time that passed in entry `number`, until the table's next move."""
    game.require_gm()
    latest = next(game.stored.entries())
    if latest.number != number:
        return Card("", ["Play has moved on since that time passed."], private=True)
    end = Button("End the scene too", does(time_moves.end_scene_after, latest), primary=True)
    line = "The scene goes on, with its Charms, Aspects and lost Health. Only sleep or a whole day ends it."
    return Card("", [line], [end], private=True)
