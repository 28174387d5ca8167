"""A call for a roll, or an opposed roll: one card that fills in."""

from dataclasses import replace

from bot.cards.charms.charms import receipt_lines
from bot.cards.checks.checks import check_controls, dice_lines, pools_line
from bot.cards.kit.card import Button, Card, Control, Field, Form, Link, Opens, Tone, does, secret_if
from bot.cards.kit.dice import asked, dv_working, faces
from bot.cards.kit.live import card_of
from bot.cards.kit.text import dotted, large, number, pass_mark, plain, quoted, sheet_of, small, working
from bot.cards.kit.view import Kept, view
from bot.cards.rolls import parts
from rules.calls import call_moves, entrant_moves
from rules.calls.call import Call, Entrant
from rules.calls.mental_defences import mental_dvs
from rules.characters.costs import NO_RECEIPT
from rules.checks.modifiers import Modifier
from rules.core.errors import Refusal
from rules.core.records import GM
from rules.core.text import listing
from rules.rolls import attempts
from rules.table.finding import say_names
from rules.table.game import Game
from rules.table.table import RuleSet

# The rest appear as these are used.
MOST_TAKE_BUTTONS = 5
MOST_REWARD_BUTTONS = 10


@card_of(Call)
def call_card(game: Game, roll: Call) -> Card:
    lines = [*_verdict(game, roll), *_asked_for(roll)]
    lines += secret_if(roll.secret and roll.opposed, *quoted(roll.note))
    for entrant in roll.entrants:
        lines += _entrant_lines(game, roll, entrant)
    rewards, reward_buttons = parts.reward_section(game, roll, named=True)
    lines += secret_if(roll.secret, *rewards)
    if roll.secret and roll.done and any(each.stunt.level for each in roll.entrants):
        lines.append("Any reward for a stunt is under **See mine**.")
    controls = _controls(game, roll)
    if roll.secret:
        # These are the same whoever has succeeded. Rewards would tell, so those are in each player's own view.
        if roll.done:
            controls.append(_own_link(roll))
        controls.append(Button("Reveal", does(call_moves.reveal, roll)))
    else:
        controls += reward_buttons[:MOST_REWARD_BUTTONS]
    card = Card(_title(game, roll), lines, controls, Tone.WAITING if roll.waits_on else Tone.PLAIN)
    if roll.done:
        return card
    silent = any(each.is_ready for each in roll.entrants)
    on_silence = does(entrant_moves.time_up, roll) if silent else None
    calls = {decider: _call(game, roll, decider) for decider in roll.waits_on}
    return replace(card, calls=calls, on_silence=on_silence, reminds=not roll.all_in)


def _title(game: Game, roll: Call) -> str:
    title = "The GM calls for a roll"
    if roll.opposed:
        title = " against ".join(plain(sheet_of(game, each.character).name) for each in roll.entrants)
    if roll.secret:
        return f"{title}, in secret"
    return title


def _call(game: Game, roll: Call, decider: str) -> str:
    to_rate = [sheet_of(game, each.character) for each in roll.entrants if each.stunt.unrated]
    if decider == GM and to_rate:
        return f"a stunt to rate, for {plain(say_names(to_rate))}."
    if roll.all_in:
        return "the secret rolls are in."
    if any(each.decider == decider and each.stunt.level and not each.has_rolled for each in roll.entrants):
        return "your stunt is rated. Take it or roll?"
    if roll.opposed or decider == GM:
        return "your roll."
    return f"your roll: {_pool_called_for(roll)}."


def _pool_called_for(roll: Call) -> str:
    pool = plain(roll.entrants[0].pool)
    if roll.fudge:
        return f"{pool} + 5dF"
    return pool


def _verdict(game: Game, roll: Call) -> list[str]:
    if not (roll.opposed and roll.all_in):
        return []
    winner = roll.winner
    if winner is None:
        return secret_if(roll.secret, large("A tie"))
    verb = "wins" if roll.done else "is winning"
    return secret_if(roll.secret, large(f"{plain(sheet_of(game, winner.character).name)} {verb}"))


def _asked_for(roll: Call) -> list[str]:
    if roll.opposed:
        return []
    line = _pool_called_for(roll)
    if roll.target is not None:
        line += f", against {number(roll.target)}"
    only_npcs = all(each.decider == GM for each in roll.entrants)
    return secret_if(only_npcs, large(line))


def _entrant_lines(game: Game, roll: Call, entrant: Entrant) -> list[str]:
    character = sheet_of(game, entrant.character)
    name = plain(character.name)
    stunt = secret_if(roll.secret, *parts.description_lines(entrant.stunt))
    if entrant.excused:
        return [f"▫️ {name}'s sheet can't roll that."]
    if not entrant.has_rolled:
        return [*_waiting_lines(game, roll, entrant), *stunt]
    receipt = NO_RECEIPT if entrant.dv else (entrant.check or entrant.attempt.settled).receipt
    if not roll.hidden:
        details = secret_if(character.npc, small(_working(entrant)))
        return [_result_line(game, roll, entrant), *details, *receipt_lines(character, receipt), *stunt]
    lines = [f"🔒 {name} has rolled."]
    if roll.secret:  # and isn't only waiting for the other side, which may be the GM's
        lines += secret_if(True, _result_line(game, roll, entrant), small(_working(entrant)))
    if receipt.anima:
        lines.append(f"{name}'s anima: {receipt.anima}.")
    return lines + stunt


