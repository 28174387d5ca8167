"""What the GM is offered after time has passed, or a scene has ended."""

from bot.cards.card import Button, Card, Source, does
from rules.campaign import scene_moves, time_moves
from rules.combat.fight import Fight
from rules.table.game import Game


def still_fighting_view(game: Game, id: str) -> Card:
    fight = game.maybe(Fight, id)
    if fight is None or fight.ended:
        return Card("", ["The fight is over."], private=True)
    end = Button("End the fight too", does(scene_moves.end_fight_with_its_scene, fight), primary=True)
    source = Source("unfinished", id, game.stored.revision(id))
    return Card("", ["The fight here is still going on."], [end], private=True, source=source)


def scene_offer_view(game: Game, number: str) -> Card:
    """`number` is the entry in which the time passed. The offer stands until the table's next move."""
    game.require_gm()
    latest = next(game.stored.entries())
    if latest.number != int(number):
        return Card("", ["Play has moved on since that time passed."], private=True)
    end = Button("End the scene too", does(time_moves.end_scene_after, latest), primary=True)
    line = "The scene goes on, with its Charms, Aspects and lost Health. Only sleep or a whole day ends it."
    return Card("", [line], [end], private=True, source=Source("scene", number))
