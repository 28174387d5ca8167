"""An attack: what will happen as it stands, and what would change that."""

from dataclasses import replace

from bot.cards.charms.charms import receipt_lines
from bot.cards.checks.checks import pools_line
from bot.cards.fights.fudge import answers
from bot.cards.fights.fudge.answers import blow_line, blow_working, defence_line, headline, rolled_up
from bot.cards.fights.parts import attack_title, working_link
from bot.cards.kit.card import Button, Card, Control, Field, Form, Tone, does, menu_of, secret_if
from bot.cards.kit.live import card_of
from bot.cards.kit.text import plain, sheet_of, small
from bot.cards.kit.view import Kept, view
from bot.cards.rolls.parts import description_lines, rating_buttons, reward_section
from rules.characters.health import Severity
from rules.core.records import GM
from rules.core.text import listing
from rules.fights.fudge import answer_moves
from rules.fights.fudge.attack import Attack, Blow, Side
from rules.fights.fudge.exchange import exchanges
from rules.table.finding import say_names
from rules.table.game import Game

# A message has five rows of controls. Those that don't fit appear as the earlier ones are used.
MOST_MENUS = 3
MOST_WOUND_FORMS = 3
MOST_REWARD_BUTTONS = 6


@card_of(Attack)
def attack_card(game: Game, attack: Attack) -> Card:
    if attack.called_off:
        return Card(attack_title(game, attack.blows), ["It comes to nothing."], footer=_turn(attack))
    if attack.done:
        card = _settled_card(game, attack)
    elif attack.unrated:
        card = _rating_card(game, attack, attack.unrated)
    else:
        card = _open_card(game, attack)
    controls = [*card.controls, *working_link(attack.blows, working_view.at(attack.id))]
    return replace(card, title=attack_title(game, attack.blows), controls=controls, footer=_turn(attack))


def _turn(attack: Attack) -> str:
    if attack.lone or not attack.turn:
        return ""
    return f"Turn {attack.turn}"


def _story(game: Game, attack: Attack, standing: list[str]) -> list[str]:
    """Returns the result, then any lines about how things stand, and then the working."""
    if any(blow.coordinated_onslaught for blow in attack.blows):
        standing = ["It is a coordinated attack.", *standing]
    if any(blow.near for blow in attack.blows):
        standing = ["It is made from close by, so Mobility doesn't count.", *standing]
    if len(attack.blows) == 1:
        (blow,) = attack.blows
        return [headline(blow), *rolled_up(blow), *standing, *blow_working(game, blow, attack.done)]
    lines = [blow_line(game, blow) for blow in attack.blows]
    details: list[str] = []
    for side in attack.sides:
        check = attack.check(side)
        details += description_lines(check.stunt)
        details += receipt_lines(sheet_of(game, check.character), check.receipt, with_what_is_left=False)
    return [*lines, *standing, "", *dict.fromkeys(details)]


@view("working", Kept.FOLLOWING)
def working_view(game: Game, id: str) -> Card:
    attack = game.get(Attack, id)
    lines = []
    for blow in attack.blows:
        lines += [blow_line(game, blow), *blow_working(game, blow), ""]
    return Card(attack_title(game, attack.blows), lines).seen_by(game)


def _settled_card(game: Game, attack: Attack) -> Card:
    rewards, reward_buttons = reward_section(game, attack)
    controls = [*reward_buttons[:MOST_REWARD_BUTTONS], *_wound_forms(game, attack)[:MOST_WOUND_FORMS]]
    if attack.revisable:
        hitters = _players_who_hit(game, attack)
        controls += _menus(game, attack, hitters[:1])
        if any(not attack.check(side).stunt for side in hitters):
            controls.append(answers.stunt_form(attack))
        controls.append(answers.more_link(attack))
    tone = Tone.BAD if any(blow.hits for blow in attack.blows) else Tone.PLAIN
    return Card("", [*_story(game, attack, []), *rewards], controls, tone)


def _players_who_hit(game: Game, attack: Attack) -> list[Side]:
    """Returns a side for each player's character who could make a wound worse."""
    sides: dict[str, Side] = {}
    for number, blow in enumerate(attack.blows):
        could_be_worse = blow.hits and blow.landed is not Severity.TAKEN_OUT and not blow.offence.chance
        if could_be_worse and not sheet_of(game, blow.attacker).npc:
            sides.setdefault(blow.attacker, Side(number, defending=False))
    return list(sides.values())


def _rating_card(game: Game, attack: Attack, side: Side) -> Card:
    name = plain(sheet_of(game, attack.check(side).character).name)
    lines = _story(game, attack, [f"That is without {name}'s stunt, which waits for the GM to rate it."])
    outcomes = {}
    if len(attack.blows) == 1:  # those of several would take more than a few words
        choices = answers.Choices(game, attack, side, exchanges(game, attack))
        outcomes = {level: choices.outcome(each) for level, each in enumerate(choices.stunts(), start=1)}
    buttons = rating_buttons(
        lambda game, level: answer_moves.rate_stunt(game, attack, level),
        outcome=lambda level: outcomes.get(level, ""),
    )
    controls: list[Control] = [*buttons, answers.more_link(attack)]
    return Card("", lines, controls, Tone.WAITING, call="a stunt to rate.", reminds=True)