def _waiting_lines(game: Game, roll: Call, entrant: Entrant) -> list[str]:
    character = sheet_of(game, entrant.character)
    name = plain(character.name)
    if roll.done:
        return [f"▫️ {name} didn't roll."]
    if entrant.stunt.unrated:
        return [f"⏳ {name}'s stunt waits for the GM."]
    if entrant.stunt.level:
        line = f"⏳ {name} has a level {entrant.stunt.level} stunt."
        if roll.hidden:  # what they could take would be their result
            return [f"{line} The choice is under **{_own_label(roll)}**."]
        return [line, *secret_if(character.npc, *_choice(game, roll, entrant))]
    if roll.opposed:
        pool = secret_if(character.npc, small(f"Their pool: {plain(entrant.pool)}"))
        return [f"⏳ {name} has yet to roll.", *pool]
    if entrant.attempt.spends and not roll.sight(character).working:
        return [f"⏳ {name}, with {plain(listing(each.name for each in entrant.attempt.spends))}"]
    return [f"⏳ {name}"]


def _choice(game: Game, roll: Call, entrant: Entrant) -> list[str]:
    """Returns what their stunt could take or roll, or why their sheet no longer allows it."""
    try:
        ahead = entrant_moves.preview(game.at(roll), roll, entrant)
        take, gamble = attempts.choice(game, ahead.pool, entrant.stunt.level)
    except Refusal as refusal:
        return [f"⚠️ {plain(str(refusal))}"]
    return [
        *parts.comparison(take, gamble, ahead.difficulty),
        small(asked(ahead.pool)),
        *parts.price_lines(ahead),
    ]


def _result_line(game: Game, roll: Call, entrant: Entrant) -> str:
    mark = "🎲"
    if roll.target is not None:
        mark = pass_mark(roll.succeeded(entrant))
    character = sheet_of(game, entrant.character)
    if entrant.dv and character.npc:
        result = "**a mental DV**, which a roll must exceed"
    elif entrant.dv:
        result = f"**a mental DV of {entrant.dv.total}**, which a roll must exceed"
    elif entrant.check is None:
        result = parts.result_headline(entrant.attempt.settled)
    elif entrant.check.failed_outright:
        result = "**a failed chance roll**"
    else:
        result = f"**{number(entrant.check.total)}**"
    line = f"{mark} {plain(character.name)}: {result}"
    if entrant.stunt.unrated and not roll.done:
        line += ", and a stunt for the GM to rate"
    return line


def _working(entrant: Entrant) -> str:
    if entrant.dv:
        return dv_working(entrant.dv)
    if entrant.check:
        return dotted([working(entrant.check.items), *dice_lines(entrant.check)])
    result = entrant.attempt.settled
    details = [f"Taken without a roll, on a level {entrant.stunt.level} stunt, from {asked(result.pool)}"]
    if result.rolled:
        details = [asked(result.rolled.pool), faces(result.rolled)]
    if result.difficulty and result.difficulty.penalties:
        details.append(f"difficulty {result.difficulty.total}")
    return dotted(details)


def _controls(game: Game, roll: Call) -> list[Control]:
    if roll.done:
        return []
    controls: list[Control] = [*_rating_buttons(game, roll)]
    silent = [each for each in roll.entrants if each.is_ready]
    if silent:
        controls.append(_roll_button(roll))
        takers = [each for each in silent if each.stunt.level]
        controls += [_take_button(game, roll, each) for each in takers[:MOST_TAKE_BUTTONS]]
        controls.append(_declaring_form(game, roll))
        controls += _mental_dv_buttons(game, roll, silent[0])
    if (roll.fudge or roll.hidden) and any(_has_something_to_see(each) for each in roll.entrants):
        controls.append(_own_link(roll))
    if any(each.decider != GM for each in silent):
        controls.append(Button("Roll for the silent", does(entrant_moves.roll_for_the_silent, roll)))
    controls.append(Button("Close", does(call_moves.close, roll), primary=roll.all_in))
    return controls


def _mental_dv_buttons(game: Game, roll: Call, entrant: Entrant) -> list[Button]:
    if roll.fudge or not roll.opposed:
        return []
    character = sheet_of(game, entrant.character)
    return [
        Button(f"{name} {dv.total}", does(entrant_moves.answer_with_a_dv, roll, name), secret=character.npc)
        for name, dv in mental_dvs(character).items()
    ]


