"""Starting a fight, joining it, leaving it and ending it."""

from rules.characters.character import Character
from rules.characters.effects import INITIATIVE
from rules.characters.health import Severity
from rules.checks import check_moves, modifiers
from rules.checks.check_moves import OpenCheck
from rules.checks.modifiers import NOTHING_DECLARED, Declared
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import count
from rules.dice.terms import add_up
from rules.fights import order
from rules.fights.fight import Combatant, Fight, Phase
from rules.fights.initiative import initiative_terms, roll_with_d10s, say_initiative
from rules.fights.order import call_next, sheets
from rules.rolls.open_roll import close_last_roll
from rules.sheets import npc_moves
from rules.table.finding import called, doing, find_groups, group_name, in_groups
from rules.table.game import Game
from rules.table.journal import Part, Story


def start(game: Game, party: str | list[list[Character]] | None = None) -> Fight:
    """Starts a fight here, with those who are named or the groups that are given."""
    game.require_gm()
    if any(each.lone for each in game.all(Fight, game.place)):
        raise Refusal("An attack is still open here. Settle it first, or let it stand with /gm resolve.")
    if game.all(Fight, game.place):
        raise Refusal("There is already a fight here. See it with /fight show, or end it with /fight end.")
    fight = game.put(_new_fight(game))
    game.note("A fight breaks out.")
    for earlier in game.all(Fight, game.place, open=False):  # its scene goes on into this one
        game.put(earlier.but(scene_goes_on=False))
    if party:
        groups = find_groups(game, party) if isinstance(party, str) else party
        _bring_in(game, fight, groups)
    return game.get(Fight, fight.id)


def _new_fight(game: Game) -> Fight:
    return Fight(id=game.new_id(), place=game.place, kind=game.table.settings.fights)


def join(game: Game, fight: Fight, party: str | None, declared: Declared) -> Fight | OpenCheck:
    """Adds characters to the fight. If they make one initiative roll, and it stays open, it returns that."""
    if not party and game.is_gm and not game.me.character:
        raise Refusal(
            "You have no current character. NPCs come in by Bring in…, under More…, or by /fight join."
        )
    groups = find_groups(game, party) if party else [[game.character()]]
    for group in groups:
        for character in group:
            game.require_control(character)
    return _bring_in(game, fight, groups, declared)


def free_npcs(game: Game) -> list[list[Character]]:
    """Returns the groups of NPCs who are standing and in no fight, newest first."""
    npcs = [each for each in game.all(Character) if each.npc and not each.taken_out]
    return in_groups(_in_no_fight(game.all(Fight), npcs))[::-1]


def _in_no_fight(fights: list[Fight], characters: list[Character]) -> list[Character]:
    fighting = {each.character for fight in fights for each in fight.combatants}
    return [each for each in characters if each.id not in fighting]


def reinforce(game: Game, fight: Fight, group: list[Character]) -> Fight | OpenCheck:
    game.require_gm()
    return _bring_in(game, fight, [group])


def _bring_in(
    game: Game, fight: Fight, groups: list[list[Character]], declared: Declared = NOTHING_DECLARED
) -> Fight | OpenCheck:
    if fight.lone:
        raise Refusal(
            "That is only one attack, and no fight. Once it is settled, the GM can use /fight start."
        )
    rolls = []
    for group in groups:
        game.in_play.update(each.id for each in group)
        fight, newcomers = _rejoin(game, fight, _not_yet_fighting(game, fight, group), declared)
        for squad in _squads(newcomers):
            fight, roll = _roll_in(game, fight, squad, declared)
            rolls.append(roll)
    fight = call_next(game, fight)
    if len(rolls) == 1 and rolls[0]:
        return rolls[0]
    return fight


