"""The story bank: what it holds, the traits that it has sold, and buying or testing one."""

from bot.cards.kit.card import Button, Card, Control, Field, Form, Move, does, menu_of
from bot.cards.kit.text import bold, large, plain
from bot.cards.kit.view import Kept, view
from rules.bids import story_bank
from rules.core.text import count, fold, whole_number
from rules.ranks import rank_tests
from rules.ranks.ranked_traits import Detail, bought_traits
from rules.table import points, table_moves
from rules.table.game import Game


@view("bank", Kept.FRESH)
def bank_view(game: Game) -> Card:
    table = story_bank.require_bank(game)
    held = points.held(game)
    lines = [large(f"The bank holds {table.bank}.")]
    for seat in game.seats:
        if seat.has_a_purse:
            in_play = f" (and {held[seat.id]} held in play)" if held.get(seat.id) else ""
            lines.append(f"{plain(seat.name)}: {count(seat.points, 'Action point')}{in_play}")
    lines += ["", *trait_lines(game)]
    controls: list[Control] = [*_test_menus(game), buying_form()]
    if game.is_gm:
        label = "Stop playing with a purse" if game.me.plays else "Play with a purse"
        controls.append(Button(label, does(table_moves.choose_to_play, not game.me.plays)))
    return Card("The story bank", lines, controls, private=True)


def trait_lines(game: Game) -> list[str]:
    """Lists the traits bought so far, with a line for each subject."""
    by_subject: dict[str, list[Detail]] = {}
    for detail in bought_traits(game):
        by_subject.setdefault(fold(detail.subject.text), []).append(detail)
    lines = []
    for details in by_subject.values():
        ratings = ", ".join(f"{plain(each.trait)} {each.rating} ({each.rank})" for each in details)
        lines.append(f"{bold(details[0].subject)}: {ratings}")
    return lines


def _test_menus(game: Game) -> list[Control]:
    """Returns a menu that tests a bought trait, and one that rolls against it."""
    traits = {each.label: each.name.text for each in bought_traits(game)}
    tests = [Button(label, does(rank_tests.start, name)) for label, name in traits.items()]
    against = [
        Button(f"Against {label}", does(rank_tests.start, "Mediocre", name), hint="You start from Mediocre")
        for label, name in traits.items()
    ]
    return menu_of("Test a trait…", tests) + menu_of("Roll against a trait…", against)


def buying_form() -> Form:
    fields = [
        Field("subject", "Who or what has it, such as the wood"),
        Field("trait", "The trait, such as Spooky"),
        Field("rating", "Its rating, which is also its price"),
    ]

    def read(said: dict[str, str]) -> Move:
        rating = whole_number(said["rating"], "The rating") or 0
        return does(story_bank.buy, said["subject"], said["trait"], rating)

    return Form("Buy a trait", fields, read, Game.require_seat, for_all=True)
