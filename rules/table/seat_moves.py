"""Sitting down, leaving, and making or removing GMs."""

from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import count, tidy
from rules.table.game import REMOVED, Game
from rules.table.seat import Person, Presence, Seat
from rules.table.table import RuleSet


def mover(game: Game) -> Person:
    assert game.person, "only a person can sit down"
    return game.person


def sit(game: Game, person: Person) -> Seat:
    """Returns a person's seat, with them in it. Somebody who comes back has the points that they left with."""
    table = game.table
    seat = game.seat_of(person)
    if not (seat and seat.seated):
        limits.at_most(len(game.seats) + 1, limits.SEATS, "seats at a table")
    name = tidy(person.name)[: limits.NAME] or "Somebody"
    if seat:
        return seat.but(name=name, presence=Presence.HERE)
    return Seat(id=game.new_id(), user=person.user, name=name, points=table.settings.action_points)


def sit_as_gm(game: Game) -> Seat:
    return game.put(sit(game, mover(game)).but(gm=True))


def join(game: Game) -> None:
    old = game.seat_of(game.person)
    if old and old.removed:
        raise Refusal(REMOVED)
    seat = sit(game, mover(game))
    if old == seat:
        raise Refusal("You are already at this table. Use /play to make a character, or to play one.")
    game.put(seat)
    if old and old.seated:
        game.tell(seat, "is back at the table.")
    elif game.table.plays(RuleSet.BIDDING):
        game.tell(seat, f"joins the table with {count(seat.points, 'Action point')}.")
    else:
        game.tell(seat, "joins the table.")


def leave(game: Game) -> None:
    me = game.me
    keep_a_gm(game, me)
    game.put(me.vacated())
    game.tell(me, "leaves the table. Their points and characters are kept for their return.")


def keep_a_gm(game: Game, seat: Seat) -> None:
    """Refuses if, without this seat, the table would have no GM who is here."""
    if not seat.gm:
        return
    others = _other_gms(game, seat)
    if not others:
        raise Refusal("A table needs a GM. Hand it over with /gm add first, or end it with /table close.")
    if not any(other.here for other in others):
        raise Refusal(
            "Every other GM is away, and a table needs one who is here. Add one with /gm add first."
        )


def _other_gms(game: Game, seat: Seat) -> list[Seat]:
    return [other for other in game.seats if other.gm and other.id != seat.id]


def left_the_server(game: Game, user: str) -> None:
    for seat in game.all(Seat, user):
        if seat.seated:
            game.put(seat.vacated())
            game.tell(seat, "has left the server, and so the table.")


def away(game: Game, person: Person | None = None) -> None:
    """Marks somebody as away, or as back."""
    seat = game.seated(person) if person else game.me
    game.act_for(seat.id)
    if not seat.here:
        game.put(seat.but(presence=Presence.HERE))
        game.tell(seat, "is back at the table.")
        return
    if seat.gm and not any(other.here for other in _other_gms(game, seat)):
        raise Refusal("The only GM can't be away, since every vote needs a GM. Add another with /gm add.")
    game.put(seat.but(presence=Presence.AWAY))
    game.tell(seat, "is away, and out of votes and turns until /table join.")


def add_gm(game: Game, person: Person) -> None:
    _require_gm_or_manager(game)
    seat = game.seat_of(person)
    if seat and seat.gm:
        raise Refusal(f"{seat.name} is already a GM.")
    if person.bot:
        raise Refusal(f"{person.name} is a bot, and couldn't answer a vote. Name a person.")
    if person.user == mover(game).user:
        game.put(sit(game, person))
    seat = game.seated(person)  # sitting down is how somebody agrees to be in the game
    game.put(seat.but(gm=True))
    game.tell(seat, "is now a GM.")


def remove(game: Game, person: Person) -> None:
    """Makes a GM a player, or takes a player's seat and keeps them out."""
    _require_gm_or_manager(game)
    seat = game.seat_of(person) or game.seated(person)  # leaving first is no way round it
    if seat.removed:
        raise Refusal(f"{seat.name} has been removed already. /table show can let them back.")
    keep_a_gm(game, seat)
    if seat.gm:
        game.put(seat.but(gm=False, plays=False))
        game.tell(seat, "is no longer a GM, and stays as a player.")
    else:
        game.put(seat.but(presence=Presence.REMOVED))
        game.tell(seat, "is removed from the table, until a GM lets them back from /table show.")


def let_back(game: Game, seat: Seat) -> None:
    game.override()
    game.put(seat.vacated())
    game.tell(seat, "may sit down again, with /table join.")


def _require_gm_or_manager(game: Game) -> None:
    """Allows the GM, or whoever manages the server. Otherwise a table whose GM has gone would be stuck."""
    game.require_table()
    if not game.is_gm:
        if not mover(game).manager:
            raise Refusal("Only the GM can do that, or a member with Manage Server if the GM has gone.")
        game.tell("A member with Manage Server steps in.")
    game.overriding = True
