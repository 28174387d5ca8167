"""Opening a table, linking channels to it, and changing its settings."""

from typing import NamedTuple

from rules.characters.character import Character
from rules.characters.fight_kind import FightKind
from rules.characters.health import Health
from rules.core import limits
from rules.core.durations import DAY, read_duration, say_duration
from rules.core.errors import Refusal
from rules.core.records import Live
from rules.core.text import Choice, count, fold, listing
from rules.table.finding import say_names
from rules.table.game import Game
from rules.table.seat import Seat
from rules.table.seat_moves import mover, sit, sit_as_gm
from rules.table.table import LONGEST_TIMER, SHORTEST_TIMER, Settings, Table, read_rule_sets


class Rounding(Choice):
    UP = "up"
    NEAREST = "nearest"


class WouldHeal(Refusal):
    """Another kind of fight would heal somebody, and the GM hasn't been asked."""

    def __init__(self, names: str) -> None:
        super().__init__(
            "Another kind of fight heals everyone. Use /table settings fights, which asks first."
        )
        self.names = names


def open_table(game: Game, server: str, rules: str | None = None, fights: str | None = None) -> Table:
    """Opens a table here, with the mover as its GM. The `Game` already has the new table's id."""
    settings = Settings(rule_sets=read_rule_sets("all" if rules is None else rules))
    if fights is not None:
        settings = settings.but(fights=FightKind.read(fights), fights_chosen=True)
    table = Table(id=game.table_id, server=server, settings=settings)
    table = game.put(table.moved_to((game.place,), game.in_a_private_thread))
    seat = sit_as_gm(game)
    game.undoable = False
    game.tell(seat, "opens the table, and is its GM.")
    return table


def require_may_take_place(game: Game) -> None:
    """Refuses those who may not give a thread its own table, since that cuts it off from its channel's game."""
    if not game.table_id or game.place in game.table.places:
        return
    if game.is_gm or mover(game).manager:
        return
    if any(record.one_to_a_place for record in game.all(Live, game.place)):
        raise Refusal("A bid or a fight is still open in that channel. End it first.")
    if not game.my_seat:
        raise Refusal(
            "This thread is part of its channel's game. Only that table can give it a game of its own."
        )
    if any(game.stored.entries(place=game.place)):
        raise Refusal("The channel's game is played in this thread, so only its GM can give it another.")


def open_solo_table(game: Game) -> None:
    """Opens a table for one, to keep the stunt of a person who has no seat."""
    if not game.maybe(Table, game.table_id):
        game.put(Table(id=game.table_id, solo=True))
        game.put(sit(game, mover(game)))


def link(game: Game, place: str, unlink: bool = False) -> None:
    game.require_gm()
    if unlink:
        _unlink(game, place)
        return
    table = game.table
    if place in table.places:
        raise Refusal("That channel is already linked to this table.")
    game.put(table.but(places=(*table.places, place), secluded=(*table.secluded, place)))
    game.tell(game.me, "links a channel to the table.")


def _unlink(game: Game, place: str) -> None:
    table = game.table
    if place not in table.places:
        raise Refusal("That channel is not linked to this table.")
    if len(table.places) == 1:
        raise Refusal("That is the table's only channel. To end the game, use /table close.")
    game.put(table.without_place(place))
    game.tell(game.me, "unlinks a channel from the table.")


class NewSettings(NamedTuple):
    """Changes to the settings, as typed. None leaves a setting as it is."""

    action_points: int | None = None
    rounding: str | None = None
    story_bank: bool | None = None
    timer: str | None = None
    agency: int | None = None
    mortal_stunts: int | None = None
    rules: str | None = None
    gm_plays: bool | None = None
    fights: str | None = None
    may_heal: bool = False  # the GM has agreed to what a new kind of fight does to wounds


