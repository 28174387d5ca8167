"""Pieces of text that many cards share. All players' text passes through `plain`."""

import re
from collections.abc import Iterable
from fractions import Fraction

from rules.characters.character import Character
from rules.core.records import GM, Live, Words
from rules.core.text import count, listing, tidy
from rules.dice.terms import Term
from rules.table.game import Game
from rules.table.journal import Part, PostLink, Who

_MARKUP = re.compile(r"[\\*_~`|\[\]<@]|^[>#+-]|:(?=\S)|&(?=#?\w+;)")
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")


def plain(text: str | Words) -> str:
    """Escapes text so that it shows as typed: no markup, link, mention or emoji code takes effect."""
    if isinstance(text, Words):
        text = text.text
    escaped = _MARKUP.sub(r"\\\g<0>", tidy(text))
    return _NUMBERED.sub(r"\1\\\2", escaped)


def bold(text: str | Words) -> str:
    return f"**{plain(text)}**"


def large(line: str) -> str:
    """Returns the line as a heading. Like `small`, it keeps a `Secret` secret."""
    return type(line)(f"### {line}")


def small(line: str) -> str:
    return type(line)(f"-# {line}")


def quoted(text: Words | None) -> list[str]:
    """Returns a block quote with the blank line that ends it, or no lines if there is no text."""
    if not text:
        return []
    return [f"> {plain(text)}\n"]


def dotted(parts: Iterable[str]) -> str:
    """Joins the parts with dots between them, leaving out any that are empty."""
    return " · ".join(part for part in parts if part)


def who(game: Game, decider: str) -> str:
    """Returns a player's name, or "GM" for the GM."""
    if decider == GM:
        return "GM"
    return plain(game.name(decider))


def people(game: Game, deciders: Iterable[str]) -> str:
    """Lists the deciders' names in words, each once."""
    return listing(plain(game.name(decider)) for decider in dict.fromkeys(deciders))


def character_name(game: Game, id: str) -> str:
    character = game.maybe(Character, id)
    if not character:
        return "Somebody"
    return plain(character.name)


def sentence(game: Game, parts: Iterable[Part]) -> str:
    """Joins the parts of a journal event, with people's names filled in. The result isn't escaped."""
    line = ""
    for part in parts:
        text = _part_text(game, part)
        is_punctuation = isinstance(part, str) and text[:1] in ".,:;'"
        if not line and part == Who(GM):
            line = "The GM"
        elif not line or is_punctuation:
            line += text
        else:
            line += f" {text}"
    return line


def _part_text(game: Game, part: Part) -> str:
    if isinstance(part, Who):
        return game.name(part.decider)
    if isinstance(part, str):
        return part
    return part.text


def successes(number: int) -> str:
    return count(number, "success", "successes")


def dice(number: int) -> str:
    return count(number, "die", "dice")


def points(number: int) -> str:
    return count(number, "point")


def number(value: int) -> str:
    """Writes the number with a real minus sign."""
    return str(value).replace("-", "−")


def sign(value: int) -> str:
    return "−" if value < 0 else "+"


def signed_term(term: Term) -> str:
    """Writes one term as it reads in the middle of a sum, such as "+ Melee 3"."""
    if term.name:
        return f"{sign(term.value)} {plain(term.name)} {abs(term.value)}"
    return f"{sign(term.value)} {abs(term.value)}"


def working(terms: Iterable[Term]) -> str:
    """Writes out a sum, such as "Dexterity 4 + Melee 3 − 1"."""
    return " ".join(signed_term(term) for term in terms).removeprefix("+ ")


def percent(chance: Fraction, *, under: str = "under ", over: str = "over ") -> str:
    """Writes the chance to one decimal place. Only what is certain reads as 0% or 100%."""
    tenths = int(chance * 1000 + Fraction(1, 2))
    if tenths == 0 and chance > 0:
        return f"{under}0.1%"
    if tenths == 1000 and chance < 1:
        return f"{over}99.9%"
    return f"{tenths // 10}.{tenths % 10}%"


def pass_mark(passed: bool) -> str:
    return "✅" if passed else "❌"


def bar(share: Fraction, width: int = 10) -> str:
    """Draws a progress bar, which only a whole share fills."""
    full = width
    if share < 1:
        full = min(width - 1, int(share * width + Fraction(1, 2)))
    return "█" * full + "░" * (width - full)


def gauge(left: int, most: int, label: str) -> str:
    """Draws a pool as a bar before its label, so that several bars line up."""
    if not most:
        return label
    return f"{bar(Fraction(left, most))} {label}"


def dots(rating: int) -> str:
    """Draws a rating as a sheet does, out of five unless it is higher."""
    return ("●" * rating).ljust(5, "○")


def card_link(server: str, channel: object, message: int | None) -> str:
    """Returns a link to a card's message, or to its channel if it has none."""
    if not message:
        return f"<#{channel}>"
    return post_link(PostLink(server, str(channel), str(message)), "See the card")


def post_link(post: PostLink, label: str) -> str:
    return f"[{label}](https://discord.com/channels/{post.server}/{post.place}/{post.message})"


def sheet_of(game: Game, id: str) -> Character:
    """Returns the character, or a stand-in, since a card that waits for a reward can outlast one cleared away."""
    return game.maybe(Character, id) or Character(id=id, name="Somebody", owner=id, npc=True)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def link_to(game: Game, record: Live) -> str:
    if not record.place:
        return "It is put away."
    return card_link(game.table.server, record.place, game.stored.message(record.id))
