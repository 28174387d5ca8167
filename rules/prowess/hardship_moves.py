"""Starting and ending hardships, and what time does to them."""

from rules.characters.character import Character
from rules.characters.effects import Figure, terms_for
from rules.characters.hardship import SEASICK, Hardship, Need, Voyage, Want
from rules.core import limits
from rules.core.durations import DAY, HOUR, read_duration, say_duration
from rules.core.errors import Refusal
from rules.core.text import fold, listing
from rules.dice.terms import Term
from rules.prowess import movement
from rules.rolls import attempts
from rules.table.finding import played_party
from rules.table.game import Game

DAYS_ROLLED = 7  # of a long voyage; only the last day decides whether they end it seasick
_RATES = {"hourly": "1h", "daily": "1d", "weekly": "1w"}
_AS_A_NOUN = {SEASICK: "seasickness"}  # the other hardships' names are nouns already


def deprive(
    game: Game, what: str, rate: str | None = None, met: bool = False, names: str | None = None
) -> None:
    """Starts characters going without sleep, water or food, or with `met`, ends that."""
    need = Need.read(what)
    if met and rate is not None:
        raise Refusal("Give a rate for going without, or say that the need is met, but not both.")
    every = _read_rate(need, rate)
    for character in played_party(game, names):
        if met:
            hardship = character.hardship.met(need)
            said = f"has had {need}, which clears its penalty."
        else:
            hardship = _go_without(character.hardship, need, every)
            said = f"goes without {need}: +1 difficulty for every {say_duration(every)} that passes."
        game.tell_of(character, character, said)
        game.put(character.but(hardship=hardship))


def _read_rate(need: Need, text: str | None) -> int:
    """Returns the seconds that it takes to add +1."""
    every = need.usual_rate
    if text:
        every = read_duration(_RATES.get(fold(text), text))
    if not HOUR <= every <= need.usual_rate:
        raise Refusal(
            f"Going without {need} adds +1 every {say_duration(need.usual_rate)}, or at most every hour."
        )
    return every


def _go_without(hardship: Hardship, need: Need, every: int) -> Hardship:
    """Adds a want, or changes the rate of one that they have, keeping its penalty so far."""
    want = next((each for each in hardship.wants if each.need is need), Want(need, every))
    want = want.but(rate=every, waited=min(want.waited, every - 1))
    others = hardship.met(need).wants
    return hardship.but(wants=(*others, want))


def sail(game: Game, difficulty: int | None, ashore: bool = False, names: str | None = None) -> None:
    """Puts characters to sea, or brings them ashore."""
    if difficulty is None and not ashore:
        raise Refusal("Give the GM's difficulty for the voyage, or say that they are ashore.")
    if difficulty is not None and ashore:
        raise Refusal("Give the GM's difficulty for the voyage, or say that they are ashore, but not both.")
    for character in played_party(game, names):
        if difficulty is None:
            game.tell_of(character, character, "spends a scene ashore, and isn't seasick.")
            game.put(character.but(hardship=character.hardship.but(voyage=None)))
        elif character.exalt:
            game.tell_of(character, character, "is Exalted, and never seasick.")
        else:
            _put_to_sea(game, character, difficulty)


def _put_to_sea(game: Game, character: Character, difficulty: int) -> None:
    limits.within(difficulty, 1, limits.NUMBER, "The difficulty")
    voyage = Voyage(difficulty)
    if character.hardship.voyage:
        game.require_gm()  # or a player could reroll a bad day
        voyage = character.hardship.voyage.but(difficulty=difficulty, waited=0)
    hardship = _sea_roll(game, character, character.hardship.but(voyage=voyage))
    game.put(character.but(hardship=hardship))


def _sea_roll(game: Game, character: Character, hardship: Hardship) -> Hardship:
    """Rolls against seasickness for one day."""
    assert hardship.voyage
    attempt = attempts.ask(movement.pool(character, "Brawn", "Sailing"), hardship.voyage.difficulty)
    # Nobody chooses to make it, so it closes no open roll and is only previewed.
    ahead = attempts.preview(game, character.but(hardship=hardship), attempt)
    needed = ahead.difficulty
    assert needed
    roll = ahead.pool.roll(game.dice)
    seasick = roll.total < needed.total
    against = f"difficulty {needed.total}"
    if needed.penalties:
        why = "".join(f", {each.name} +{each.value}" for each in needed.penalties)
        against += f" ({needed.base}{why})"
    faces = " ".join(str(face) for face in sorted(roll.faces, reverse=True))
    said = f"{attempts.verdict(roll, needed)} against {against}. Dice: {faces}"
    how = "is seasick" if seasick else "keeps their sea legs"
    game.tell_of(character, character, f"{how}: {said}")
    return hardship.but(voyage=hardship.voyage.but(seasick=seasick))


def pass_time(game: Game, character: Character, seconds: int, sleep: bool) -> Character:
    """Lets time work on a character's hardships, and tells of any change in their penalties."""
    hardship = character.hardship
    if hardship == Hardship():
        return character
    if sleep:
        hardship = hardship.met(Need.SLEEP)
    if character.exalt:
        hardship = hardship.but(voyage=None)
    hardship = _hardship_after(game, character, hardship, seconds)
    penalties = terms_for(Figure.DIFFICULTY, hardship.effects)
    if penalties != terms_for(Figure.DIFFICULTY, character.hardship.effects):
        game.tell_of(character, character, _say_penalties(penalties))
    return character.but(hardship=hardship)


def _hardship_after(game: Game, character: Character, hardship: Hardship, seconds: int) -> Hardship:
    """Lets wants build up. At sea, it rolls as each day ends, under the penalties built up by then."""
    voyage = hardship.voyage
    if voyage is None:
        return hardship.after(seconds)
    day_ends = range(DAY - voyage.waited, seconds + 1, DAY)  # in seconds from the start of this span
    hardship = hardship.but(voyage=voyage.but(waited=(voyage.waited + seconds) % DAY))
    passed = 0
    for day_end in day_ends[-DAYS_ROLLED:]:
        hardship = hardship.after(day_end - passed)
        hardship = _sea_roll(game, character, hardship)
        passed = day_end
    return hardship.after(seconds - passed)


def _say_penalties(penalties: tuple[Term, ...]) -> str:
    if not penalties:
        return "is under no hardship."
    parts = [f"+{each.value} for {_AS_A_NOUN.get(each.name, each.name)}" for each in penalties]
    return f"is now at {listing(parts)}."
