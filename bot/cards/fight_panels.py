"""The private cards behind the tracker's More: a combatant's own moves, and the GM's tools."""

from bot.cards import aspects, fight_actions
from bot.cards.card import MENU_LENGTH, Button, Card, Control, Link, Menu, Opens, Source, does
from bot.cards.charms import essence_lines, what_it_does
from bot.cards.checks import pools_line
from bot.cards.text import bold, plain
from rules.campaign import charm_moves
from rules.campaign.charm_moves import Use
from rules.characters.affording import can_pay
from rules.characters.character import Character
from rules.characters.namesakes import by_name
from rules.characters.purchases import usable
from rules.checks.open_check import OpenCheck
from rules.combat import action_moves, condition_moves, fight_moves, order
from rules.combat.combatant import Condition
from rules.combat.fight import Fight
from rules.core.errors import Refusal
from rules.rolls.effect_moves import needs_a_roll
from rules.sheets.groups import in_groups, say_names
from rules.sheets.storing import charms_of
from rules.table.game import Game

OVER = Card("", ["That fight is over."], private=True)


def _played(game: Game, fight: Fight) -> list[list[Character]]:
    """The reader's goes, each with those of it who are standing. Whoever is up comes first."""
    me = game.me
    played = []
    for go in sorted(fight.goes, key=lambda go: not fight.is_up(go[0].character)):
        own = [each for each in go if me.answers_for(each.decider) and not each.out]
        if own:
            played.append([game.get(Character, each.character) for each in own])
    return played


def moves_view(game: Game, arg: str) -> Card:
    """`arg` is a fight's id, and perhaps after a slash a character's."""
    id, _, wanted = arg.partition("/")
    fight = game.maybe(Fight, id)
    if fight is None or fight.ended:
        return OVER
    played = _played(game, fight)
    if game.is_gm and not (played and (wanted or fight.turn)):
        return tools_view(game, id)
    if not played:
        return Card(
            "", ["You have nobody standing in this fight. Press **Join** on the tracker."], private=True
        )
    go = next((each for each in played if any(one.id == wanted for one in each)), played[0])
    controls = _own_controls(game, fight, go)
    if len(played) > 1:
        following = played[(played.index(go) + 1) % len(played)]
        controls.append(Link(f"Next: {say_names(following)}", Source("moves", f"{id}/{following[0].id}")))
    if game.is_gm:
        controls.append(Link("GM's tools", Source("tools", id)))
    lines = [pools_line(go[0]), *essence_lines(game, go[0])]
    source = Source("moves", f"{id}/{go[0].id}", game.stored.revision(id))
    return Card(plain(say_names(go)), lines, controls, footer=_footer(fight), private=True, source=source)


def _footer(fight: Fight) -> str:
    if len(fight.combatants) > MENU_LENGTH // 2:
        return "A menu has room for only so many. A command can name anyone."
    return ""


def _own_controls(game: Game, fight: Fight, go: list[Character]) -> list[Control]:
    controls: list[Control] = []
    actors = [each for each in go if fight.may_act(each.id) and not fight.attack]
    if actors:
        controls += fight_actions.attack_menus(game, fight, actors, in_private=True)[:1]
        controls += _menu("Dash…", _dashes(game, fight, actors))
        controls += fight_actions.attack_form(game, fight, actors)
        controls += fight_actions.getting_up(fight, actors)
    controls += _menu("Use a Charm…", _charms(game, go[0]))
    guards = [each for each in go if fight.may_act(each.id, early=True)]
    if guards and fight.turn:
        controls.append(Button("Guard", does(action_moves.guard, fight, guards)))
    if _open_initiative(game, fight, go):
        controls.append(Link("Initiative", Source("initiative", f"{fight.id}/{go[0].id}"), opens=Opens.APART))
    controls.append(aspects.place_form(game, fight))
    if len(go) == 1 and fight.turn:
        controls += fight_actions.coordinate_form(game, fight, go[0])
    if not fight.attack:
        controls.append(Button("Leave the fight", does(fight_moves.leave, fight, go)))
    return controls


