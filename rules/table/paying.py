"""Whether a character can pay a cost, what that leaves them, and paying back into their pools."""

from rules.characters.character import Character
from rules.characters.costs import Cost
from rules.characters.levels import Harm
from rules.characters.reserves import Reserve
from rules.core.errors import Refusal
from rules.core.text import count
from rules.table.game import Game


def can_pay(character: Character, cost: Cost) -> bool:
    try:
        after_paying(character, cost)
    except Refusal:
        return False
    return True


def after_paying(character: Character, cost: Cost) -> Character:
    """Returns the character with the cost taken off. Refuses unless all of it can be paid."""
    for reserve, amount in cost.amounts.items():
        left = character.has(reserve)
        if amount > left:
            raise Refusal(f"That costs {reserve.amount(amount)}, and {character.name} has {left}.")
        if reserve is Reserve.MOTES:
            character = character.but(motes_used=character.motes.spending(amount, cost.peripheral))
        else:
            character = character.holding(reserve, left - amount)
    if cost.boxes:
        character = _after_checking(character, cost.boxes)
    for name, amount in cost.tracks:
        track = character.track(name)
        if amount > track.value:
            raise Refusal(f"That costs {amount} {track.name}, and {character.name} has {track.value}.")
        character = character.with_track(track.but(value=track.value - amount))
    return character


def _after_checking(character: Character, boxes: int) -> Character:
    free = character.boxes_free
    if boxes > free:
        price = count(boxes, "Health box", "Health boxes")
        raise Refusal(f"That costs {price}, and {character.name} has {free}.")
    if character.fights.uses_d10s:
        return character.marked(boxes, Harm.LETHAL)
    return character.but(health=character.health.but(checked=character.health.checked + boxes))


def what_is_left(character: Character, cost: Cost) -> str:
    """Returns what is left of all that a cost draws on, as in `Personal 8/12 · Peripheral 29/29 · Willpower 5/6`."""
    left = [character.shows(reserve) for reserve in cost.amounts]
    if cost.boxes and character.fights.uses_d10s:
        left.append(f"Health levels lost: {character.health.marks}")
    elif cost.boxes:
        left.append(f"Health {character.boxes_free}/{character.frame().boxes}")
    left += [str(character.track(name)) for name, _ in cost.tracks]
    return " · ".join(left)


def restore_pool(game: Game, character: Character, reserve: Reserve, amount: int) -> None:
    after = game.put(character.regain(reserve, amount))
    gained = after.has(reserve) - character.has(reserve)
    news = f"regains {reserve.amount(gained)}"
    if gained < amount:
        news += ", and can hold no more"
    game.tell_of(after, after, f"{news}. {after.shows(reserve)}")
