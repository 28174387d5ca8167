"""Any run of uses, endings, time and undo, against books that the test keeps for itself."""

from random import Random

import pytest

from bot.store.loading import read_record
from tests.bot.cards.charms.sample import MEL
from tests.club import open_club

NAMES = ("Mel", "Bran")
# Its motes, how long it lasts as typed, and the hours that that is.
CHARMS = {
    "Brass Skin": (5, "scene", None),
    "Heavy Crown": (14, "until ended", None),
    "Owl Lamp": (2, "5 hours", 5),
    "Long Shadow": (9, "1 day", 24),
    "Quick Wind": (3, "2 turns", None),
}
SHEET = ", ".join(
    [MEL, *(f"Charm: {name} ({motes}m; {lasts}; +1)" for name, (motes, lasts, _) in CHARMS.items())]
)


def step(random):
    """A command, its options, and what it does to the books: {(bearer, charm): (user, hours left)}."""
    user, bearer, charm = random.choice(NAMES), random.choice(NAMES), random.choice(list(CHARMS))
    hours = random.choice([1, 4, 20])

    def use(books):
        return books | {(bearer, charm): (user, CHARMS[charm][2])}

    def end(books):
        return {key: value for key, value in books.items() if key != (bearer, charm)}

    def scene(books):
        return {key: value for key, value in books.items() if key[1] not in ("Brass Skin", "Quick Wind")}

    def time(books):
        aged = {key: (by, left and left - hours) for key, (by, left) in books.items()}
        return {key: (by, left) for key, (by, left) in aged.items() if left is None or left > 0}

    spent = {
        "pool": random.choice(["motes", "peripheral"]),
        "amount": random.randint(1, 15),
        "character": user,
    }
    return random.choice(
        [
            *[("charm use", {"name": charm, "on": bearer, "character": user}, use)] * 4,
            ("charm end", {"name": charm, "character": bearer}, end),
            ("gm scene", {}, scene),
            ("gm time", {"duration": f"{hours}h"}, time),
            ("gm rest", {}, dict),
            ("sheet spend", spent, dict),
            ("sheet regain", spent, dict),
            ("gm undo", {}, None),
        ]
    )


@pytest.mark.parametrize("seed", range(4))
async def test_pools_stay_in_range_and_committed_motes_are_those_of_what_is_on(tmp_path, seed):
    random = Random(seed)
    async with open_club(tmp_path / "game.db") as club:
        await club.sit_down()
        for player, name in zip((club.ann, club.bo), NAMES, strict=True):
            await club.run(player, "sheet create", name=name, type="Solar", traits=SHEET)
        history = [{}]
        for n in range(150):
            command, options, keep_books = step(random)
            if command == "gm undo" and len(history) == 1:
                continue
            if command == "charm end" and (options["character"], options["name"]) not in history[-1]:
                continue
            if not (await club.run(club.gm, command, **options)).private:
                history = [*history, keep_books(history[-1])] if keep_books else history[:-1]
            if n % 40 == 39:
                await club.restart()
            check(characters(club), history[-1])


def characters(club):
    return [read_record(*row) for row in club.sql("SELECT body FROM records WHERE kind = 'Character'")]


def check(sheets, books):
    assert {(sheet.name, each.name.text) for sheet in sheets for each in sheet.lasting} == books.keys()
    for sheet in sheets:
        committed = sum(CHARMS[charm][0] for (_, charm), (user, _) in books.items() if user == sheet.name)
        personal, peripheral = sheet.motes.pools
        assert personal.committed + peripheral.committed == committed
        assert 0 <= personal.left <= 12 - personal.committed
        assert 0 <= peripheral.left <= 29 - peripheral.committed