def _menu(label: str, options: list[Button]) -> list[Control]:
    if not options:
        return []
    return [Menu(label, options[:MENU_LENGTH])]


def _dashes(game: Game, fight: Fight, actors: list[Character]) -> list[Button]:
    names = list(fight_actions.targets(game, fight, actors))[: MENU_LENGTH // 2]
    options = [Button(f"Up to {name}", does(action_moves.dash, fight, name, False, actors)) for name in names]
    options += [
        Button(f"Away from {name}", does(action_moves.dash, fight, name, True, actors)) for name in names
    ]
    return options


def _charms(game: Game, character: Character) -> list[Button]:
    """Those that need no roll to go on, and that can be afforded."""
    options = []
    for charm in charms_of(game, character):
        purchase = usable(charm, character)
        if purchase is None or needs_a_roll(purchase) or character.bears(charm.name):
            continue
        if can_pay(character, purchase.cost):
            use = does(charm_moves.use, character, Use(charm.name))
            # Its price is part of its key, since the card doesn't follow a sheet's changes.
            hint = what_it_does(charm, character)
            options.append(Button(charm.name, use, hint=hint, scope=hint))
        if len(options) == MENU_LENGTH:
            break
    return options


def _open_initiative(game: Game, fight: Fight, go: list[Character]) -> OpenCheck | None:
    rolls = [roll for character in go for roll in game.all(OpenCheck, character.id)]
    return next((roll for roll in rolls if roll.fight == fight.id and not roll.done), None)


def own_initiative(game: Game, arg: str) -> OpenCheck:
    id, _, wanted = arg.partition("/")
    fight = game.get(Fight, id)
    for go in _played(game, fight):
        roll = _open_initiative(game, fight, go)
        if roll and wanted in ("", go[0].id):
            return roll
    raise Refusal("You have no initiative roll that is still open. One stays open from Join until you act.")


def tools_view(game: Game, id: str) -> Card:
    game.require_gm()
    fight = game.maybe(Fight, id)
    if fight is None or fight.ended:
        return OVER
    everyone = order.sheets(game, fight)
    standing = {name: each for name, each in by_name(everyone).items() if not each.health.taken_out}
    lines = [f"{bold(each.name)}: {pools_line(each)}" for each in standing.values() if each.motes.size]
    controls = [
        *_menu("Bring in…", _reinforcements(game, fight)),
        *_menu("Grant an action…", [_grant(fight, name) for name in standing]),
        *_menu(
            "Knock down, or stand up…", [_knock_down(fight, name, each) for name, each in standing.items()]
        ),
        *aspects.compel_form(game, fight),
        aspects.place_form(game, fight),
        Button("End the fight", does(fight_moves.end, fight)),
    ]
    played = _played(game, fight)
    if played:
        controls.append(Link("The NPCs' moves", Source("moves", f"{id}/{played[0][0].id}")))
    source = Source("tools", id, game.stored.revision(id))
    return Card(
        "GM's tools",
        lines or ["Nobody here has motes."],
        controls,
        footer=_footer(fight),
        private=True,
        source=source,
    )


def _reinforcements(game: Game, fight: Fight) -> list[Button]:
    fights = game.all(Fight)
    npcs = [each for each in game.all(Character) if each.npc and not each.health.taken_out]
    free = [each for each in npcs if not any(other.find(each.id) for other in fights)]
    newest_first = reversed(in_groups(free)[-MENU_LENGTH:])
    return [
        Button(f"Bring in {say_names(each)}", does(fight_moves.reinforce, fight, each))
        for each in newest_first
    ]


def _grant(fight: Fight, name: str) -> Button:
    return Button(f"An action for {name}", does(condition_moves.grant, fight, name))


def _knock_down(fight: Fight, name: str, character: Character) -> Button:
    is_down = Condition.KNOCKED_DOWN in fight.get(character.id).conditions
    label = f"Stand {name} up" if is_down else f"Knock {name} down"
    return Button(
        label, does(condition_moves.set_conditions, fight, name, Condition.KNOCKED_DOWN, not is_down)
    )