def _open_card(game: Game, attack: Attack) -> Card:
    awaited = _awaited_sides(attack)
    losers = [sheet_of(game, attack.check(side).character) for side in awaited]
    verb = "changes" if len(losers) == 1 else "change"
    lines = _story(game, attack, [f"That is what happens unless {plain(say_names(losers))} {verb} it."])
    for side, loser in zip(awaited[:MOST_MENUS], losers, strict=False):
        lines += secret_if(loser.npc, *map(small, _turn_to_answer(game, attack, side)))
    controls = [
        *_menus(game, attack, [*awaited, *_players_who_hit(game, attack)][:MOST_MENUS]),
        *_stand_buttons(attack),
        answers.stunt_form(attack),
        answers.more_link(attack),
    ]
    time_up = does(answer_moves.time_up, attack)
    return Card("", lines, controls, Tone.WAITING, call=_call(game, attack), on_silence=time_up)


def _awaited_sides(attack: Attack) -> list[Side]:
    """Returns the first side that waits for each character."""
    sides: dict[str, Side] = {}
    for number, blow in enumerate(attack.blows):
        if blow.awaited:
            sides.setdefault(blow.losing.character, Side(number, defending=blow.hits))
    return list(sides.values())


def _turn_to_answer(game: Game, attack: Attack, side: Side) -> list[str]:
    blow = attack.blows[side.blow]
    loser = sheet_of(game, blow.losing.character)
    lines = [f"{plain(loser.name)}: {pools_line(loser)}"]
    if len(attack.blows) > 1 and side.defending:
        lines.append(f"Against {plain(sheet_of(game, blow.attacker).name)}, {defence_line(blow)}")
    return lines


def _menus(game: Game, attack: Attack, sides: list[Side]) -> list[Control]:
    menus: list[Control] = []
    if not sides:
        return menus
    every = exchanges(game, attack)
    for side in sides:
        choices = answers.Choices(game, attack, side, every)
        label = f"{choices.sheet.name}: {_purpose(game, attack, side)}"
        menus += menu_of(label, choices.helpful(), choices.sheet.npc)
    return menus


def _purpose(game: Game, attack: Attack, side: Side) -> str:
    blow = attack.blows[side.blow]
    if side.defending and len(attack.blows) > 1:
        return f"answer {sheet_of(game, blow.attacker).name}…"
    if side.defending:
        return "answer it…"
    if blow.hits:
        return "hit harder…"
    return "make it hit…"


def _stand_buttons(attack: Attack) -> list[Button]:
    waiting = [blow for blow in attack.blows if blow.awaited]
    stand = does(answer_moves.stand, attack)
    if len(waiting) > len(attack.waits_on):
        on_one = does(answer_moves.stand, attack, every_blow=False)
        return [Button("Stand on all of mine", stand, primary=True), Button("Stand on my first", on_one)]
    if all(blow.hits for blow in waiting):
        return [Button("Stand: take the hit", stand, primary=True)]
    if any(blow.hits for blow in waiting):
        return [Button("Stand", stand, primary=True)]
    return [Button("Stand: let it miss", stand, primary=True)]


def _call(game: Game, attack: Attack) -> str:
    waiting = [blow for blow in attack.blows if blow.awaited]
    hits = [blow for blow in waiting if blow.hits]
    if GM in attack.waits_on or 0 < len(hits) < len(waiting):
        names = dict.fromkeys(sheet_of(game, blow.losing.character).name for blow in waiting[:MOST_MENUS])
        return f"{plain(listing(names))} may answer this attack, or stand."
    if hits:
        return "you are about to be hit. Defend yourself, or stand."
    return "your attack misses, unless you add to it."


def _wound_forms(game: Game, attack: Attack) -> list[Form]:
    forms = []
    for number, blow in enumerate(attack.blows):
        if not (blow.hits and blow.landed) or blow.wound_name:
            continue
        victim = sheet_of(game, blow.defender)
        # An NPC's lesser wounds are rarely named, and old cards are better without buttons.
        if attack.revisable or not victim.npc or blow.landed is Severity.TAKEN_OUT:
            label = _wound_label(blow, victim.name, alone=len(attack.blows) == 1)
            forms.append(_wound_form(attack, number, label))
    return forms


def _wound_label(blow: Blow, victim: str, alone: bool) -> str:
    if blow.landed is Severity.TAKEN_OUT and alone:
        return "Say what Taken Out means"
    if blow.landed is Severity.TAKEN_OUT:
        return f"Say how {victim} falls"
    if alone:
        return "Name the wound"
    return f"Name {victim}'s {blow.landed}"


def _wound_form(attack: Attack, number: int, label: str) -> Form:
    def name_it(game: Game, said: dict[str, str]) -> Attack:
        return answer_moves.describe_wound(game, game.get(Attack, attack.id), number, said["name"])

    fields = [Field("name", "In a few words")]
    allowed = does(answer_moves.wound_to_name, attack, number)
    return Form(label, fields, lambda said: does(name_it, said), allowed, for_all=True, scope=str(number))
