"""The table: who is at it, what is waiting on whom, and its settings."""

from bot.cards.campaign.recap import recap_view
from bot.cards.kit.card import PLAY, Button, Card, Control, Field, Form, Link, Menu, Move, Opens, does
from bot.cards.kit.live import live_view
from bot.cards.kit.text import link_to, people, plain
from bot.cards.kit.view import Kept, view
from bot.cards.sheets.sheets import party_view
from bot.cards.table.log import numbered_lines
from rules.campaign import place_moves
from rules.characters.character import Character
from rules.characters.fight_kind import FightKind
from rules.characters.health import Health
from rules.checks.modifiers import LESSER_STUNT_BONUS, STUNT_BONUS
from rules.core.durations import say_duration
from rules.core.records import Live
from rules.core.text import count
from rules.table import points, seat_moves, table_moves
from rules.table.game import Game
from rules.table.seat import Seat
from rules.table.table import RuleSet
from rules.table.table_moves import NewSettings

MOST_PUT_AWAY_SHOWN = 10
NO_GM = "The table has no GM. A member with Manage Server can name one with `/gm add`."


_FIGHT_KINDS = {
    "5dF, with five Fudge dice": FightKind.FUDGE,
    "1e, with d10s and rolled defences": FightKind.FIRST,
    "2e, with d10s, DVs and ticks": FightKind.SECOND,
}


@view("welcome", Kept.FRESH_IN_PUBLIC)
def welcome_view(game: Game) -> Card:
    gms = people(game, (seat.id for seat in game.seats if seat.gm))
    lines = [
        f"The GM is {gms}, who can press **Choose our rules** to hide any that you won't use.",
        "",
        "Everyone else presses **Join** and then **Play**, and makes a character there.",
        "After that, `/play` opens your panel whenever you want it.",
    ]
    controls: list[Control] = [Button("Join", seat_moves.join, primary=True), PLAY, _rules_form(game)]
    return Card("The table is open", lines, controls, mentions_commands=True)


def _rules_form(game: Game) -> Form:
    played = "\n".join(game.table.settings.rule_sets)
    field = Field(
        "rules", "Which do you play? Every command still works", played, choices=list(RuleSet), several=True
    )

    now = game.table.settings.fights
    heals = any(each.health != Health() for each in game.all(Character))
    kinds = {}
    for label, kind in _FIGHT_KINDS.items():
        if heals and kind is not now:
            label += ". This heals everyone"
        kinds[label] = kind
    chosen = next(label for label, kind in kinds.items() if kind is now)
    fights = Field("fights", "How do you fight?", chosen, required=False, choices=list(kinds))

    def read(said: dict[str, str]) -> Move:
        changes = NewSettings(rules=said["rules"], fights=kinds.get(said["fights"]), may_heal=heals)
        return does(table_moves.change_settings, changes)

    return Form("Choose our rules", [field, fights], read, Game.require_gm)


def _seat_line(game: Game, seat: Seat, held: int) -> str:
    line = f"{plain(seat.name)}: "
    if not seat.has_a_purse:
        line += "GM"
    elif not (game.table.plays(RuleSet.BIDDING) or held):
        line += "player"
    else:
        line += count(seat.points, "Action point")
    if seat.plays:
        line += " · GM"
    if held:
        line += f" (and {held} held in play)"
    character = game.character_of(seat)
    if character and not character.npc:
        line += f" · {plain(character.name)}"
    if not seat.here:
        line += " · away"
    return line


