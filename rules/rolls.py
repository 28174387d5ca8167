"""Plain rolls: made, repeated and revealed."""

from rules import limits
from rules.dice.notation import read_dice, split_note
from rules.dice.pools import Difficulty, Pool, PoolRoll, Sum, SumRoll
from rules.errors import Refusal
from rules.game import Game
from rules.journal import Entry, Rolled, Who
from rules.open_roll import roll_anew
from rules.records import GM, Words
from rules.sheets.character import Character
from rules.text import count


def against(number: int | None, dice: Pool | Sum, character: Character | None) -> Difficulty | None:
    if number is None:
        return None
    lowest = 1 if isinstance(dice, Pool) else -limits.NUMBER
    penalties = (
        character.hardship.penalties if character and isinstance(dice, Pool) and dice.sides == 10 else ()
    )
    return Difficulty(limits.within(number, lowest, limits.NUMBER, "The difficulty"), penalties)


def verdict(roll: PoolRoll | SumRoll, difficulty: Difficulty | None) -> str:
    """The result with none of the working."""
    if isinstance(roll, PoolRoll) and roll.botch:
        return "a botch"
    total = count(roll.total, "success", "successes") if isinstance(roll, PoolRoll) else str(roll.total)
    if difficulty is None:
        return total
    return f"{total}, which {'succeeds' if roll.total >= difficulty.total else 'fails'}"


def roll(
    game: Game,
    text: str,
    difficulty: int | None = None,
    note: str | None = None,
    secret: bool = False,
    who: str | None = None,
) -> None:
    expression, inline = split_note(text)
    said = " ".join(filter(None, [inline, note])).strip()
    _roll(game, game.character_if_any(who), expression, difficulty, said, secret)


def _roll(
    game: Game, character: Character | None, expression: str, difficulty: int | None, note: str, secret: bool
) -> None:
    dice = read_dice(expression, character)
    target = against(difficulty, dice, character)
    said = game.words(note, "a note") if note else None
    seat = game.my_seat
    roll_anew(game, character or seat)
    guest = Words(game.person.name if game.person else "", "")
    rolled = Rolled(
        roller=character.words if character else Who(seat.id) if seat else guest,
        character=character.id if character else None,
        typed=game.words(expression, "a dice expression"),
        roll=dice.roll(game.dice),
        difficulty=target,
        note=said,
        secret=secret,
        npc=bool(character and character.npc),
    )
    if rolled.npc:
        rolled = rolled.but(only_for=GM)
    elif secret and seat:
        # A GM's secret roll for a player's character stays the GM's secret, so it is no public override.
        rolled, game.overriding = rolled.but(only_for=seat.id), False
    game.events.append(rolled)
    if rolled.npc and not secret:
        _tell_result(game, rolled)


def _tell_result(game: Game, rolled: Rolled) -> None:
    note = (rolled.note,) if rolled.note else ()
    game.tell(rolled.roller, f"rolls {verdict(rolled.roll, rolled.difficulty)}.", *note)


def _amend(game: Game, entry: Entry, old: Rolled, new: Rolled) -> None:
    game.amended.append(entry.but(events=tuple(new if each is old else each for each in entry.events)))


def roll_again(game: Game, entry: Entry, rolled: Rolled) -> None:
    """The same words, on the sheet as it now is. It spends nothing."""
    character = game.get(Character, rolled.character) if rolled.character else None
    if character and character.deleted:
        raise Refusal(f"{character.name} has been deleted. Use /roll.")
    if character:
        game.play(character)
    else:
        game.act_for(entry.author or GM)
    if rolled.repeated:
        raise Refusal("That was already rolled again. Use the button on the newer roll.")
    _amend(game, entry, rolled, rolled.but(repeated=True))
    difficulty = rolled.difficulty.base if rolled.difficulty else None
    _roll(
        game, character, rolled.typed.text, difficulty, rolled.note.text if rolled.note else "", rolled.secret
    )


def reveal(game: Game, entry: Entry, rolled: Rolled) -> None:
    if not game.can_see(rolled):
        raise Refusal("Only the roller or the GM can reveal a secret roll.")
    if not rolled.secret:
        raise Refusal("That roll has already been revealed.")
    shown = rolled.but(secret=False, only_for=GM if rolled.npc else None)
    _amend(game, entry, rolled, shown)
    game.undoable = False
    game.tell(game.me, f"reveals the secret roll of entry {entry.number}.")
    if rolled.npc:
        _tell_result(game, shown)
    else:
        game.events.append(shown.but(repeated=True))
