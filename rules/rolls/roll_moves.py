"""Plain rolls: made, repeated and revealed."""

from rules.characters.character import Character
from rules.characters.costs import FREE, Cost, total
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.records import GM, Words
from rules.dice.notation import read_dice
from rules.dice.pools import Difficulty, Pool, PoolRoll, Sum, SumRoll
from rules.dice.requests import Request, read_requests
from rules.rolls import attempts
from rules.rolls.attempts import Attempt, ask, verdict
from rules.rolls.open_roll import close_last_roll
from rules.table.game import Game
from rules.table.journal import Entry, Part, Rolled, Sight, Who
from rules.table.pool_words import names_for


def roll(
    game: Game,
    text: str,
    difficulty: int | None = None,
    note: str | None = None,
    secret: bool = False,
    who: str | None = None,
) -> None:
    character = game.character_if_any(who)
    requests = read_requests(text, names_for(game, character))
    _roll(game, character, [each.with_options(difficulty, note) for each in requests], secret)


def _roll(
    game: Game,
    character: Character | None,
    requests: list[Request],
    secret: bool,
    promised: Cost | None = None,
) -> None:
    """Makes the rolls of one card. `promised` is the price that a button gave."""
    secret_for = game.me.id if secret and game.my_seat else None
    sight = Sight.of(character, secret_for)
    if secret and sight.working not in (None, GM):
        game.overriding = False  # a GM's secret roll for a player's character stays the GM's secret

    names = names_for(game, character)
    asked = [read_dice(each.expression, names) for each in requests]
    pools = [
        ask(dice, each.difficulty)
        for dice, each in zip(asked, requests, strict=True)
        if isinstance(dice, Pool)
    ]
    close_last_roll(game, character or game.my_seat)
    paid = attempts.pay(game, character, pools, secret_for=secret_for and sight.working)
    price = _price_of_repeating(game, character, pools)
    if promised is not None and paid and promised != paid[0].settled.receipt.paid:
        raise Refusal(
            f"That roll now costs {paid[0].settled.receipt.paid}, so nothing was rolled. Use /roll."
        )
    sizes = [each.settled.pool.size for each in paid] + [each.size for each in asked if isinstance(each, Sum)]
    limits.at_most(sum(sizes), limits.DICE_IN_ALL, "dice on one card")

    for request, dice in zip(requests, asked, strict=True):
        made: PoolRoll | SumRoll
        if isinstance(dice, Sum):
            made, difficulty = dice.roll(game.dice), target_of_a_sum(request.difficulty)
        else:
            result = attempts.throw(game, paid.pop(0)).settled
            assert result.rolled
            made, difficulty = result.rolled, result.difficulty
        rolled = Rolled(
            roller=_roller(game, character),
            character=character.id if character else None,
            typed=game.words(request.expression, "a dice expression"),
            difficulty=difficulty,
            note=game.words_if_any(request.note, "a note"),
            roll=made,
            secret=secret,
            npc=bool(character and character.npc),
            only_for=sight.working,
            price=price,
        )
        game.events.append(rolled)
        if rolled.npc and not secret:
            _tell_result(game, rolled)


def target_of_a_sum(number: int | None) -> Difficulty | None:
    if number is None:
        return None
    return Difficulty(limits.within(number, -limits.NUMBER, limits.NUMBER, "The difficulty"))


def _price_of_repeating(game: Game, character: Character | None, pools: list[Attempt]) -> Cost:
    """Returns what rolls that have just been paid for would cost again, now that whatever lasts is on."""
    if character is None:
        return FREE
    sheet = game.get(Character, character.id)
    return total(attempts.preview(game, sheet, each).cost for each in pools if each.asked.spends)


def _roller(game: Game, character: Character | None) -> Who | Words:
    if character:
        return character.words
    if game.my_seat:
        return Who(game.me.id)
    if game.person:
        return Words(game.person.name, by="")
    return Words("", by="")


def _tell_result(game: Game, rolled: Rolled) -> None:
    """Tells everyone what a roll came to, without the working that would give away an NPC's sheet."""
    told: list[Part] = [rolled.roller, f"rolls {verdict(rolled.roll, rolled.difficulty)}."]
    if rolled.note:
        told.append(rolled.note)
    game.tell(*told)


def _amend_rolls(game: Game, entry: Entry, **changes: object) -> Entry:
    """Changes these fields on every roll in an entry of the log."""
    events = []
    for event in entry.events:
        if isinstance(event, Rolled):
            event = event.but(**changes)
        events.append(event)
    amended = entry.but(events=tuple(events))
    game.amended.append(amended)
    return amended


def as_request(rolled: Rolled) -> Request:
    """Returns the request that made this roll."""
    difficulty = None
    if rolled.difficulty:
        difficulty = rolled.difficulty.base
    note = ""
    if rolled.note:
        note = rolled.note.text
    return Request(rolled.typed.text, difficulty, note)


def roll_again(game: Game, entry: Entry) -> None:
    """Rolls what was typed once more, with the sheet's current ratings."""
    first = entry.rolls[0]
    character = None
    if first.character:
        character = game.get(Character, first.character)
        if character.deleted:
            raise Refusal(f"{character.name} has been deleted. Use /roll.")
        game.require_control(character)
    elif isinstance(first.roller, Who):
        game.act_for(first.roller.decider)
    _amend_rolls(game, entry, repeated=True)
    _roll(game, character, [as_request(each) for each in entry.rolls], first.secret, first.price)


def reveal(game: Game, entry: Entry) -> None:
    first = entry.rolls[0]
    if not game.can_see(first):
        raise Refusal("Only the roller or the GM can reveal a secret roll.")
    if not first.secret:
        raise Refusal("That roll has already been revealed.")
    if entry.place not in game.places_logged_here and entry.author != game.me.id:
        raise Refusal(
            "That was rolled in another channel or thread. Reveal it there, or let its roller choose."
        )
    only_for = GM if first.npc else None  # an NPC's working stays hidden
    # Its secret card loses Roll again, which passes to the public one.
    revealed = _amend_rolls(game, entry, secret=False, only_for=only_for, repeated=True)
    game.undoable = False
    game.tell(game.me, f"reveals the secret roll of entry {entry.number}.")
    for shown in revealed.rolls:
        if shown.npc:
            _tell_result(game, shown)
        else:
            game.events.append(shown.but(repeated=first.repeated))
