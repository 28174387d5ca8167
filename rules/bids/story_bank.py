"""The story bank: points spent go into it, buy rated details, and come back out to the winners."""

from rules.bids.bid import Bid
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.records import GM
from rules.core.text import count, fold
from rules.ranks.ranked_traits import Detail, bought_traits
from rules.table import points
from rules.table.game import Game
from rules.table.journal import Who
from rules.table.seat import Person, Seat
from rules.table.table import Table


def require_bank(game: Game) -> Table:
    """Returns the table, or refuses if it has no story bank."""
    if not game.table.settings.story_bank:
        raise Refusal("This table has no story bank. The GM can turn it on with /table settings.")
    return game.table


def buy(game: Game, subject: str, trait: str, rating: int, price: int | None = None) -> None:
    """Buys a rated trait for a person or a place, or changes its rating. Each point added costs 1 by default."""
    require_bank(game)
    detail = Detail(
        id=game.new_id(),
        subject=game.words(subject, "a name", limits.NAME),
        trait=game.kept_to_here(game.words(trait, "a trait's name", limits.NAME)),
        rating=limits.within(rating, 0, limits.RATING, "A rating"),
    )
    if price is not None:
        limits.within(price, 0, limits.NUMBER, "The price")
    for old in bought_traits(game):
        if fold(old.subject.text) == fold(subject) and fold(old.trait.text) == fold(trait):
            _change_rating(game, old, rating, price)
            return
    if price is None:
        price = rating
    paid = _pay_for_trait(game, price)
    game.put(detail)
    game.tell(game.me, "gives", detail.subject, "the trait", detail.trait, f"{rating}", paid)


def _change_rating(game: Game, old: Detail, rating: int, price: int | None) -> None:
    me = game.me
    if old.rating == rating:
        raise Refusal(f"{old.subject.text} already has {old.trait.text} {rating}.")
    new = old.but(rating=rating)
    usual_price = max(0, rating - old.rating)
    if me.gm:
        game.override()
    if not me.has_a_purse:
        usual_price = 0
    if price is None:
        price = usual_price
    if not me.gm and old.buyers != {me.id}:
        _require_paid_raise(game, old, rating, price)
    if price and me.id not in old.buyers:
        new = new.but(raised_by=(*old.raised_by, me.id))
    paid = _pay_for_trait(game, price)
    game.put(new)
    game.tell(me, "changes", old.trait, "on", old.subject, f"from {old.rating} to {rating}", paid)


def _require_paid_raise(game: Game, old: Detail, rating: int, price: int) -> None:
    """Refuses anything but a raise at the full price, since somebody else has paid for the detail."""
    trait = f"{old.trait.text} {old.rating}"
    added = rating - old.rating
    if added < 0:
        buyer = game.maybe(Seat, old.trait.by)
        if buyer and not buyer.gm and not old.raised_by:
            raise Refusal(f"Only {buyer.name} or the GM can lower {trait}. You may pay to raise it.")
        raise Refusal(f"{trait} isn't yours alone, so only the GM can lower it. You may pay to raise it.")
    if price < added:
        least = count(added, "point")
        raise Refusal(f"Somebody else paid for {trait}, so raising it to {rating} costs at least {least}.")


def _pay_for_trait(game: Game, price: int) -> str:
    """Takes the price, and returns the end of the sentence that tells of it."""
    points.spend(game, game.me.id, price)
    if not game.me.has_a_purse:
        return "for nothing."
    return f"for {count(price, 'point')}, and has {game.me.points} left. The bank holds {game.table.bank}."


def award(game: Game, person: Person, amount: int) -> None:
    game.require_gm()
    seat = points.player(game, person)
    _pay(game, [seat.id], limits.within(amount, 1, limits.NUMBER, "The amount"))


def _pay(game: Game, seats: list[str], each: int) -> None:
    bank = require_bank(game).bank
    total = each * len(seats)
    if bank < total:
        raise Refusal(f"That takes {count(total, 'point')}, and the bank holds {bank}.")
    for seat in seats:
        points.pay_out(game, seat, each)
        game.tell("The story bank pays", Who(seat), f"{count(each, 'point')}, and holds {game.table.bank}.")


def _winners(game: Game, bid: Bid) -> list[str]:
    """Returns the seats of the players on the winning side. One who has since become a GM has no purse to pay."""
    if bid.winner is None:
        return []
    seats = [decider for decider in bid.on_side(bid.winner) if decider != GM]
    return [seat for seat in seats if game.get(Seat, seat).has_a_purse]


def suggested_payout(game: Game, bid: Bid) -> int:
    """Returns an equal share of what the bid put in the bank, at least 1, and no more than the bank can pay."""
    table = game.table
    if bid.paid_out or not table.settings.story_bank:
        return 0
    winners = len(_winners(game, bid))
    if not winners:
        return 0
    share = max(1, sum(bid.stakes.values()) // winners)
    return min(share, table.bank // winners)


def pay_winners(game: Game, bid: Bid, each: int) -> Bid:
    game.require_gm()
    _pay(game, _winners(game, bid), each)
    return game.put(bid.but(paid_out=each))