def _has_something_to_see(entrant: Entrant) -> bool:
    return entrant.total is not None or bool(entrant.stunt.level)


def _own_label(roll: Call) -> str:
    if roll.fudge and not roll.done:
        return "Add to mine"
    return "See mine"


def _own_link(roll: Call) -> Link:
    return Link(_own_label(roll), own_roll_view.at(roll.id), opens=Opens.APART)


def _rating_buttons(game: Game, roll: Call) -> list[Button]:
    """Returns the buttons that rate the next stunt. A secret one is rated in the GM panel, where it can be read."""
    to_rate = [each.character for each in roll.entrants if each.stunt.unrated]
    if not to_rate:
        return []
    first = sheet_of(game, to_rate[0])
    whose = f" for {first.name}" if len(to_rate) > 1 else ""
    return [
        replace(each, label=each.label + whose, secret=roll.secret, for_all=True, scope=first.id)
        for each in parts.rating_buttons(lambda game, level: entrant_moves.rate(game, roll, first.id, level))
    ]


def _roll_button(roll: Call) -> Button:
    return Button("Roll", does(entrant_moves.roll_own, roll), primary=True, for_all=True)


def _take_button(game: Game, roll: Call, entrant: Entrant) -> Button:
    character = sheet_of(game, entrant.character)
    take = does(entrant_moves.take, roll, entrant.character)
    return Button(f"Take them, for {character.name}", take, primary=True, for_all=True, scope=character.id)


def _declaring_form(game: Game, roll: Call) -> Form:
    """Returns the form for spending. It is drawn again for whoever opens it, so it lists their own Charms."""
    spends = parts.spending_choices(entrant_moves.own_offers(game, roll))
    fields = []
    if roll.opposed:
        fields.append(Field("pool", "Another pool, if you have a better one", required=False))
    if spends:
        fields.append(Field("chosen", "Charms and motes", required=False, choices=list(spends), several=True))
    example = "A macro, or 4m peripheral"
    fields.append(Field("charms", "Anything else to spend", required=False, example=example))
    label = "Spend"
    if roll.fudge or game.table.plays(RuleSet.STUNTS):
        label = "Spend or stunt"
        fields.append(Field("description", "A stunt, for the GM to rate", required=False, long=True))

    def declare(game: Game, said: dict[str, str]) -> Call:
        latest = game.get(Call, roll.id)
        chosen = [str(spends[label]) for label in said.get("chosen", "").splitlines()]
        charms = "+".join(filter(None, [*chosen, said.get("charms")]))
        return entrant_moves.declare(game, latest, said.get("pool"), charms, said.get("description"))

    allowed = does(entrant_moves.yet_to_roll, roll)
    return Form(label, fields, lambda said: does(declare, said), allowed, for_all=True)


@view("own-roll", Kept.FOLLOWING)
def own_roll_view(game: Game, id: str, wanted: str = "") -> Card:
    """Draws the reader's own roll, or that of the character `wanted`, with whatever can still be added to it."""
    roll = game.maybe(Call, id)
    nothing = Card("", ["You have no roll on that card."], private=True)
    if roll is None:
        return nothing
    own = [each for each in entrant_moves.own_entrants(game, roll) if _has_something_to_see(each)]
    rewards = _own_rewards(game, roll)
    if not (own or rewards):
        return nothing
    if not own:
        return Card("Stunts' rewards", ["These wait for you."], rewards, private=True)
    entrant = next((each for each in own if each.character == wanted), own[0])
    character = sheet_of(game, entrant.character)
    controls = [*_adding_controls(game, roll, entrant), *rewards]
    if entrant.total is not None:
        lines = [large(_result_line(game, roll, entrant)), small(_working(entrant))]
    elif roll.done or entrant.excused:
        lines = ["They didn't roll."]
    else:
        lines = _choice(game, roll, entrant)
        controls += [_take_button(game, roll, entrant), _roll_button(roll)]
    lines.append(small(pools_line(character)))
    if len(own) > 1:
        following = own[(own.index(entrant) + 1) % len(own)].character
        controls.append(Link(f"Next: {sheet_of(game, following).name}", own_roll_view.at(id, following)))
    return Card(f"{plain(character.name)}'s roll", lines, controls, private=True)


def _own_rewards(game: Game, roll: Call) -> list[Control]:
    if not roll.secret:
        return []
    own = tuple(each for each in roll.rewards if game.me.answers_for(each.next_decider))
    _, buttons = parts.reward_section(game, roll, only=own)
    return buttons[:MOST_REWARD_BUTTONS]


def _adding_controls(game: Game, roll: Call, entrant: Entrant) -> list[Control]:
    def apply(game: Game, modifier: Modifier) -> Call:
        return entrant_moves.modify(game, roll, entrant.character, modifier)

    if roll.done or entrant.check is None or entrant.check.chance:
        return []
    return check_controls(game, sheet_of(game, entrant.character), entrant.check, roll.place, apply)
