"""The controls with which combatants act, and the private cards behind the tracker's More."""

from dataclasses import replace

from bot.cards.charms.charms import charms_menu, essence_lines
from bot.cards.checks.checks import pools_line
from bot.cards.kit.card import MENU_LENGTH, Button, Card, Control, Field, Form, Link, Opens, does, menu_of
from bot.cards.kit.live import copy_of
from bot.cards.kit.text import bold, capitalised, dotted, plain
from bot.cards.kit.view import Kept, view
from bot.cards.rolls.parts import spending_choices
from bot.cards.scenes import scenes
from bot.cards.sheets.fighting import wounds
from rules.characters.character import Character, by_name
from rules.characters.fight_kind import FightKind
from rules.characters.wielding import weapons_of
from rules.checks.check_moves import OpenCheck
from rules.checks.modifiers import Declared
from rules.core.errors import Refusal
from rules.core.records import GM, Played
from rules.core.text import count
from rules.fights import condition_moves, fight_moves, kinds, order, turn_moves
from rules.fights.attacking import USUALLY, How, find_weapon
from rules.fights.coordination import can_take_part, is_committed
from rules.fights.d10 import stance_moves as d10_stances
from rules.fights.declaring import attack_offers
from rules.fights.fight import Combatant, Condition, Fight, Phase
from rules.fights.fudge import stance_moves
from rules.fights.fudge.defence import GUARD_BONUS, ONSLAUGHT_PENALTY
from rules.table.finding import say_names
from rules.table.game import Game

OVER = Card("", ["That fight is over."], private=True)
MOST_ATTACKS_OFFERED = 5
MOST_KEPT_OFFERED = 3


def _targets(game: Game, fight: Fight, actor: Character) -> dict[str, Character]:
    """Returns whom they could attack, by name: any they have coordinated on, then the other side, then their own."""
    own_go = {each.character for each in fight.group_of(actor.id)}
    coordinated_on = {each.character for each in fight.combatants if actor.id in each.coordinated}
    everyone = by_name(order.sheets(game, fight))

    def precedence(name: str) -> tuple[bool, bool]:
        target = everyone[name]
        return target.id not in coordinated_on, target.npc == actor.npc

    names = [name for name, each in everyone.items() if each.id not in own_go and not each.taken_out]
    if is_committed(fight, actor.id):
        names = [name for name in names if everyone[name].id in coordinated_on]
    return {name: everyone[name] for name in sorted(names, key=precedence)}


def _able(fight: Fight, actors: list[Character]) -> list[Character]:
    return [each for each in actors if not fight.has(each.id, Condition.HELPLESS)]


def _free(fight: Fight, actors: list[Character]) -> list[Character]:
    """Returns those who can use an action on something other than a coordinated attack."""
    return [each for each in _able(fight, actors) if not is_committed(fight, each.id)]


def _weapon(fight: Fight, actor: Character, in_private: bool = False) -> str:
    """Says what they attack with, unless that would show everyone an NPC's weapon."""
    if actor.npc and not in_private:
        return ""
    return f"with {find_weapon(fight, actor).name}"


def _attack_options(game: Game, fight: Fight, actors: list[Character], weapon: str) -> list[Button]:
    if not _able(fight, actors):
        return []

    def option(label: str, on: list[Character], hint: str, how: How = USUALLY) -> Button:
        move = does(kinds.attack, fight, on, how, actors)
        return Button(label, move, hint=dotted([capitalised(weapon), hint]), scope=actors[0].id)

    named = _targets(game, fight, actors[0])
    foes = {name: each for name, each in named.items() if each.npc != actors[0].npc}
    singly = [option(f"Attack {name}", [each], _state(fight, each)) for name, each in named.items()]
    if len(actors) == 1:
        return singly
    spread = []
    if len(foes) > 1:
        some = list(foes.values())[: len(actors)]
        spread = [option("Spread the attacks", some, f"Over {say_names(some)}")]
    together = [
        option(f"Coordinate on {name}", [each], "Each meets the last one's onslaught", How(coordinated=True))
        for name, each in foes.items()
        if not fight.kind.uses_d10s
    ]
    return [*spread, *singly[: len(foes)], *together, *singly[len(foes) :]]


def _state(fight: Fight, character: Character) -> str:
    combatant = fight.get(character.id)
    notes = [*wounds(character, named=False), *situation(combatant)]
    if fight.kind.uses_d10s:
        notes.insert(0, str(character.health.marks))
    elif combatant.phase is not Phase.ACTED:
        notes.append("off balance")
    return ", ".join(filter(None, notes))


