"""The rules with no Discord and no database: records in a dict, and dice that can be loaded."""

from itertools import count
from random import Random

from rules.campaign.upkeep import upkeep
from rules.characters.character import Character
from rules.sheets import sheet_moves
from rules.sheets.format.text import read_typed
from rules.table import seat_moves, table_moves
from rules.table.game import Game
from rules.table.journal import Entry
from rules.table.seat import Person, Seat
from rules.table.table import Table


class LoadedDice(Random):
    """Rolls the faces that a test has loaded, and then by its seed."""

    def __init__(self, seed=1):
        super().__init__(seed)
        self.loaded = []

    def load(self, *faces):
        self.loaded += faces

    def randint(self, low, high):
        if not self.loaded:
            return super().randint(low, high)
        face = self.loaded.pop(0)
        assert low <= face <= high, f"{face} was loaded, but a die of {low} to {high} was rolled"
        return face


def person(name):
    return Person(str(int.from_bytes(name.encode())), name)


class Tabletop:
    def __init__(self, players=("Ann", "Bo", "Cy"), seed=1):
        self.records, self.dice, self._ids = {}, LoadedDice(seed), count(1)
        self._moves, self._revisions = 0, {}
        self.play("GM", table_moves.open_table, "1")
        for name in players:
            self.play(name, seat_moves.join)

    def get(self, id):
        return self.records.get(id)

    def find(self, kind, key=None, *, open=True):
        return [
            r
            for r in self.records.values()
            if isinstance(r, kind) and r.open == open and key in (None, r.key)
        ]

    def count(self, kind):
        return len(self.find(kind))

    def revision(self, id):
        return self._revisions[id]

    def message(self, id):
        return None

    def entries(self):
        return iter([Entry(self._moves, 0, "1", None, ())])

    def game(self, name, place="1"):
        return Game(self, "table", place, name and person(name), self.dice, lambda: f"id{next(self._ids)}")

    def play(self, name, move, *args, place="1", **options):
        """Make a move. Returns its record as it ends up, or whatever else it returns."""
        game = self.game(name, place)
        result = move(game, *args, **options)
        upkeep(game)
        self.records |= game.changed
        self._moves += 1
        self._revisions |= dict.fromkeys(game.changed, self._moves)
        self.events = game.events
        return self.records.get(getattr(result, "id", None), result)

    def sheet(self, player, name, traits, exalt=None):
        return self.play(player, sheet_moves.create, read_typed(traits).with_options(name, exalt)).character

    def npcs(self, name, traits, count=1, exalt=None):
        return self.play(
            "GM", sheet_moves.make_npcs, read_typed(traits).with_options(name, exalt), count
        ).character

    def change(self, player, who, traits, remove=None, exalt=None):
        on_the_sheet = self.game(player).find_character(who).traits
        return self.play(
            player,
            sheet_moves.change,
            who,
            read_typed(traits, on_the_sheet).with_options(None, exalt),
            remove,
        ).character

    def character(self, name):
        (found,) = self.find(Character, name.casefold())
        return found

    def seat(self, name):
        (found,) = self.find(Seat, person(name).user)
        return found

    @property
    def table(self):
        return self.find(Table)[0]

    def points(self, *names):
        return [self.seat(name).points for name in names]