def _not_yet_fighting(game: Game, fight: Fight, group: list[Character]) -> list[Character]:
    """Returns those of a group who can come as reinforcements. Refuses if there are none."""
    others = [each for each in game.all(Fight) if each.id != fight.id]
    free = _in_no_fight([fight, *others], group)
    if len(group) > 1:
        free = [each for each in free if not each.taken_out]
    if free:
        limits.at_most(len(fight.combatants) + len(free), limits.COMBATANTS, "in a fight")
        return free
    first = group[0]
    if len(group) > 1:
        raise Refusal(
            f"Every {group_name(first)} is in a fight already, or {fight.kind.fallen}. /gm npc makes more."
        )
    if fight.find(first.id):
        raise Refusal(f"{first.name} is already in this fight.")
    raise Refusal(f"{first.name} is already in a fight somewhere else.")


def _rejoin(
    game: Game, fight: Fight, joiners: list[Character], declared: Declared
) -> tuple[Fight, list[Character]]:
    """Puts back those who have been in this fight before. Also returns the others."""
    newcomers = []
    for character in joiners:
        rejoined = fight.rejoin(character.id)
        if rejoined is None:
            newcomers.append(character)
            continue
        if declared != NOTHING_DECLARED:
            raise Refusal(
                f"{character.name} keeps their initiative on returning, so there is no roll to add to."
                " Join with no bonus or cost."
            )
        game.tell(character, "is back in the fight, as they left it.")
        fight = rejoined
    return fight, newcomers


def _squads(group: list[Character]) -> list[list[Character]]:
    """Splits a group into squads, which roll once and share a go: its NPCs who have one base."""
    squads: dict[object, list[Character]] = {}
    for character in group:
        alike: object = character.id
        if character.npc:
            alike = add_up(initiative_terms(character))
        squads.setdefault(alike, []).append(character)
    return list(squads.values())


def _roll_in(
    game: Game, fight: Fight, squad: list[Character], declared: Declared
) -> tuple[Fight, OpenCheck | None]:
    """Rolls a squad into the fight, and also returns the roll if it stays open. The first of them pays for it."""
    leader = squad[0]
    if fight.kind.uses_d10s:
        return _joined(game, fight, squad, *roll_with_d10s(game, leader, declared)), None
    terms = initiative_terms(leader)
    check = modifiers.roll(game, leader, terms, declared, INITIATIVE)
    fight = _joined(game, fight, squad, add_up(terms), check.total - add_up(terms))
    modifiers.tell_dice(game, check)
    # An NPC stands by default, unless there is something to spend on it.
    if leader.npc and not (leader.aspects or leader.motes.size or declared.stunt):
        return fight, None
    return fight, game.put(check_moves.opened(game, leader, check).but(fight=fight.id))


def _joined(game: Game, fight: Fight, squad: list[Character], base: int, roll: int) -> Fight:
    group = game.new_id() if len(squad) > 1 else ""
    for member in squad:
        fight = fight.join(Combatant(member.id, member.decider, base, roll, group=group))
    result = say_initiative(fight, base + roll)
    if fight.turn:
        game.tell(*doing(squad, "joins", "join"), f"the fight, with {result}.", announced=True)
    else:
        game.note(*called(squad), f": {result}.")
    return fight


def for_one_attack(game: Game, attackers: list[Character], targets: list[Character]) -> Fight:
    """Returns a fight that lasts for one attack, in which the attackers are up."""
    everyone = [*attackers, *(each for each in targets if each not in attackers)]
    limits.at_most(len(everyone), limits.COMBATANTS, "in a fight")
    fight = _new_fight(game).but(lone=True, turn=1, up=attackers[0].id)
    for character in everyone:
        if any(other.find(character.id) for other in game.all(Fight)):
            raise Refusal(f"{character.name} is already in a fight somewhere else.")
        combatant = Combatant(character.id, order.who_plays(game, character), 0, 0, out=character.taken_out)
        if character in attackers:
            combatant = combatant.but(group=fight.id)
        elif not fight.kind.uses_d10s:
            combatant = combatant.but(phase=Phase.ACTED)  # with no turns, nobody is off balance
        fight = fight.join(combatant)
    return game.put(fight)


