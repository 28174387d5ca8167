"""Paying for what was priced, using a Charm apart from any roll, and the GM's own effects."""

from collections.abc import Sequence

from rules.characters.character import Character
from rules.characters.costs import NO_RECEIPT, Cost, Purchase, Receipt, total
from rules.characters.effects import Effect, Figure
from rules.characters.lasting import THIS_TURN, Lasting
from rules.characters.motes import Commitment
from rules.characters.reserves import Reserve
from rules.charms.ending import put_on, take_off
from rules.charms.kinds import Bears, bears, is_for_a_roll
from rules.charms.lengths import read_lasts
from rules.charms.pricing import unnamed
from rules.charms.wording import read_effects, say_effects
from rules.core.errors import Refusal
from rules.core.records import Words
from rules.core.text import count, listing
from rules.dice.spending import spelt_for_a_pool
from rules.table.finding import gms_party
from rules.table.game import Game
from rules.table.journal import Part
from rules.table.paying import after_paying, restore_pool, what_is_left

USUAL_DURATION = "scene"  # of a GM's effect


def pay(game: Game, character: Character, cost: Cost, bought: str = "") -> Character:
    """Pays for something that has no effect of its own, and returns the character afterwards."""
    buy(game, character, [Purchase(bought, cost)])
    return game.get(Character, character.id)


def buy(
    game: Game,
    character: Character,
    purchases: Sequence[Purchase],
    earlier: Receipt = NO_RECEIPT,
    *,
    only_for: str | None = None,
    on: Character | None = None,
    shown: bool = False,
) -> Receipt:
    """Pays for all of these or none, starts those that last, and tells what is left.

    `earlier` is for the same roll, and `only_for` for a secret one. `on` bears whatever lasts, if the buyer
    doesn't. `shown` is for a GM who lets the players see an NPC's Charm.
    """
    before = game.get(Character, character.id)  # the move may have changed it already
    bearer = game.get(Character, (on or before).id)
    purchases = _without_what_is_on(bearer, purchases)
    cost = total(each.cost for each in purchases)
    charms = tuple(each.name for each in purchases if each.is_charm)
    if not (cost or charms):
        return earlier
    after_paying(before, cost)  # so that a refusal names the whole price
    for purchase in purchases:
        _buy_one(game, before.id, purchase, bearer.id, shown)
    after = game.get(Character, before.id)

    texts = tuple(f"{each.name}: {each.text}" for each in purchases if each.text)
    told = _say_bought(after, purchases, cost)
    for text in texts:
        told += ["·", after.words.but(text=text)]
    if only_for or shown:
        game.tell(after, *told, only_for=only_for)
    else:
        game.tell_of(after, after, *told)
    if charms and after.npc and not (only_for or shown):
        game.tell(after, "uses a Charm.")
    anima = earlier.anima
    if after.motes.anima != before.motes.anima:
        anima = after.motes.anima
        game.tell(after, f"'s anima: {anima}.")
    with game.in_private(only_for):
        for effect in [each for purchase in purchases for each in purchase.effects]:
            _take_effect_at_once(game, bearer.id, effect)
    paid = earlier.paid + cost
    left = what_is_left(game.get(Character, before.id), paid)
    return Receipt(paid, left, (*earlier.charms, *charms), anima, (*earlier.texts, *texts))


def _take_effect_at_once(game: Game, bearer_id: str, effect: Effect) -> None:
    if bears(effect) is not Bears.AT_ONCE:
        return
    bearer = game.get(Character, bearer_id)
    health = bearer.health
    if effect.figure is Figure.REGAINED:
        restore_pool(
            game, bearer, Reserve.MOTES if effect.only_on == "Motes" else Reserve.WILLPOWER, effect.amount
        )
    elif bearer.fights.uses_d10s:
        marks = health.marks.healing(effect.amount)
        game.put(bearer.but(health=health.but(marks=marks)))
        game.tell_of(bearer, bearer, f"heals {count(health.marks.total - marks.total, 'health level')}.")
    else:
        boxes = min(effect.amount, health.checked)
        game.put(bearer.but(health=health.but(checked=health.checked - boxes)))
        game.tell_of(bearer, bearer, f"heals {count(boxes, 'Health box', 'Health boxes')}.")


def _without_what_is_on(bearer: Character, purchases: Sequence[Purchase]) -> list[Purchase]:
    """Leaves out lasting Charms that are on already. One doesn't stack with itself, so it isn't paid for twice."""
    wanted: list[Purchase] = []
    for purchase in purchases:
        if purchase.lasts.instant or not (bearer.bears(purchase.name) or purchase in wanted):
            wanted.append(purchase)
    return wanted