@view("table", Kept.FRESH)
def table_view(game: Game) -> Card:
    table = game.table
    held = points.held(game)
    lines = [_seat_line(game, seat, held.get(seat.id, 0)) for seat in game.seats]
    if table.settings.story_bank:
        lines.append(f"Story bank: {table.bank}")
    lines += ["", *_waiting_lines(game)]
    if len(table.places) > 1:
        places = ", ".join(f"<#{place}>" for place in table.places)
        lines.append(f"Played in {places}")
    if not any(seat.gm for seat in game.seats):
        lines.append(NO_GM)
    put_away = [each for each in game.all(Live) if not each.place and place_moves.may_bring_here(game, each)]
    if put_away:
        cards = count(len(put_away), "card")
        lines.append(f"\nYou have {cards} put away, from threads that are out of reach.")
    controls: list[Control] = []
    for n, record in enumerate(put_away[:MOST_PUT_AWAY_SHOWN], start=1):
        controls.append(Link(f"See {record.a_noun()} ({n})", live_view.at(record.id), opens=Opens.APART))
    controls += [*_let_back_menu(game), Link("Recap", recap_view.at())]
    if game.is_gm:
        lines += _secret_roll_lines(game)
        controls.append(Link("The party", party_view.at()))
    return Card(f"The table, chapter {table.chapter}", lines, controls, private=True)


def _secret_roll_lines(game: Game) -> list[str]:
    entries = [game.stored.entry(number) for number in game.stored.undelivered(game.me.id)]
    still_secret = [
        each for each in entries if each and not each.undone and any(roll.secret for roll in each.rolls)
    ]
    if not still_secret:
        return []
    lines = ["", "**Secret rolls that I couldn't send you**, since your direct messages are closed"]
    for entry in still_secret:
        lines += numbered_lines(game, entry)
    return lines


def _let_back_menu(game: Game) -> list[Control]:
    removed = [seat for seat in game.all(Seat) if seat.removed]
    if not (removed and game.is_gm):
        return []
    options = [
        Button(f"Let {seat.name} back ({n})", does(seat_moves.let_back, seat))
        for n, seat in enumerate(reversed(removed), start=1)
    ]
    return [Menu("Let back somebody who was removed", options)]


def _waiting_lines(game: Game) -> list[str]:
    waiting = [record for record in game.all(Live) if record.waits_on and _may_hear_of(game, record)]
    if not waiting:
        return ["Nothing is waiting on anyone."]
    lines = ["**Waiting**"]
    for record in waiting:
        what = record.what_waits.capitalize()
        lines.append(f"{what} waits on {people(game, record.waits_on)}. {link_to(game, record)}")
    return lines


def _may_hear_of(game: Game, record: Live) -> bool:
    """Tells whether to list a record. A private place's is only for the GM, its owner and those it waits on."""
    if game.may_show_here(record) or record.audience == game.table.home:
        return True
    seat = game.my_seat
    return seat is not None and (seat.gm or seat.id in (record.owner, *record.waits_on))


@view("settings", Kept.FRESH)
def settings_view(game: Game) -> Card:
    table = game.table
    settings = table.settings
    lines = [f"Rules: {', '.join(settings.rule_sets)}"]
    if table.plays(RuleSet.BIDDING):
        lines.append(f"Action points a chapter: {settings.action_points}")
        lines.append(f"Story bank: {'on' if settings.story_bank else 'off'}")
        lines += [f"{plain(seat.name)} is a GM who plays with a purse." for seat in game.seats if seat.plays]
    if table.plays(RuleSet.FIGHTS):
        lines.append(f"Fights: {settings.fights}")
    if table.plays_5df:
        stunt_bonus = LESSER_STUNT_BONUS if settings.lesser_mortal_stunts else STUNT_BONUS
        lines.append(f"Agency a chapter: {settings.agency}")
        lines.append(f"A mortal's stunt on a check: +{stunt_bonus} a level")
    if table.plays(RuleSet.STUNTS):
        lines.append(f"Stunt rounding: {'nearest' if settings.round_to_nearest else 'up'}")
    lines.append(f"Turn timer: {say_duration(settings.timer) if settings.timer else 'off'}")
    controls = [_rules_form(game)] if game.is_gm else []
    footer = "The GM changes these with the options of /table settings."
    return Card("Table settings", lines, controls, footer=footer, private=True)
