"""What an undo says, and what it offers when it can't simply be made."""

from dataclasses import replace

from bot.cards.kit.card import Button, Card, Control, does
from bot.cards.kit.text import points
from bot.cards.kit.view import Kept, view
from bot.cards.table.log import OVERRIDE, entry_lines, event_line
from rules.bids import bid_moves
from rules.bids.bid import Bid, Stage
from rules.campaign import undo_moves
from rules.campaign.undo_moves import Undone
from rules.core.records import GM
from rules.core.text import count
from rules.table.game import Game
from rules.table.journal import Entry

EVENTS_QUOTED = 5


def undone_card(game: Game, undone: Undone) -> Card:
    """Announces an undo. Everyone sees it, so it quotes only what was said here in the open."""
    verb = "is" if len(undone.entries) == 1 else "are"
    lines = [f"{OVERRIDE} {undo_moves.say_entries(undone.entries)} {verb} undone."]
    said_here = [entry for entry in reversed(undone.entries) if entry.place == game.place]
    public = [event for entry in said_here for event in entry.events if event.only_for is None]
    lines += [f"> ~~{event_line(game, event)}~~" for event in public[:EVENTS_QUOTED]]
    return Card("", lines)


def hidden_part(game: Game, undone: Undone) -> list[Card]:
    """Tells the GM in private what was undone, if all of it was the GM's own secret."""
    events = [event for entry in reversed(undone.entries) for event in entry.events]
    if not events or any(event.only_for != GM for event in events):
        return []
    return [Card("", [f"> {event_line(game, event)}" for event in events[:EVENTS_QUOTED]], private=True)]


@view("chain", Kept.UNTIL_USED)
def chain_view(game: Game, number: int) -> Card:
    """Draws all that would have to be undone with an entry that later ones build on."""
    game.require_gm()
    chain = undo_moves.chain_from(game, number)
    lines = [f"Entry {chain[0].number} builds on entry {number}, so that can't be undone alone."]
    controls: list[Control] = []
    fixed = [entry for entry in chain if not entry.undoable]
    if fixed:
        lines.append(f"Entry {fixed[0].number} can't be undone at all, so neither can this.")
    else:
        lines.append(f"Nothing has changed yet. These {len(chain)} would all be taken back:")
        label = f"Take back all {count(len(chain), 'entry', 'entries')}"
        controls.append(Button(label, does(undo_moves.undo_all, chain)))
    for bid in _decided_bids(game, number):
        lines.append("Or refund the bid, and leave the rest as it is.")
        controls.append(_refund_button(bid))
    lines += ["", *(_summary(game, entry) for entry in reversed(chain))]
    # The chain is part of the source, so the button dies if the chain changes.
    source = replace(chain_view.at(number), revision=sum(entry.number for entry in chain))
    return Card("Undo", lines, controls, private=True, source=source)


def _decided_bids(game: Game, number: int) -> list[Bid]:
    """Returns the first decided bid, if any, that an entry had a part in and that points were spent on."""
    bids = [game.maybe(Bid, id) for id in game.stored.changes_from(number).get(number, ())]
    return [bid for bid in bids if bid and bid.stage is Stage.DECIDED and any(bid.stakes.values())][:1]


def _refund_button(bid: Bid) -> Button:
    return Button(f"Refund the bid: {points(sum(bid.stakes.values()))}", does(bid_moves.take_back, bid))


def refund_offers(game: Game) -> list[Card]:
    """Offers a refund for each finished bid that an undo has just reopened."""
    offers = []
    for bid in game.changed_of(Bid).values():
        before = game.before(bid)
        if bid.open and before and not before.open and any(bid.stakes.values()):
            offers.append(refund_view(game, bid.id))
    return offers


@view("refund", Kept.UNTIL_USED)
def refund_view(game: Game, id: str) -> Card:
    game.require_gm()
    bid = game.get(Bid, id)
    if not bid.open:
        return Card("", ["That bid is over."], private=True)
    lines = ["The bid is open again, and its stakes are still held. Play it on, or call it off:"]
    source = replace(refund_view.at(id), revision=game.stored.revision(id))
    return Card("", lines, [_refund_button(bid)], private=True, source=source)


def _summary(game: Game, entry: Entry) -> str:
    first, *rest = entry_lines(game, entry) or ["Something that the log doesn't tell of."]
    line = f"`#{entry.number}` {first}"
    if rest:
        line += f" (and {count(len(rest), 'more line')})"
    return line
