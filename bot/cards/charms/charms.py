"""Charms in plain words: what each does and costs, what is on a character, and what went on a roll."""

import re
from hashlib import blake2s

from bot.cards.kit.card import Button, Card, Control, Field, Form, Link, Move, Opens, does, menu_of, secret_if
from bot.cards.kit.text import bold, character_name, dotted, gauge, plain, small
from bot.cards.kit.view import view
from rules.campaign import charm_moves
from rules.campaign.charm_moves import Use
from rules.characters.character import Character
from rules.characters.costs import Receipt
from rules.characters.excellencies import as_it_works
from rules.characters.lasting import Lasting, Until
from rules.characters.reserves import Reserve
from rules.characters.sheet import Charm
from rules.charms import ending
from rules.charms.pricing import bought, is_only_a_name, needs_time, usable, workings_of
from rules.charms.wording import read_wording, say_effect, say_effects
from rules.charms.writing import FREE, CharmChanges
from rules.core.errors import Refusal
from rules.core.text import count, listing, quote
from rules.dice.spending import spelt_for_a_pool
from rules.sheets import sheet_moves
from rules.sheets.sheet_moves import CharmWritten
from rules.sheets.storing import as_shown
from rules.table.game import Game
from rules.table.pool_words import charms_of


def what_it_does(charm: Charm, character: Character) -> str:
    """Describes a Charm, as in `5 motes: +3 soak for the scene`. The result isn't escaped."""
    if is_only_a_name(charm):
        return dotted([charm.lasts, "asks for its cost when used"])
    price, lasts, effects, left_to_the_gm = workings_of(charm, character)
    gives = say_effects(effects)
    if price is None:
        cost = f"{charm.cost}, asked for at each use"
    else:
        cost = str(price) if price.once or price.each else "free"
    if gives and price and price.each:
        gives = f"{say_effects(bought(each, 1, price.step) for each in effects)} each time"
    rest = f"{gives} {lasts.phrase}".strip()
    said = f"{cost}: {rest}" if rest else cost
    if left_to_the_gm:
        said += f". For the GM: {'. '.join(left_to_the_gm)}"
    return said


def written_card(written: CharmWritten) -> Card:
    charm = written.charm
    title = f"{plain(written.character.name)}: {plain(charm.name)}"
    if as_it_works(charm) == Charm(charm.name, cost=FREE):
        empty = "It is on the sheet, but costs nothing and does nothing yet."
        advice = "Use `/charm set` again with its `cost` and `effect`, such as `3m` and `+2 on Melee`."
        return Card(title, [empty, advice], private=True)
    lines = [f"**{plain(what_it_does(charm, written.character))}.**", *_text_lines(charm)]
    lines += unread_lines(written)
    is_instant = workings_of(charm, written.character).lasts.instant
    for effect in read_wording(charm.effect, written.character).effects:
        if is_instant and needs_time(effect):
            lines.append(
                f"⚠️ {plain(say_effect(effect))} would do nothing in an instant."
                " Say how long it lasts, such as scene."
            )
    return Card(title, [*lines, small(_how_to_use(written))], private=True)


def sounds_like_an_effect(words: str) -> bool:
    return bool(re.search(r"\d|\bdice\b|damage|soak|success", words))


def unread_lines(written: CharmWritten) -> list[str]:
    if not written.unread:
        return []
    line = f"{plain(quote(written.unread))} is kept as its text, which shows when it is used."
    if not sounds_like_an_effect(written.unread):
        return [line]
    return [f"⚠️ {line} The bot adds nothing for it. It reads words like `+3 on Melee, +2 damage`."]


def _how_to_use(written: CharmWritten) -> str:
    charm = written.charm
    on_now = written.character.bears(charm.name)
    if on_now and on_now.innate:
        return "It is on from now, and applies by itself."
    if on_now:
        return "It is on as it was. End it and use it again for these changes to apply."
    word = plain(spelt_for_a_pool(charm.name).lower())
    how = f"Use it from `/play`, or add **+{word}** to any pool. The start of its name is enough."
    if not workings_of(charm, written.character).effects:
        how += " It has no effect that the bot works out, so the GM rules on what it does."
    return how


def _text_lines(charm: Charm) -> list[str]:
    if not charm.text:
        return []
    return [f"> {plain(charm.text)}"]


@view("charms")
def list_view(game: Game, id: str) -> Card:
    character = game.get(Character, id)
    if character.npc and not game.is_gm:
        raise Refusal("Only the GM can see an NPC's Charms.")
    lines = mote_lines(character)
    lines += [*essence_lines(game, as_shown(game, character, in_private=True)), ""]
    charms = charms_of(game, character)
    for charm in charms:
        lines += [f"{bold(charm.name)}: {plain(what_it_does(charm, character))}", *_text_lines(charm)]
    if not charms:
        lines.append("There are none yet. Write one down with `/charm set`.")
    if character.essence_user:
        lines.append(small("`4m`, `second excellency x2` and `third excellency` work in any pool."))
    return Card(f"Charms: {plain(character.name)}", lines, private=True)


def mote_lines(character: Character) -> list[str]:
    """Draws a bar for each pool of motes that the character has."""
    personal, peripheral = character.motes.pools
    pools = {"Motes": personal}
    if peripheral.size:
        pools = {"Personal": personal, "Peripheral": peripheral}
    lines = [gauge(pool.left, pool.size, f"{name} {pool}") for name, pool in pools.items() if pool.size]
    if lines and character.motes.committed:
        lines.append(small(f"{character.motes.committed} committed"))
    return lines


