"""What waits on the reader, each thing named as its own card names it."""

import re

from bot.cards.kit.card import Link, Opens
from bot.cards.kit.live import live_card, live_view
from bot.cards.kit.text import capitalised, dotted, link_to, small
from rules.core.records import Live
from rules.table.game import Game

MOST_NAMED = 8  # since each has to be drawn


def waiting_on_me(game: Game) -> list[Live]:
    """Returns what waits on the mover: whatever is here first, and then the oldest first."""
    me = game.me
    waiting = [record for record in game.all(Live) if any(map(me.answers_for, record.waits_on))]
    return sorted(waiting, key=lambda record: not game.is_here(record))


def waiting_section(game: Game, waiting: list[Live], most: int = MOST_NAMED) -> tuple[list[str], list[Link]]:
    """Returns a line for each thing that waits, and a link to a copy of its card on which to answer it."""
    lines = []
    links = []
    for record in waiting[:most]:
        card = live_card(game, record)
        call = capitalised(card.calls.get(game.me.decider, card.call) or f"{record.what_waits} waits on you.")
        where = "" if game.is_here(record) or not record.place else f"in <#{record.place}>"
        lines += [f"⏳ **{card.title}**", small(dotted([call, where, link_to(game, record)]))]
        to = live_view.at(record.id)
        links.append(
            Link(_unescaped(card.title), to, opens=Opens.APART, hint=_unescaped(call), scope=record.id)
        )
    if waiting[most:]:
        lines.append(f"And {len(waiting) - most} more, which appear as these are answered.")
    return lines, links


def _unescaped(text: str) -> str:
    """Returns a card's text for a control's label, where markup has no effect."""
    return re.sub(r"\\(.)", r"\1", text)