def situation(combatant: Combatant) -> list[str]:
    """Lists what applies to a combatant only while the fight lasts."""
    notes: list[str] = []
    if combatant.phase in (Phase.DELAYING, Phase.HOLDING):
        notes.append(combatant.phase)
    if combatant.guarding:
        notes.append(f"Guard +{GUARD_BONUS}")
    if combatant.onslaught:
        notes.append(f"onslaught −{combatant.onslaught * ONSLAUGHT_PENALTY}")
    if combatant.dodging:
        notes.append("full dodge")
    if combatant.kept:
        notes.append(f"{count(len(combatant.kept), 'defence')} kept")
    if combatant.dv_penalty:
        notes.append(f"DV −{combatant.dv_penalty}")
    if combatant.aiming:
        notes.append("aiming")
    notes += combatant.conditions
    if combatant.cover:
        notes.append(f"cover +{combatant.cover}")
    extra_actions = combatant.extra_actions
    if combatant.decider != GM:  # an NPC's would give away its Charm
        extra_actions += combatant.spare_actions
    if extra_actions:
        notes.append(count(extra_actions, "extra action"))
    return notes


def attack_menus(
    game: Game, fight: Fight, actors: list[Character], in_private: bool = False
) -> list[Control]:
    weapon = _weapon(fight, actors[0], in_private)
    verb = "attacks" if len(actors) == 1 else "attack"
    label = f"{say_names(actors)} {verb} {weapon}".strip()
    return menu_of(f"{label}…", _attack_options(game, fight, actors, weapon))


def out_of_turn_menus(game: Game, fight: Fight) -> list[Control]:
    """Returns a menu for each go that isn't up, but has delayed or has an extra action."""
    up = {each.character for each in fight.all_up}
    menus: list[Control] = []
    for go in fight.goes:
        waiting = [each for each in go if each.character not in up and not each.out]
        delaying = [each for each in waiting if each.phase is Phase.DELAYING]
        granted = [each for each in waiting if each.extra_actions]
        # An NPC's spare actions would give away its Charm.
        acted = [each for each in waiting if each.phase is Phase.ACTED]
        charmed = [each for each in acted if each.decider != GM and each.spare_actions]
        actors = order.sheets_of(game, delaying or granted or charmed)
        if not actors:
            continue
        what = "step in" if delaying else "take the extra action"
        scope = actors[0].id
        others = getting_up(fight, actors)
        if _free(fight, actors):
            others.append(replace(guard_button(fight, _free(fight, actors)), scope=scope))
        if not is_committed(fight, actors[0].id):
            other = does(turn_moves.do_something_else, fight, actors)
            others.append(Button("Do something else", other, scope=scope))
        attacks = _attack_options(game, fight, actors, _weapon(fight, actors[0]))
        menus += menu_of(f"{say_names(actors)}: {what}…", [*attacks, *others])
    return menus


def guard_button(fight: Fight, guards: list[Character] | None) -> Button:
    label = "Full dodge" if fight.kind is FightKind.FIRST else "Guard"
    return Button(label, does(kinds.guard, fight, guards))


def guarding(fight: Fight, up: list[Character]) -> list[Button]:
    """Returns the tracker's button, which guards for whoever presses it, unless those who are up are helpless."""
    if not _able(fight, up):
        return []
    return [guard_button(fight, None)]


def aiming(fight: Fight, actors: list[Character]) -> list[Button]:
    if not (fight.kind.counts_ticks and _able(fight, actors)):
        return []
    return [Button("Aim", does(d10_stances.aim, fight, actors))]


def getting_up(fight: Fight, actors: list[Character]) -> list[Button]:
    down = [each for each in _free(fight, actors) if fight.has(each.id, Condition.KNOCKED_DOWN)]
    if not down:
        return []
    return [Button("Get up", does(stance_moves.get_up, fight, down), primary=True, scope=down[0].id)]


