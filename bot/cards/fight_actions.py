"""The controls with which combatants act, on the tracker and on their own private cards."""

from bot.cards.card import MENU_LENGTH, Button, Control, Field, Form, Menu, Move, does
from bot.cards.fight_order import situation
from bot.cards.health import wounds
from bot.cards.text import dotted
from rules.characters.character import Character
from rules.characters.namesakes import by_name
from rules.checks.modifiers import Declared
from rules.combat import action_moves, attack_moves, order
from rules.combat.attack_moves import How, weapons_of
from rules.combat.combatant import Condition, Phase
from rules.combat.coordination import is_committed
from rules.combat.fight import Fight
from rules.core.records import GM
from rules.sheets.groups import say_names
from rules.table.game import Game


def targets(game: Game, fight: Fight, actors: list[Character]) -> dict[str, Character]:
    """Those whom they could attack, by name: any that they have coordinated on, then the other side, then their own."""
    own_go = {each.character for each in fight.group_of(actors[0].id)}

    def precedence(character: Character) -> tuple[bool, bool]:
        return actors[0].id not in fight.get(character.id).coordinated, character.npc == actors[0].npc

    everyone = by_name(order.sheets(game, fight))
    names = [name for name, each in everyone.items() if each.id not in own_go and not each.health.taken_out]
    if is_committed(fight, actors[0].id):
        names = [name for name in names if actors[0].id in fight.get(everyone[name].id).coordinated]
    return {name: everyone[name] for name in sorted(names, key=lambda name: precedence(everyone[name]))}


def attack_options(
    game: Game, fight: Fight, actors: list[Character], in_private: bool = False
) -> list[Button]:
    if all(Condition.HELPLESS in fight.get(each.id).conditions for each in actors):
        return []
    weapon = ""
    if in_private or not actors[0].npc:
        weapon = f"With {weapons_of(actors[0])[0].name}"

    def option(label: str, on: list[Character], hint: str, how: How = attack_moves.USUALLY) -> Button:
        move = does(attack_moves.attack, fight, on, how, actors)
        return Button(label, move, hint=dotted([weapon, hint]), scope=actors[0].id)

    named = targets(game, fight, actors)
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
    ]
    return [*spread, *singly[: len(foes)], *together, *singly[len(foes) :]]


def _state(fight: Fight, character: Character) -> str:
    combatant = fight.get(character.id)
    notes = [*wounds(character, named=False), *situation(combatant)]
    if combatant.phase is not Phase.ACTED:
        notes.append("off balance")
    return ", ".join(notes)


def attack_menus(
    game: Game, fight: Fight, actors: list[Character], in_private: bool = False
) -> list[Control]:
    options = attack_options(game, fight, actors, in_private)
    label = f"{say_names(actors)} {'attacks' if len(actors) == 1 else 'attack'}"
    if in_private or not actors[0].npc:
        label += f" with {weapons_of(actors[0])[0].name}"
    menus: list[Control] = []
    if options:
        menus.append(Menu(f"{label}…", options[:MENU_LENGTH]))
    if len(options) > MENU_LENGTH:
        menus.append(Menu("…or one of these", options[MENU_LENGTH:]))
    return menus


def out_of_turn_menus(game: Game, fight: Fight) -> list[Control]:
    """One for each who isn't up, but has delayed or has been granted an action."""
    up = {each.character for each in fight.all_up}
    menus: list[Control] = []
    for go in fight.goes:
        waiting = [each for each in go if each.character not in up and not each.out]
        delaying = [each for each in waiting if each.phase is Phase.DELAYING]
        granted = [each for each in waiting if each.extra_actions]
        # An NPC's spare actions would give away its Charm.
        charmed = [
            each
            for each in waiting
            if each.decider != GM and each.phase is Phase.ACTED and each.spare_actions
        ]
        actors = [game.get(Character, each.character) for each in delaying or granted or charmed]
        if not actors:
            continue
        what = "step in" if delaying else "take the extra action"
        others = [
            *getting_up(fight, actors),
            Button("Guard", does(action_moves.guard, fight, actors), scope=actors[0].id),
            Button(
                "Do something else", does(action_moves.do_something_else, fight, actors), scope=actors[0].id
            ),
        ]
        attacks = attack_options(game, fight, actors)[: MENU_LENGTH - len(others)]
        menus.append(Menu(f"{say_names(actors)}: {what}…", [*attacks, *others]))
    return menus


def getting_up(fight: Fight, actors: list[Character]) -> list[Button]:
    down = [each for each in actors if Condition.KNOCKED_DOWN in fight.get(each.id).conditions]
    if not down:
        return []
    return [Button("Get up", does(action_moves.get_up, fight, down), primary=True, scope=down[0].id)]


def attack_form(game: Game, fight: Fight, actors: list[Character]) -> list[Form]:
    """For an attack with anything declared before its dice."""
    named = dict(list(targets(game, fight, actors).items())[:MENU_LENGTH])
    if not attack_options(game, fight, actors):
        return []
    weapons = [each.name for each in weapons_of(actors[0])]
    fields = [
        Field("target", "Whom? Several need a Charm or a stunt", choices=list(named), several=True),
        Field("weapon", "With what?", default=weapons[0], required=False, choices=weapons),
        Field("description", "A stunt, for the GM to rate", required=False, long=True),
        Field("charms", "Charms and motes, such as tiger+4m", required=False),
    ]

    def attack(game: Game, said: dict[str, str]) -> object:
        def latest(characters: list[Character]) -> list[Character]:
            return [game.get(Character, each.id) for each in characters]

        chosen = [named[name] for name in said["target"].splitlines()]
        declared = Declared(charms=said.get("charms") or None, description=said.get("description") or None)
        how = How(said.get("weapon") or None, declared)
        return attack_moves.attack(game, game.get(Fight, fight.id), latest(chosen), how, latest(actors))

    def read(said: dict[str, str]) -> Move:
        return does(attack, said)

    return [
        Form(
            "Attack with…",
            fields,
            read,
            does(Game.require_control, actors[0]),
            for_all=True,
            scope=actors[0].id,
        )
    ]


def coordinate_form(game: Game, fight: Fight, leader: Character) -> list[Form]:
    everyone = by_name(order.sheets(game, fight))
    able = {name: each for name, each in everyone.items() if fight.get(each.id).has_an_action}
    allies = {name: each for name, each in able.items() if each.npc == leader.npc and each.id != leader.id}
    named = targets(game, fight, [leader])
    if fight.attack or not (allies and named and leader in able.values()):
        return []
    fields = [
        Field("target", "On whom?", choices=list(named)[:MENU_LENGTH]),
        Field("allies", "With whom?", choices=list(allies)[:MENU_LENGTH], several=True),
    ]

    def read(said: dict[str, str]) -> Move:
        attackers = [leader, *(allies[name] for name in said["allies"].splitlines())]
        return does(action_moves.coordinate_on, fight, named[said["target"]], attackers)

    return [Form("Coordinate", fields, read, does(Game.require_control, leader))]
