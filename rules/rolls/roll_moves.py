"""Plain rolls: made, repeated and revealed."""

from rules.characters.character import Character
from rules.characters.costs import Cost, total
from rules.charms.pricing import Purchase
from rules.charms.using import buy
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.records import GM, Words
from rules.core.text import count
from rules.dice.pools import Difficulty, PoolRoll, SumRoll
from rules.dice.requests import Request, read_requests
from rules.rolls.attempt import against, dice_for
from rules.rolls.open_roll import close_last_roll
from rules.scenes import attendance
from rules.table.game import Game
from rules.table.journal import Entry, Part, Rolled, Who
from rules.table.pool_words import names_for


def verdict(roll: PoolRoll | SumRoll, difficulty: Difficulty | None) -> str:
    """The result with none of the working."""
    if isinstance(roll, SumRoll):
        total = str(roll.total)
    elif roll.botch:
        return "a botch"
    else:
        total = count(roll.total, "success", "successes")
    if difficulty is None:
        return total
    if roll.total >= difficulty.total:
        return f"{total}, which succeeds"
    return f"{total}, which fails"


def roll(
    game: Game,
    text: str,
    difficulty: int | None = None,
    note: str | None = None,
    secret: bool = False,
    who: str | None = None,
) -> None:
    character = game.character_if_any(who)
    requests = [
        each.with_options(difficulty, note) for each in read_requests(text, names_for(game, character))
    ]
    _roll(game, character, requests, secret)


def _roll(
    game: Game,
    character: Character | None,
    requests: list[Request],
    secret: bool,
    promised: Cost | None = None,
) -> None:
    """`promised` is the price that a button gave."""
    if character:
        character = attendance.enter(game, character)
    asked = []
    purchases: list[Purchase] = []
    for request in requests:
        dice, bought = dice_for(game, character, request.expression)
        asked.append(dice)
        purchases += bought
    limits.at_most(sum(dice.size for dice in asked), limits.DICE_IN_ALL, "dice on one card")
    close_last_roll(game, character or game.my_seat)
    only_for = _who_may_see(game, character, secret)
    if secret and only_for not in (None, GM):
        game.overriding = False  # a GM's secret roll for a player's character stays the GM's secret
    now_costs = total(each.cost for each in purchases)
    if promised is not None and promised != now_costs:
        raise Refusal(f"That roll now costs {now_costs}, so nothing was rolled. Use /roll.")
    price = total(each.cost for each in purchases if each.lasts.instant)  # whatever lasts will still be on
    if character and purchases:
        buy(game, character, purchases, only_for=only_for if secret else None)
    for request, dice in zip(requests, asked, strict=True):
        rolled = Rolled(
            roller=_roller(game, character),
            character=character.id if character else None,
            typed=game.words(request.expression, "a dice expression"),
            difficulty=against(request.difficulty, dice, character),
            note=game.words_if_any(request.note, "a note"),
            roll=dice.roll(game.dice),
            secret=secret,
            npc=bool(character and character.npc),
            only_for=only_for,
            price=price,
        )
        game.events.append(rolled)
        if rolled.npc and not secret:
            _tell_result(game, rolled)


def _who_may_see(game: Game, character: Character | None, secret: bool) -> str | None:
    """The one decider that sees the roll, besides the GM. None for everyone."""
    if character and character.npc:
        return GM
    if secret and game.my_seat:
        return game.me.id
    return None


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
    """What was asked for, to make this roll."""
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
    only_for = None
    if first.npc:
        only_for = GM  # an NPC's working stays hidden
    # Its secret card loses Roll again, which passes to the public one.
    revealed = _amend_rolls(game, entry, secret=False, only_for=only_for, repeated=True)
    game.undoable = False
    game.tell(game.me, f"reveals the secret roll of entry {entry.number}.")
    for shown in revealed.rolls:
        if shown.npc:
            _tell_result(game, shown)
        else:
            game.events.append(shown.but(repeated=first.repeated))