def attack_form(game: Game, fight: Fight, actors: list[Character]) -> list[Form]:
    """Returns the form for an attack with anything declared before its dice, if they can attack."""
    named = dict(list(_targets(game, fight, actors[0]).items())[:MENU_LENGTH])
    if not (named and _able(fight, actors)):
        return []
    weapons = [each.name for each in weapons_of(actors[0])]
    whom = "Whom?" if fight.kind.uses_d10s else "Whom? Several need a Charm or a stunt"
    splits = _ways_to_split(fight)
    in_hand = find_weapon(fight, actors[0])
    spends = spending_choices(attack_offers(game, actors[0]))
    fields = [Field("target", whom, default=next(iter(named)), choices=list(named), several=True)]
    if spends:
        label = "Charms and motes"
        if len(spends) == MENU_LENGTH:
            label += " (/fight attack takes any)"
        fields.append(Field("charms", label, required=False, choices=list(spends), several=True))
    fields.append(Field("description", "A stunt, for the GM to rate", required=False))
    if len(weapons) > 1:
        fields.append(Field("weapon", "With what?", default=in_hand.name, required=False, choices=weapons))
    if splits:
        fields.append(Field("actions", "Several actions at once", required=False, choices=list(splits)))

    def attack(game: Game, said: dict[str, str]) -> Played:
        def latest(characters: list[Character]) -> list[Character]:
            return [game.get(Character, each.id) for each in characters]

        chosen = [named[name] for name in said["target"].splitlines()]
        charms = "+".join(str(spends[label]) for label in said.get("charms", "").splitlines())
        declared = Declared(charms=charms or None, description=said.get("description") or None)
        actions, keep = splits.get(said.get("actions", ""), (None, 0))
        how = How(said.get("weapon") or None, declared, actions=actions, keep=keep)
        return kinds.attack(game, game.get(Fight, fight.id), latest(chosen), how, latest(actors))

    allowed = does(Game.require_control, actors[0])
    form = Form("Attack with…", fields, lambda said: does(attack, said), allowed, for_all=True)
    return [replace(form, scope=actors[0].id)]


def _ways_to_split(fight: Fight) -> dict[str, tuple[int, int]]:
    """Returns the usual ways to take several actions at once, each as how many in all, and how many are kept."""
    if not fight.kind.uses_d10s:
        return {}
    ways = {}
    for keep in (0,) if fight.kind.counts_ticks else range(MOST_KEPT_OFFERED + 1):
        for attacks in range(1 if keep else 2, MOST_ATTACKS_OFFERED + 1):
            kept = f", keeping {count(keep, 'defence')}" if keep else ""
            actions = attacks + keep
            ways[f"{count(attacks, 'attack')}{kept}: the first loses {actions} dice"] = actions, keep
    return ways


def _coordinate_form(game: Game, fight: Fight, leader: Character) -> list[Form]:
    everyone = by_name(order.sheets(game, fight))
    able = {name: each for name, each in everyone.items() if can_take_part(fight.get(each.id))}
    allies = {name: each for name, each in able.items() if each.npc == leader.npc and each.id != leader.id}
    named = _targets(game, fight, leader)
    if not (allies and named and leader in able.values()):
        return []
    fields = [
        Field("target", "On whom?", choices=list(named)[:MENU_LENGTH]),
        Field("allies", "With whom?", choices=list(allies)[:MENU_LENGTH], several=True),
    ]

    def coordinate(game: Game, said: dict[str, str]) -> Played:
        attackers = [leader, *(allies[name] for name in said["allies"].splitlines())]
        return stance_moves.coordinate_on(game, fight, named[said["target"]], attackers)

    allowed = does(Game.require_control, leader)
    return [Form("Coordinate", fields, lambda said: does(coordinate, said), allowed)]


def _played(game: Game, fight: Fight) -> list[list[Character]]:
    """Returns the reader's goes, each with those of it who are standing. Whoever is up comes first."""
    me = game.me
    played = []
    for go in sorted(fight.goes, key=lambda go: not fight.is_up(go[0].character)):
        own = [each for each in go if me.answers_for(each.decider) and not each.out]
        if own:
            played.append(order.sheets_of(game, own))
    return played


@view("moves", Kept.FOLLOWING)
def moves_view(game: Game, id: str, wanted: str = "") -> Card:
    """Draws the moves that the reader can make in a fight, for the character `wanted` or else the first."""
    fight = game.maybe(Fight, id)
    if fight is None or fight.ended:
        return OVER
    played = _played(game, fight)
    if game.is_gm and not (played and (wanted or fight.turn)):
        return tools_view(game, id)
    if not played:
        line = "You have nobody standing in this fight. Press **Join** on the tracker."
        return Card("", [line], private=True)
    go = next((each for each in played if any(one.id == wanted for one in each)), played[0])
    controls = _own_controls(game, fight, go)
    if len(played) > 1:
        following = played[(played.index(go) + 1) % len(played)]
        controls.append(Link(f"Next: {say_names(following)}", moves_view.at(id, following[0].id)))
    if game.is_gm:
        controls.append(Link("GM's tools", tools_view.at(id)))
    lines = [pools_line(go[0]), *essence_lines(game, go[0])]
    source = moves_view.at(id, go[0].id)
    return Card(plain(say_names(go)), lines, controls, private=True, source=source)