def change_settings(game: Game, changes: NewSettings) -> None:
    game.require_gm()
    settings = game.table.settings
    said = []
    if changes.action_points is not None:
        limits.within(changes.action_points, 0, limits.NUMBER, "Action points")
        settings = settings.but(action_points=changes.action_points)
        said.append(f"{count(settings.action_points, 'Action point')} a chapter")
    if changes.rounding is not None:
        settings = settings.but(round_to_nearest=Rounding.read(changes.rounding) is Rounding.NEAREST)
        said.append("stunts round to nearest" if settings.round_to_nearest else "stunts round up")
    if changes.story_bank is not None:
        settings = settings.but(story_bank=changes.story_bank)
        said.append("story bank on" if settings.story_bank else "story bank off")
    if changes.timer is not None:
        settings = settings.but(timer=_read_timer(changes.timer))
        said.append(f"turn timer {say_duration(settings.timer)}" if settings.timer else "turn timer off")
    if changes.agency is not None:
        limits.within(changes.agency, 0, limits.NUMBER, "Agency")
        settings = settings.but(agency=changes.agency)
        said.append(f"{settings.agency} Agency a chapter")
    if changes.mortal_stunts is not None:
        limits.within(changes.mortal_stunts, 2, 3, "A mortal's bonus for each stunt level")
        settings = settings.but(lesser_mortal_stunts=changes.mortal_stunts == 2)
        said.append(f"mortals' stunts give +{changes.mortal_stunts} a level")
    if changes.rules is not None:
        settings = settings.but(rule_sets=read_rule_sets(changes.rules))
        said.append(f"the table plays {', '.join(settings.rule_sets)}")
    if changes.fights is not None:
        settings = settings.but(fights=FightKind.read(changes.fights), fights_chosen=True)
        said.append(f"fights are {settings.fights}")
    healed = _refit_characters(game, settings.fights, changes.may_heal)
    game.put(game.table.but(settings=settings))
    if said:
        game.tell(game.me, f"changes the settings: {listing(said)}.")
    if healed:
        game.tell("Everyone is whole again.")
    if changes.gm_plays is not None:
        choose_to_play(game, changes.gm_plays)
    if not settings.story_bank:
        for seat in game.seats:
            if seat.plays:
                _set_playing(game, seat, False)


def _refit_characters(game: Game, kind: FightKind, may_heal: bool) -> bool:
    """Sets everyone up for another kind of fight, which heals them. Returns whether anyone was hurt."""
    if kind is game.table.settings.fights:
        return False
    if any(record.is_a_fight for record in game.all(Live)):
        raise Refusal("A fight is under way. The kind of fight can be changed once it is over.")
    characters = game.all(Character)
    hurt = [each for each in characters if each.health != Health()]
    if hurt and not may_heal:
        raise WouldHeal(say_names(hurt))
    for character in characters:
        game.put(character.refitted(kind))
    return bool(hurt)


def choose_to_play(game: Game, plays: bool) -> None:
    """Gives the GM a purse in the story game, in place of equalizing for nothing, or takes it away."""
    game.require_gm()
    if plays and not game.table.settings.story_bank:
        raise Refusal("The GM can bid as a player only with the story bank. Turn story_bank on too.")
    if plays == game.me.plays:
        raise Refusal(
            "You are playing already." if plays else "You aren't playing with Action points of your own."
        )
    _set_playing(game, game.me, plays)


def _set_playing(game: Game, seat: Seat, plays: bool) -> None:
    if any(record.holds_points for record in game.all(Live)):
        raise Refusal("A bid or a contest is open. The GM can start or stop playing once it is over.")
    game.put(seat.but(plays=plays))
    if not plays:
        game.tell(seat, "stops playing with a purse, and may again equalize for nothing.")
        return
    purse = count(seat.points, "Action point")
    game.tell(seat, f"plays with a purse of {purse}, and bids as a player does.")


def _read_timer(text: str) -> int:
    if fold(text) in ("off", "none", "no", "0"):
        return 0
    seconds = read_duration(text)
    if not SHORTEST_TIMER <= seconds <= LONGEST_TIMER:
        most_days = LONGEST_TIMER // DAY
        raise Refusal(f"A turn timer must be from {SHORTEST_TIMER} seconds to {most_days} days, or off.")
    return seconds
