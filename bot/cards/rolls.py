"""Rolls: the result first, then the working, then every face."""

from bot.cards.card import Button, Card, Control, Source, Tone, does
from bot.cards.text import bold, dice, number, plain, quoted, sentence, successes, working
from rules import rolls
from rules.dice.pools import FUDGE, Difficulty, Pool, PoolRoll, Sum, SumRoll
from rules.game import Game
from rules.journal import Entry, Rolled
from rules.sheets.traits import Term

_FUDGE_FACES = {-1: "−", 0: "0", 1: "+"}


def asked(request: Pool | Sum) -> str:
    """How the input was read."""
    if isinstance(request, Sum):
        names = (f"{n.number}d{'F' if n.sides == FUDGE else n.sides}" for n in request.handfuls)
        thrown = " ".join(
            f"{'+' if n.sign > 0 else '−'} {name}" for n, name in zip(request.handfuls, names, strict=True)
        )
        rest = working([Term("", 0), *request.terms]).removeprefix("0")
        return thrown.removeprefix("+ ") + rest
    pool = request
    text = dice(pool.size) if pool.sides == 10 else f"{pool.size}d{pool.sides}"
    if len(pool.terms) > 1 or any(term.name for term in pool.terms):
        text = f"{working(pool.terms)} = {text}"
    text += _automatic(pool)
    if pool.target != 7:
        text += f", target {pool.target}"
    if pool.doubles != 10:
        text += ", no doubling" if pool.doubles is None else f", {pool.doubles} and up double"
    return text


def _automatic(pool: Pool) -> str:
    return f" {'+' if pool.automatic > 0 else '−'} {abs(pool.automatic)} automatic" if pool.automatic else ""


def fudge_faces(faces: tuple[int, ...]) -> str:
    return f"`{' '.join(_FUDGE_FACES[face] for face in faces)}`"


def faces(roll: PoolRoll | SumRoll) -> str:
    if isinstance(roll, SumRoll):
        thrown = zip(roll.asked.handfuls, roll.faces, strict=True)
        return " ".join(
            fudge_faces(each) if handful.sides == FUDGE else f"`{' '.join(map(str, each))}`"
            for handful, each in thrown
            if each
        )
    marks = ("{}", "**{}**", "__**{}**__")
    return ", ".join([marks[roll.pool.worth(face)].format(face) for face in roll.faces])


def headline(roll: PoolRoll | SumRoll) -> str:
    if isinstance(roll, SumRoll):
        return f"**{number(roll.total)}**"
    return "**Botch!** 0 successes" if roll.botch else f"**{successes(roll.total)}**"


def shown_working(roll: PoolRoll | SumRoll) -> list[str]:
    if isinstance(roll, SumRoll):
        return [asked(roll.asked), faces(roll)]
    split = [f"{roll.rolled} rolled{_automatic(roll.pool)}"] if roll.pool.automatic else []
    return [*split, asked(roll.pool), *filter(None, [faces(roll)])]


def difficulty_of(difficulty: Difficulty) -> str:
    why = f" ({working([Term('', difficulty.base), *difficulty.penalties])})" if difficulty.penalties else ""
    return f"difficulty {number(difficulty.total)}{why}"


def judged(total: int, difficulty: Difficulty | None, botch: bool = False) -> tuple[list[str], Tone]:
    if difficulty is None:
        return [], Tone.BAD if botch else Tone.PLAIN
    if total >= difficulty.total:
        return [f"✅ Succeeds against {difficulty_of(difficulty)}"], Tone.GOOD
    return [f"❌ Fails against {difficulty_of(difficulty)}"], Tone.BAD


def roll_lines(rolled: Rolled) -> tuple[list[str], Tone]:
    roll = rolled.roll
    verdict, tone = judged(roll.total, rolled.difficulty, isinstance(roll, PoolRoll) and roll.botch)
    return [headline(roll), *verdict, *shown_working(roll), *quoted(rolled.note)], tone


def _guest_source(rolled: Rolled) -> Source:
    """A roll with no table is stored nowhere, so its button carries the whole request, if that fits."""
    difficulty = rolled.difficulty.base if rolled.difficulty else ""
    request = f"{difficulty}|{'s' if rolled.secret else ''}|{rolled.typed.text}"
    with_note = f"{request}!{rolled.note.text}" if rolled.note else request
    return Source("dice", next((each for each in (with_note, request) if len(each.encode()) <= 70), ""))


def dice_view(game: Game, request: str) -> Card:
    difficulty, secret, typed = request.split("|", 2)
    again = does(rolls.roll, typed, int(difficulty) if difficulty else None, secret=bool(secret))
    return Card("", [], [Button("Roll again", again)], source=Source("dice", request))


def roll_card(game: Game, entry: Entry, rolled: Rolled) -> Card:
    lines, tone = roll_lines(rolled)
    controls: list[Control] = []
    if entry.number:
        source = Source("entry", str(entry.number))
        controls.append(Button("Roll again", does(rolls.roll_again, entry, rolled)))
        if rolled.only_for and rolled.secret:
            controls.append(Button("Reveal", does(rolls.reveal, entry, rolled)))
    else:
        source = _guest_source(rolled)
        controls += dice_view(game, source.arg).controls if source.arg else []
    title = f"{plain(sentence(game, [rolled.roller]))} rolls{' in secret' if rolled.secret else ''}"
    return Card(
        title, lines, controls, tone, private=rolled.secret or rolled.only_for is not None, source=source
    )


def roll_in_log(game: Game, rolled: Rolled) -> str:
    lines, _ = roll_lines(rolled.but(note=None))
    note = f" “{plain(rolled.note)}”" if rolled.note else ""
    return f"{bold(sentence(game, [rolled.roller]))} rolls {' · '.join(lines)}{note}"