def _buy_one(game: Game, buyer_id: str, purchase: Purchase, bearer_id: str, shown: bool) -> None:
    before = game.get(Character, buyer_id)
    buyer = game.put(after_paying(before, purchase.cost))
    alias = ""
    if buyer.npc and not shown:
        alias = f"{buyer.name}'s Charm"
    lasting = Lasting(buyer.words.but(text=purchase.name), purchase.lasts, _borne(purchase), alias=alias)
    if not purchase.lasts.instant:
        game.put(_committed(before, buyer, purchase.name, bearer_id))
        put_on(game, bearer_id, lasting.but(user=buyer.id))
        return
    for_the_turn = tuple(each for each in lasting.effects if bears(each) is Bears.ON_THE_TURN)
    if for_the_turn:
        put_on(game, bearer_id, lasting.but(lasts=THIS_TURN, effects=for_the_turn))


def _borne(purchase: Purchase) -> tuple[Effect, ...]:
    return tuple(each for each in unnamed(purchase.effects) if bears(each) is not Bears.AT_ONCE)


def _committed(before: Character, after: Character, charm: str, bearer_id: str) -> Character:
    """Turns the motes that have just been spent into a commitment."""
    personal, peripheral = [
        old.left - new.left for old, new in zip(before.motes.pools, after.motes.pools, strict=True)
    ]
    used = after.motes_used
    return after.but(
        motes_used=used.but(personal=used.personal - personal, peripheral=used.peripheral - peripheral),
        commitments=(*after.commitments, Commitment(charm, bearer_id, personal, peripheral)),
    )


def _say_bought(character: Character, purchases: Sequence[Purchase], cost: Cost) -> list[Part]:
    names = []
    for purchase in purchases:
        if purchase.name and purchase.lasts.instant:
            names.append(purchase.name)
        elif purchase.name:
            names.append(f"{purchase.name} ({purchase.lasts})")
    what = character.words.but(text=listing(dict.fromkeys(names)))
    if not cost:
        return ["uses", what, "."]
    told: list[Part] = ["spends", _own_words(character, str(cost), cost)]
    if names:
        told += ["on", what]
    return [*told, ".", _own_words(character, what_is_left(character, cost), cost)]


def _own_words(character: Character, text: str, cost: Cost) -> str | Words:
    """Marks text that names a track as its player's words, to be erased with them."""
    if cost.tracks:
        return character.words.but(text=text)
    return text


def needs_a_roll(purchase: Purchase) -> bool:
    return purchase.lasts.instant and any(map(is_for_a_roll, purchase.effects))


def use(game: Game, user: Character, purchase: Purchase, bearer: Character, shown: bool = False) -> None:
    if needs_a_roll(purchase):
        raise Refusal(
            f"{purchase.name} goes on one roll, attack or defence, and none is open. Add it to a pool, as in"
            f" dex+melee+{spelt_for_a_pool(purchase.name)}, or to the charms option."
        )
    if bearer.bears(purchase.name):
        raise Refusal(f"{purchase.name} is already on {bearer.name}, and a second use would add nothing.")
    buy(game, user, [purchase], on=bearer, shown=shown)
    gives = say_effects(_borne(purchase))
    if gives:
        what = user.words.but(text=f"{gives} {purchase.lasts.phrase}".strip())
        game.tell_of(None if shown else user, bearer, "has", what, ".")
    elif bearer.id != user.id:
        game.tell_of(None if shown else user, "It is on", bearer, ".")


def put_on_as_gm(game: Game, party: str, name: str, effect: str | None, lasts: str | None) -> None:
    """Puts the GM's effect on characters, at no cost. One of the same name that the GM put there is replaced."""
    characters = gms_party(game, party)
    words = game.name_for_a_sheet(name, "an effect's name")
    for character in characters:
        duration = read_lasts(lasts or USUAL_DURATION, character)
        if duration.instant:
            raise Refusal(
                "Say how long the effect lasts: a turn, 3 turns, the scene, 1 day, until ended, or permanent."
            )
        old = character.bears(words.text)
        if old and not (old.user or old.innate):
            take_off(game, character.id, old)
        effects = read_effects(effect or "", character)
        put_on(game, character.id, Lasting(words, duration, effects))
        for each in effects:
            _take_effect_at_once(game, character.id, each)
        gives = say_effects(effects)
        how = words.but(text=f"{gives} {duration.phrase}".strip())
        game.tell_of(character, words, "is on", character, ":", how, ".")