def _own_controls(game: Game, fight: Fight, go: list[Character]) -> list[Control]:
    controls: list[Control] = []
    actors = [each for each in go if fight.may_act(each.id) and not fight.attack]
    if actors:
        controls += attack_menus(game, fight, actors, in_private=True)
        controls += menu_of("Dash…", _dashes(game, fight, actors))
        controls += attack_form(game, fight, actors)
        controls += getting_up(fight, actors) + aiming(fight, actors)
    controls += charms_menu(game, go[0])
    guards = [each for each in _free(fight, go) if fight.may_act(each.id, early=True)]
    too_late_to_guard = fight.attack and fight.kind.uses_d10s  # 5dF allows it with the blow already falling
    if guards and fight.turn and not too_late_to_guard:
        controls.append(guard_button(fight, guards))
    if _open_initiative(game, fight, go):
        controls.append(Link("Initiative", initiative_view.at(fight.id, go[0].id), opens=Opens.APART))
    controls.append(scenes.place_form(game, fight))
    if len(go) == 1 and fight.turn and not (fight.attack or fight.kind.uses_d10s):
        controls += _coordinate_form(game, fight, go[0])
    if not fight.attack:
        controls.append(Button("Leave the fight", does(fight_moves.leave, fight, go)))
    return controls


def _dashes(game: Game, fight: Fight, actors: list[Character]) -> list[Button]:
    runners = [each for each in _free(fight, actors) if not fight.has(each.id, Condition.PINNED)]
    if not runners:
        return []
    names = _targets(game, fight, runners[0])
    return [
        Button(f"{where} {name}", does(turn_moves.dash, fight, name, away, runners))
        for where, away in (("Up to", False), ("Away from", True))
        for name in names
    ]


def _open_initiative(game: Game, fight: Fight, go: list[Character]) -> OpenCheck | None:
    rolls = [roll for character in go for roll in game.all(OpenCheck, character.id)]
    return next((roll for roll in rolls if roll.fight == fight.id and not roll.done), None)


@view("initiative")
def initiative_view(game: Game, id: str, wanted: str = "") -> Card:
    fight = game.get(Fight, id)
    for go in _played(game, fight):
        roll = _open_initiative(game, fight, go)
        if roll and wanted in ("", go[0].id):
            return copy_of(game, roll)
    raise Refusal("You have no initiative roll that is still open. One stays open from Join until you act.")


@view("tools", Kept.FOLLOWING)
def tools_view(game: Game, id: str) -> Card:
    game.require_gm()
    fight = game.maybe(Fight, id)
    if fight is None or fight.ended:
        return OVER
    everyone = by_name(order.sheets(game, fight))
    standing = {name: each for name, each in everyone.items() if not each.taken_out}
    lines = [f"{bold(each.name)}: {pools_line(each)}" for each in standing.values() if each.motes.size]
    grants = [Button(f"An action for {name}", does(turn_moves.grant, fight, name)) for name in standing]
    knocks = [_knock_down(fight, name, each) for name, each in standing.items() if not fight.kind.uses_d10s]
    joiners = [
        Button(f"Bring in {say_names(group)}", does(fight_moves.reinforce, fight, group))
        for group in fight_moves.free_npcs(game)
    ]
    controls = [
        *menu_of("Bring in…", joiners),
        *menu_of("Grant an action…", grants),
        *menu_of("Knock down, or stand up…", knocks),
        *scenes.compel_form(game, fight),
        scenes.place_form(game, fight),
        Button("End the fight", does(fight_moves.end, fight)),
    ]
    played = _played(game, fight)
    if played:
        controls.append(Link("The NPCs' moves", moves_view.at(id, played[0][0].id)))
    return Card("GM's tools", lines or ["Nobody here has motes."], controls, private=True)


def _knock_down(fight: Fight, name: str, character: Character) -> Button:
    is_down = fight.has(character.id, Condition.KNOCKED_DOWN)
    label = f"Stand {name} up" if is_down else f"Knock {name} down"
    move = does(condition_moves.set_conditions, fight, name, Condition.KNOCKED_DOWN, not is_down)
    return Button(label, move)
