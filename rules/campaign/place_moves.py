"""Where a game is played: closing it, restoring it, losing a channel, and moving what is in play."""

from rules.campaign.record_types import LIFECYCLES
from rules.core.errors import OnlyTheGm, Refusal
from rules.core.records import Live
from rules.core.text import count
from rules.table.game import Game
from rules.table.seat_moves import mover, sit_as_gm
from rules.table.table import Table


def close(game: Game) -> None:
    """Closes the table. Everything is left as it stands, with no channel that leads to it."""
    table = game.table
    game.undoable = False
    game.put(table.but(places=(), last_places=table.places))


def close_as_gm(game: Game) -> None:
    game.require_gm()
    if game.table.closed:
        raise Refusal("That table is closed already.")
    close(game)
    game.tell(game.me, "has closed the table. For 30 days, a GM can bring it back with /table restore.")


def may_restore(game: Game) -> bool:
    """Returns whether the mover is a GM or manages the server. Else a game whose GM has gone would be lost."""
    return game.is_gm or mover(game).manager


def restore(game: Game, other_places: tuple[str, ...], taken: set[str]) -> None:
    """Brings a closed game back, here.

    `other_places` are those of its linked channels that it can have back, and `taken` the threads and channels
    that other tables now have.
    """
    if not may_restore(game):
        raise OnlyTheGm
    seat = sit_as_gm(game)
    table = game.table
    game.undoable = False
    game.restoring = True
    game.tell(seat, f"restores the game, at chapter {table.chapter}. See /table show.")
    if game.place not in table.last_places:
        game.put(table.moved_to((game.place,), game.in_a_private_thread))
        gather(game, table.open_home)
        return
    places = tuple(each for each in table.last_places if each == game.place or each in other_places)
    game.put(table.moved_to(places, private=False))
    lost = taken | set(table.last_places).difference(places, table.open_home)
    for record in game.all(Live):
        if record.place in lost:
            game.put(record.put_away())
        game.redraw(record)


def gather(game: Game, open_home: tuple[str, ...]) -> None:
    """Brings here what everyone could see of a game that has moved, and puts the rest away."""
    put_away = 0
    for record in game.all(Live):
        if record.place == game.place or (record.place and record.audience in open_home):
            game.redraw(game.put(game.placed_here(record)))
        else:
            game.put(record.put_away())
            put_away += 1
    if put_away:
        game.tell(
            f"Put away, since not everyone could see them: {count(put_away, 'card')} from other threads."
            " Their owners can bring them out from /table show."
        )


def keep_within_reach(game: Game) -> None:
    """Moves or puts away what is in play in a channel that the table has lost, by an unlinking or an undo."""
    records = list(game.changed_of(Live).values())
    if any(old.places != new.places for old, new in game.changes_to(Table)):
        records += game.all(Live)
    for record in records:
        table = game.table
        if not (record.open and record.place and table.home) or record.place in table.places:
            continue
        if record.audience in table.former_homes:
            game.put(record.but(place=table.home, channel=table.home))
        elif record.channel and record.channel not in table.places:
            game.put(record.put_away())


def may_bring_here(game: Game, record: Live) -> bool:
    """Returns whether the mover may show a record here. Only its owner may, or the GM once they have left."""
    seat = game.my_seat
    if seat is None or not record.open or game.may_show_here(record):
        return False
    if record.place and not record.portable:
        return False
    needed = [game.maybe(Live, id) for id in record.needs]
    if any(each and each.one_to_a_place for each in needed):
        return False  # an attack goes wherever its fight does
    if seat.answers_for(record.owner):
        return True
    return seat.gm and record.owner not in (each.id for each in game.seats)


def bring_here(game: Game, record: Live) -> Live:
    if game.typed_in:
        game.place = game.typed_in
        game.typed_in = ""
    if record.one_to_a_place and game.all(type(record), game.place):
        raise Refusal(f"There is already {record.a_noun()} here. Bring this one to another thread.")
    for other in game.all(Live):
        if record.id in other.needs:
            game.put(other.but(place=game.place))
    game.tell(game.me, f"brings {record.a_noun()} here.")
    return game.put(record.but(place=game.place))


def lose_place(game: Game, place: str) -> None:
    """Takes a deleted channel or thread out of the game. If that was its last, the game is kept whole."""
    table = game.table
    if table.closed:
        return
    if table.places == (place,):
        close(game)
        return
    game.undoable = False
    game.put(table.without_place(place))
    for lifecycle in LIFECYCLES:
        if not issubclass(lifecycle.kind, Live):
            continue
        for record in game.all(lifecycle.kind):
            if record.place == place:
                lifecycle.lose_place(game, record)
