"""Dice as text, for any card: what was asked, the result, and every face."""

from collections.abc import Iterable

from bot.cards.kit.card import Tone
from bot.cards.kit.text import dice, number, plain, sign, signed_term, successes, working
from rules.dice.pools import FUDGE, Difficulty, Handful, Pool, PoolRoll, Sum, SumRoll, say_fudge
from rules.dice.terms import Term, add_up
from rules.fights.d10.figures import DefenceValue


def asked(request: Pool | Sum) -> str:
    """Describes the dice that were asked for, as the bot read them."""
    if isinstance(request, Sum):
        handfuls = " ".join(_handful(handful) for handful in request.handfuls).removeprefix("+ ")
        return " ".join([handfuls, *map(signed_term, request.terms)])
    return _asked_pool(request)


def _asked_pool(pool: Pool) -> str:
    text = dice(pool.size)
    if pool.sides != 10:
        text = f"{pool.size}d{pool.sides}"
    if len(pool.terms) > 1 or any(term.name for term in pool.terms):
        text = f"{working(pool.terms)} = {text}"
    text += _automatic_successes(pool)
    rules = _throwing_rules(pool)
    if pool.twice:
        rules.append("the better of two rolls")
    if pool.target != 7:
        rules.append(f"target {pool.target}")
    if pool.doubles is None:
        rules.append("no doubling")
    elif pool.doubles != 10:
        rules.append(f"{pool.doubles} and up double")
    return ", ".join([text, *rules])


def _handful(handful: Handful) -> str:
    sides = "F" if handful.sides == FUDGE else str(handful.sides)
    text = f"{sign(handful.sign)} {handful.number}d{sides}"
    rules = _throwing_rules(handful)
    if handful.keep:
        rules.append(f"keep the highest {handful.keep}")
    if rules:
        text += f" ({', '.join(rules)})"
    return text


def _throwing_rules(thrown: Pool | Handful) -> list[str]:
    rules = []
    if thrown.rerolls == 1:
        rules.append("reroll 1s once")
    elif thrown.rerolls:
        rules.append(f"reroll {thrown.rerolls} or less once")
    if thrown.explodes:
        rules.append(f"{thrown.sides}s explode")
    return rules


def _automatic_successes(pool: Pool) -> str:
    """Returns what a pool adds without rolling, if anything, as text to follow its dice."""
    text = ""
    free = pool.automatic - add_up(pool.bought)
    if free:
        text += f" {sign(free)} {abs(free)} automatic"
    for term in pool.bought:
        text += f" {sign(term.value)} {successes(abs(term.value))} for {plain(term.name)}"
    return text


def dv_working(dv: DefenceValue) -> str:
    """Writes out a DV, such as "(Dexterity 4 + Dodge 3) / 2 − mobility 1"."""
    if not dv.halved:
        return working(dv.added)
    return " ".join([f"({working(dv.halved)}) / 2", *map(signed_term, dv.added)])


def fudge_faces(faces: Iterable[int]) -> str:
    return f"`{say_fudge(faces)}`"


def _plain_faces(faces: Iterable[int]) -> str:
    return " ".join(number(face) for face in sorted(faces, reverse=True))


def faces(roll: PoolRoll | SumRoll) -> str:
    """Lists the faces rolled: highest first, with successes marked, and then those that don't count."""
    if isinstance(roll, SumRoll):
        text = _sum_faces(roll)
    else:
        highest_first = sorted(roll.faces, reverse=True)
        text = ", ".join(_marked_face(roll.pool, face) for face in highest_first)
    if roll.rerolled:
        text += f" · rerolled {_plain_faces(roll.rerolled)}"
    return text


def _sum_faces(roll: SumRoll) -> str:
    groups = []
    for handful, thrown in zip(roll.asked.handfuls, roll.faces, strict=True):
        if not thrown:
            continue
        if handful.sides == FUDGE:
            groups.append(fudge_faces(thrown))
        else:
            groups.append(f"`{_plain_faces(thrown)}`")
    text = " ".join(groups)
    if roll.dropped:
        text += f" · dropped {_plain_faces(roll.dropped)}"
    return text


def _marked_face(pool: Pool, face: int) -> str:
    """Returns the face, in bold if it is a success, and underlined too if it counts twice."""
    worth = pool.worth(face)
    if worth == 2:
        return f"__**{face}**__"
    if worth == 1:
        return f"**{face}**"
    return str(face)


def headline(roll: PoolRoll | SumRoll) -> str:
    if isinstance(roll, SumRoll):
        return f"**{number(roll.total)}**"
    if roll.botch:
        return "**Botch!** 0 successes"
    return f"**{successes(roll.total)}**"


def shown_working(roll: PoolRoll | SumRoll) -> list[str]:
    """Returns the lines under a result: what was rolled, and the faces."""
    if isinstance(roll, SumRoll):
        return [asked(roll.asked), faces(roll)]
    lines = []
    if roll.pool.automatic:
        lines.append(f"{roll.rolled} rolled{_automatic_successes(roll.pool)}")
    lines.append(asked(roll.pool))
    if roll.faces or roll.rerolled:
        lines.append(faces(roll))
    return lines


def difficulty_of(difficulty: Difficulty) -> str:
    text = f"difficulty {number(difficulty.total)}"
    if difficulty.penalties:
        terms = [Term("", difficulty.base), *difficulty.penalties]
        text += f" ({working(terms)})"
    return text


def judged(total: int, difficulty: Difficulty | None, botch: bool = False) -> tuple[list[str], Tone]:
    """Returns a line that says whether the total meets the difficulty, if there is one, and the card's tone."""
    if difficulty is None:
        if botch:
            return [], Tone.BAD
        return [], Tone.PLAIN
    if total >= difficulty.total:
        return [f"✅ Succeeds against {difficulty_of(difficulty)}"], Tone.GOOD
    return [f"❌ Fails against {difficulty_of(difficulty)}"], Tone.BAD