def clearable(game: Game, fight: Fight) -> list[Character]:
    """Returns the fallen who can be cleared away. An NPC with a name of its own is left for the GM to delete."""
    if fight.cleared:
        return []
    fallen = [each for each in sheets(game, fight) if each.taken_out and not each.deleted]
    return _in_no_fight(game.all(Fight), [each for each in fallen if group_name(each) != each.name])


def clear_away(game: Game, fight: Fight) -> None:
    npc_moves.clear_away(game, clearable(game, fight))
    game.put(fight.but(cleared=True))


def follow_initiative(game: Game, old: OpenCheck, new: OpenCheck) -> None:
    """Moves a combatant, and their group, when their initiative check is changed after its dice."""
    fight = game.maybe(Fight, new.fight)
    change = new.check.total - old.check.total
    if fight is None or fight.ended or not change or not fight.find(new.check.character):
        return
    for combatant in fight.group_of(new.check.character):
        fight = fight.update(combatant.but(roll=combatant.roll + change))
    call_next(game, fight)


def begin(game: Game, fight: Fight) -> Fight:
    game.require_gm()
    if not fight.combatants:
        raise Refusal("Nobody has joined yet. Use /fight join.")
    fight = fight.begun()
    told: list[Part] = []
    for go in fight.goes:
        place = f"tick {go[0].tick}" if fight.kind.counts_ticks else go[0].initiative
        told += [",", *called(order.sheets_of(game, go)), f"({place})"]
    game.tell("A fight begins:", *told[1:], ".")
    return call_next(game, fight)


def leave(game: Game, fight: Fight, who: order.Who = None) -> Fight:
    leavers = who if isinstance(who, list) else order.played(game, fight, who)
    if fight.attack and not game.is_gm:
        raise Refusal("An attack is still open. You can leave once it is settled.")
    for character in leavers:
        close_last_roll(game, game.require_control(character))
        fight = fight.leave(character.id)
    game.tell(*doing(leavers, "leaves", "leave"), "the fight.")
    return call_next(game, fight.but(actions_taken=fight.actions_taken + 1))


def end(game: Game, fight: Fight) -> Fight:
    game.require_gm()
    game.note("The fight is over.")
    _note_how_it_went(game, fight)
    return game.put(fight.but(ended=True, up=None, scene_goes_on=not fight.lone))


def _note_how_it_went(game: Game, fight: Fight) -> None:
    """Notes how the fight went for a recap, which leaves out the blow by blow."""
    gone = [game.maybe(Character, each.character) for each in fight.departed]
    everyone = [*sheets(game, fight), *filter(None, gone)]
    if fight.lone or not (fight.turn and everyone):
        return
    length = count(fight.tick + 1, "tick") if fight.kind.counts_ticks else count(fight.turn, "turn")
    game.note(*called(everyone), f"fought for {length}.", story=Story.FIGHT)
    fallen = [each for each in everyone if each.taken_out]
    if fallen:
        game.note(*doing(fallen, "was", "were"), f"{fight.kind.fallen}.", story=Story.FIGHT)
    for character in everyone:
        if character.npc and not character.taken_out:
            continue
        if character.health.marks.total and not character.taken_out:
            game.note(character, f"came out of it with {character.health.marks}.", story=Story.WOUND)
        for wound in character.as_seen_in(game.in_view).health.wounds:
            if wound.name:
                game.note(character, f"'s {wound.severity}:", wound.name, story=Story.WOUND)
            elif not (character.npc or wound.severity is Severity.TAKEN_OUT):
                game.note(character, f"came out of it with a {wound.severity}.", story=Story.WOUND)


def wind_up(game: Game, fight: Fight) -> None:
    """Keeps how a fight that has just ended left everyone, and lets its initiative rolls stand."""
    for character in sheets(game, fight):
        fight = fight.change(character.id, final_health=character.health)
    game.put(fight)
    for roll in game.all(OpenCheck):
        if roll.fight == fight.id and not roll.done:
            roll.finish(game)