def essence_lines(game: Game, character: Character) -> list[str]:
    """Returns a sheet's lines for the anima, what is on the character, and what they keep up on others."""
    lines = []
    if character.motes.anima:
        lines.append(f"🔆 Anima: {character.motes.anima}")
    for lasting in character.lasting:
        if lasting.innate:
            continue
        parts = [bold(lasting.name), plain(say_effects(lasting.effects)), _time_left(lasting)]
        if lasting.alias and not character.npc:
            parts = [bold(lasting.alias)]
        lines.append(f"✨ {dotted(parts)}")
    for held in character.commitments:
        if held.on != character.id:
            lines.append(f"✨ {bold(held.charm)}, on {character_name(game, held.on)}")
    return lines


def _time_left(lasting: Lasting) -> str:
    if lasting.lasts.until in (Until.TURNS, Until.TIME):
        return f"{lasting.lasts} left"
    return str(lasting.lasts)


def tracker_notes(character: Character) -> list[str]:
    """Returns what anyone in the fight can see on a character. Of an NPC's Charms, that is only how many."""
    notes = []
    passing = [each for each in character.lasting if not each.innate]
    for lasting in passing:
        if not lasting.alias:
            notes.append(f"✨ {plain(lasting.name)} ({_time_left(lasting)})")
    hidden = sum(bool(each.alias) for each in passing)
    if hidden:
        notes.append(f"✨ {count(hidden, 'Charm')}")
    if character.motes.anima:
        notes.append(f"anima: {character.motes.anima}")
    return notes


def hidden_notes(character: Character) -> list[str]:
    """Names, for the GM, the NPCs' Charms that `tracker_notes` only counts."""
    return [f"{plain(each.name)} ({_time_left(each)})" for each in character.lasting if each.alias]


def receipt_lines(character: Character, receipt: Receipt, with_what_is_left: bool = True) -> list[str]:
    """Says what was paid for a roll. Players see only that an NPC used a Charm, and its anima."""
    details = []
    if receipt.charms:
        details.append(f"✨ {plain(listing(receipt.charms))}")
    if receipt.paid:
        details.append(f"Paid {plain(str(receipt.paid))}")
    if with_what_is_left:
        details.append(plain(receipt.left))
    lines = []
    if receipt.charms and character.npc:
        lines.append(f"{plain(character.name)} uses a Charm.")
    if any(details):
        lines += secret_if(character.npc, small(dotted(details)))
    lines += secret_if(character.npc, *(f"> {plain(text)}" for text in receipt.texts))
    if receipt.anima:
        lines.append(f"{plain(character.name)}'s anima: {receipt.anima}.")
    return lines


def price_scope(character: Character, price: str) -> str:
    """Returns a scope that kills an option at another price, for another character, or once it has been paid."""
    left = [character.has(reserve) for reserve in Reserve]
    return f"{character.id} {price} {left} {character.tracks}"


def charms_menu(game: Game, character: Character) -> list[Control]:
    """Returns the menu that uses what can be used now, ends what is on, and asks the cost of what has none."""
    ready = []
    unpriced = []
    open_rolls = charm_moves.open_rolls_of(game, character)
    for charm in charms_of(game, character):
        purchase = usable(charm, character)
        if purchase is None:
            form = cost_view.at(character.id, _short_id(charm), True)
            unpriced.append(Link(charm.name, form, opens=Opens.FORM, hint="Asks what it costs"))
        elif charm_moves.can_be_used_now(character, purchase, open_rolls):
            use = does(charm_moves.use, character, Use(charm.name))
            hint = what_it_does(charm, character)
            ready.append(Button(charm.name, use, hint=hint, scope=price_scope(character, hint)))
    ends = [
        Button(f"End {name}", does(ending.end_on, bearer, lasting), scope=character.id)
        for name, (bearer, lasting) in ending.endable(game, character).items()
        if lasting.user == character.id or (game.is_gm and not lasting.innate)
    ]
    return menu_of("Use or end a Charm…", [*ends, *ready, *unpriced])


def _short_id(charm: Charm) -> str:
    """Returns a hash of the Charm's name, which is itself too long for a form's address."""
    return blake2s(charm.name.encode(), digest_size=4).hexdigest()


def ask_its_cost(game: Game, character: Character, charm: Charm, use_it: bool) -> Card:
    return cost_view(game, character.id, _short_id(charm), use_it)


@view("cost")
def cost_view(game: Game, character_id: str, charm_id: str, use_it: bool) -> Card:
    character = game.require_control(game.get(Character, character_id))
    charm = next((each for each in charms_of(game, character) if _short_id(each) == charm_id), None)
    if charm is None:
        raise Refusal("That Charm is no longer on the sheet.")
    name = charm.name

    def read(said: dict[str, str]) -> Move:
        if not is_only_a_name(charm):
            return does(charm_moves.use, character, Use(name, paying=said["cost"]))
        changes = CharmChanges(said["cost"], said.get("effect", ""), said.get("lasts", ""))
        if use_it:
            return does(charm_moves.write_and_use, character, Use(name), changes)
        return does(sheet_moves.set_charm, character, name, changes)

    fields = [Field("cost", "What does it cost this time? Such as 3m 1wp", charm.cost)]
    if is_only_a_name(charm):
        fields = [
            Field("cost", "Cost, such as 3m, 5m 1wp, or free", charm.cost),
            Field("effect", "What it does, such as +3 on Melee", charm.effect, required=False),
            Field("lasts", "Lasts, if not instant, such as scene", charm.lasts, required=False),
        ]
    return Card("", [], [Form(name, fields, read, does(Game.require_control, character))], private=True)
