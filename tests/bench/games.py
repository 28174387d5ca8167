"""Databases to measure on, made by the real moves with only the syncing turned off."""

from contextlib import closing
from random import Random

from bot.cards.kit.card import does
from bot.runtime.runner import Origin, Runner, commit, new_id
from bot.store.connection import connect, transaction
from bot.store.migrating import upgrade
from rules.campaign import charm_moves
from rules.campaign.charm_moves import Use
from rules.rolls import roll_moves
from rules.sheets import character_moves, pool_moves, sheet_moves
from rules.sheets.format.text import read_typed
from rules.table import seat_moves, table_moves
from rules.table.seat import Person
from tests.loopback.server import ANN, BO, GM, SERVER

SHEET = (
    "Str 3, Dex 4, Sta 3, Wits 3, Per 3, Int 2, Melee 4 (Swords), Athletics 3, Awareness 2, Lore 2, Essence 2"
)
THUG = "Attack 4, Defence 0, Damage 2L, Soak 0, Extra"
PLAYED = 500  # tables, under a load


CHARMS = ", ".join(
    f"Charm: Art of {a}{b} (1wp; scene; +1 on Melee, +1 soak)"
    for a in "abcdefghijklmno"
    for b in "abcdefghij"
)


def give_charms(play):
    """Two more of Ann's: one with 150 Charms and 20 effects on them, and one with none."""
    for name, traits in ("Bare", SHEET), ("Adept", f"{SHEET}, {CHARMS}"):
        play(ANN, 1, does(sheet_moves.create, read_typed(traits).with_options(name, "Solar")))
    for charm in [f"Art of {a}{b}" for a in "ab" for b in "abcdefghij"]:
        play(ANN, 1, lambda game, name=charm: charm_moves.use(game, game.character("Adept"), Use(name)))
        play(ANN, 1, does(pool_moves.regain, "Adept", "Willpower", 1))
    play(ANN, 1, does(character_moves.use, "Mel"))


def build(path, tables, characters=1, entries=0):
    """Tables in channels 1 and up. The first gets the extra characters and log entries."""
    moves = Runner(None, Random(1), lambda: 0)
    with closing(connect(path)) as db:
        upgrade(db, path)

        def play(user, channel, move, table_id=None):
            commit(
                db, moves.game(db, Origin(Person(str(user.id), user.name), channel, None, table_id)), 0, move
            )

        with transaction(db):
            for channel in range(1, tables + 1):
                play(GM, channel, does(table_moves.open_table, str(SERVER)), new_id())
                for player in ANN, BO:
                    play(player, channel, seat_moves.join)
                play(ANN, channel, does(sheet_moves.create, read_typed(SHEET).with_options("Mel", "Solar")))
                if channel <= PLAYED:
                    play(
                        GM,
                        channel,
                        does(sheet_moves.make_npcs, read_typed(THUG).with_options("Thug", None), 2),
                    )
            for n in range(characters - 5):
                play(BO, 1, does(sheet_moves.create, read_typed(SHEET).with_options(f"Extra {n}", None)))
            give_charms(play)
            for _ in range(entries):
                play(ANN, 1, does(roll_moves.roll, "dex+melee"))
    return path
