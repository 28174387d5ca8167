"""The card of a /roll: the result first, then the working, then every face."""

from bot.cards.kit.card import ONE_PAGE, Button, Card, Control, Source, Tone, does
from bot.cards.kit.dice import asked, difficulty_of, faces, headline, judged, shown_working
from bot.cards.kit.text import bold, dotted, large, pass_mark, plain, quoted, sentence, small
from bot.cards.kit.view import view
from rules.dice.pools import PoolRoll
from rules.dice.requests import Request
from rules.rolls import roll_moves
from rules.table.game import Game
from rules.table.journal import Entry, Rolled

REQUEST_BYTES = 70  # what a button's id has room for


def _verdict(rolled: Rolled) -> tuple[list[str], Tone]:
    roll = rolled.roll
    return judged(roll.total, rolled.difficulty, botch=isinstance(roll, PoolRoll) and roll.botch)


def _several_lines(several: list[Rolled]) -> list[str]:
    """Returns a line for each result. Whatever all of them share is said once."""
    first = several[0]
    same_dice = all(each.roll.asked == first.roll.asked for each in several)
    same_difficulty = all(each.difficulty == first.difficulty for each in several)
    same_note = all(each.note == first.note for each in several)
    heading = f"{len(several)} rolls"
    if same_dice:
        heading += f" of {asked(first.roll.asked)}"
    if same_difficulty and first.difficulty:
        heading += f", against {difficulty_of(first.difficulty)}"
    lines = [small(heading)]
    for n, rolled in enumerate(several, start=1):
        parts = [_short_result(rolled, with_difficulty=not same_difficulty)]
        if not same_dice:
            parts.append(asked(rolled.roll.asked))
        parts.append(faces(rolled.roll))
        if rolled.note and not same_note:
            parts.append(f"“{plain(rolled.note)}”")
        lines.append(f"`#{n}` {dotted(parts)}")
    if same_note:
        lines += quoted(first.note)
    return lines


def _short_result(rolled: Rolled, with_difficulty: bool) -> str:
    text = headline(rolled.roll)
    if rolled.difficulty:
        passed = rolled.roll.total >= rolled.difficulty.total
        text += f" {pass_mark(passed)}"
        if with_difficulty:
            text += f" against {difficulty_of(rolled.difficulty)}"
    return text


def _guest_source(several: list[Rolled]) -> Source | None:
    """Returns an address that carries the whole request, if that fits, since a roll with no table isn't stored."""
    requests = [roll_moves.as_request(each) for each in several]
    difficulty, typed = _as_typed(requests)
    note = requests[0].note
    spellings = [typed]
    if note and all(request.note == note for request in requests):
        spellings.insert(0, f"{typed} ! {note}")
    for spelling in spellings:
        source = dice_view.at(difficulty, several[0].secret, spelling)
        if len(source.arg.encode()) <= REQUEST_BYTES:
            return source
    return None


def _as_typed(requests: list[Request]) -> tuple[str, str]:
    """Returns the difficulty, if there is one, and the dice that would ask for these rolls again."""
    first = requests[0]
    if len(set(requests)) > 1:
        return "", "; ".join(_with_difficulty(request) for request in requests)
    difficulty = "" if first.difficulty is None else str(first.difficulty)
    if len(requests) > 1:
        return difficulty, f"{len(requests)}#{first.expression}"
    return difficulty, first.expression


def _with_difficulty(request: Request) -> str:
    if request.difficulty is None:
        return request.expression
    return f"{request.expression} vs {request.difficulty}"


@view("dice")
def dice_view(game: Game, difficulty: str, secret: bool, typed: str) -> Card:
    """Draws the Roll again button of a roll that was made with no table. A difficulty of 0 is still one."""
    again = does(roll_moves.roll, typed, int(difficulty) if difficulty else None, secret=secret)
    return Card("", [], [Button("Roll again", again)])


def roll_card(game: Game, entry: Entry) -> Card:
    first = entry.rolls[0]
    if len(entry.rolls) == 1:
        verdict, tone = _verdict(first)
        details = map(small, shown_working(first.roll))
        lines = [large(headline(first.roll)), *verdict, *details, *quoted(first.note)]
    else:
        lines = _several_lines(entry.rolls)
        tone = Tone.PLAIN
    source: Source | None = None
    controls: list[Control] = []
    if entry.number:
        controls = _controls(entry)
    elif sum(map(len, lines)) <= ONE_PAGE:  # with no source, a longer one is sent whole instead of paged
        source = _guest_source(entry.rolls)
        if source:
            controls += dice_view.from_address(game, source).controls
    title = f"{plain(sentence(game, [first.roller]))} rolls"
    if first.secret:
        title += " in secret"
    private = first.secret or first.only_for is not None
    return Card(title, lines, controls, tone, private=private, source=source)


def _controls(entry: Entry) -> list[Control]:
    label = "Roll again"
    first = entry.rolls[0]
    if first.price:
        label += f" for {first.price}"
    controls: list[Control] = []
    if not (first.repeated or entry.undone):
        controls.append(Button(label, does(roll_moves.roll_again, entry)))
    if first.only_for and first.secret:
        controls.append(Button("Reveal", does(roll_moves.reveal, entry)))
    return controls


def roll_in_log(game: Game, rolled: Rolled) -> str:
    """Writes a whole roll on one line."""
    verdict, _ = _verdict(rolled)
    lines = [headline(rolled.roll), *verdict, *shown_working(rolled.roll)]
    text = f"{bold(sentence(game, [rolled.roller]))} rolls {' · '.join(lines)}"
    if rolled.note:
        text += f" “{plain(rolled.note)}”"
    return text
