"""Ends whatever lasted a turn, a fight, a scene, a chapter or a span of story time."""

from collections.abc import Iterator
from itertools import pairwise

from rules.characters.character import Character
from rules.characters.health import Health, Wound
from rules.characters.lasting import Lasting, Until
from rules.characters.reserves import Refill, Reserve
from rules.charms import ending
from rules.core.durations import say_duration
from rules.core.text import count
from rules.fights import order
from rules.fights.fight import Fight
from rules.prowess import hardship_moves
from rules.table.game import Game
from rules.table.journal import Part


def end_scene(game: Game, characters: list[Character]) -> None:
    for each in characters:
        character = game.get(Character, each.id)
        if character.health.checked:
            game.tell_of(character, character, "has all their Health back.")
        if character.motes_used.anima:
            game.tell_of(character, character, "'s anima fades.")
        health = character.health.but(checked=0)
        character = character.but(health=health, motes_used=character.motes_used.but(anima=0))
        game.put(_refill_tracks(game, character, Refill.SCENE))
    for id, lasting in _borne_by(game, characters):
        if lasting.lasts.ends_with_the_scene:
            ending.end(game, id, lasting)


def end_chapter(game: Game) -> None:
    for character in game.all(Character):
        agency = max(character.agency, game.table.settings.agency)
        game.put(_refill_tracks(game, character.but(agency=agency, channelled=()), Refill.CHAPTER))


def pass_time(game: Game, characters: list[Character], seconds: int, asleep: bool) -> None:
    before = [game.get(Character, each.id) for each in characters]
    for each in characters:
        character = _heal_wounds(game, game.get(Character, each.id), seconds, asleep)
        character = _heal_levels(game, character, seconds)
        game.put(hardship_moves.pass_time(game, character, seconds, asleep))
    _pass_time_for_essence(game, before, seconds, asleep)


def _borne_by(game: Game, characters: list[Character]) -> Iterator[tuple[str, Lasting]]:
    """Yields each effect that is on these characters now, after its bearer's id."""
    for each in characters:
        for lasting in game.get(Character, each.id).lasting:
            yield each.id, lasting


def count_from_the_next_turn(game: Game) -> None:
    """Gives a turn more to an effect that this move has put on somebody else who has already acted."""
    for id, key in game.newly_borne:
        bearer = game.get(Character, id)
        lasting = bearer.bears(key)
        if not lasting or lasting.user == id or lasting.lasts.until is not Until.TURNS:
            continue
        if any(fight.has_had_a_go(id) for fight in game.all(Fight)):
            ending.run_down(game, id, lasting, by=-1)


def end_turns(game: Game) -> None:
    """Ends the turn for everyone in a fight that this move has taken into a new one, or has ended.

    Where ticks are counted, somebody's turn lasts until their own next go.
    """
    for before, fight in game.changes_to(Fight):
        if not (before.open and before.turn) or fight.lone:
            continue
        if fight.ended:
            with game.following(fight):
                for id, lasting in _borne_by(game, free_after(game, fight)):
                    if lasting.lasts.until in (Until.TURNS, Until.NEXT_TURN):
                        ending.end(game, id, lasting, in_view=True)
        elif before.turn < fight.turn:
            with game.following(fight):
                due = [each for each in order.sheets(game, fight) if fight.turn_is_over_for(each.id)]
                for id, lasting in _borne_by(game, due):
                    if lasting.lasts.until is Until.TURNS:
                        ending.run_down(game, id, lasting, by=1, in_view=True)
            order.call_next(game, fight)  # what has ended may have moved somebody's initiative
        if fight.open and before.calls < fight.calls:
            with game.following(fight):
                _end_what_waits_for_a_go(game, game.get(Fight, fight.id))


def _end_what_waits_for_a_go(game: Game, fight: Fight) -> None:
    up = {each.character for each in fight.all_up}
    for bearer in order.sheets(game, fight):
        for lasting in bearer.lasting:
            if lasting.lasts.until is Until.NEXT_TURN and (lasting.user or bearer.id) in up:
                ending.end(game, bearer.id, lasting, in_view=True)


def free_after(game: Game, fight: Fight) -> list[Character]:
    """Returns those who were in a fight that is over, and aren't in another."""
    others = game.all(Fight)
    were_in_it = [game.maybe(Character, each.character) for each in (*fight.combatants, *fight.departed)]
    return [
        each for each in were_in_it if each and each.open and not any(other.find(each.id) for other in others)
    ]


def _pass_time_for_essence(game: Game, characters: list[Character], seconds: int, asleep: bool) -> None:
    """Refills motes while effects run down. Committed ones start to return only as their Charms end."""
    endings = {seconds}
    entangled = []
    for character in characters:
        endings.update(each.lasts.left for each in character.lasting if each.lasts.until is Until.TIME)
        if character.commitments or character.lasting:
            entangled.append(character)
        else:
            _regain_motes(game, character.id, seconds, asleep)
    stops = sorted(each for each in endings if each <= seconds)
    for start, stop in pairwise([0, *stops]):
        for character in entangled:
            _regain_motes(game, character.id, stop - start, asleep)
        for id, lasting in _borne_by(game, entangled):
            if lasting.lasts.until is Until.TIME:
                ending.run_down(game, id, lasting, by=stop - start)
    for before in characters:
        _tell_of_motes_regained(game, before)


def _tell_of_motes_regained(game: Game, before: Character) -> None:
    after = game.get(Character, before.id)
    if after.motes_used == before.motes_used and after.lasting == before.lasting:
        return
    motes = after.motes
    regained = motes.left - before.motes.left
    if regained > 0:
        game.tell_of(after, after, f"regains {Reserve.MOTES.amount(regained)}. {motes}")


def _regain_motes(game: Game, id: str, seconds: int, asleep: bool) -> None:
    character = game.get(Character, id)
    if character.motes_used.personal or character.motes_used.peripheral:
        game.put(character.but(motes_used=character.motes.after(seconds, asleep)))


def _refill_tracks(game: Game, character: Character, refill: Refill) -> Character:
    tracks = tuple(track.after(refill) for track in character.tracks)
    for track in tracks:
        if track not in character.tracks:
            game.tell_of(character, character, character.words.but(text=f"is back to {track}."))
    return character.but(tracks=tracks)


def _heal_levels(game: Game, character: Character, seconds: int) -> Character:
    before = character.health.marks
    marks = before.after(seconds, character.levels, character.exalt)
    if marks.total < before.total:
        game.tell_of(character, character, f"heals {count(before.total - marks.total, 'health level')}.")
    if marks.total and not character.npc:
        to_go = say_duration(marks.time_left(character.levels, character.exalt))
        game.tell_of(character, character, f"has {marks} left, and the next level heals in {to_go}.")
    return character.but(health=character.health.but(marks=marks))


def _heal_wounds(game: Game, character: Character, seconds: int, asleep: bool) -> Character:
    health = character.health.after(seconds, character.exalt, asleep)
    for wound in _healed(character.health, health):
        told: list[Part] = [f"heals a {wound.severity}."]
        if wound.name and wound.name.may_show_in(game.in_view):
            told.append(wound.name)
        game.tell_of(character, character, *told)
    if health.mending and not character.npc:
        to_go = say_duration(health.mending.time_left(character.exalt))
        game.tell_of(character, character, f"'s {health.mending.severity} heals in {to_go}.")
    return character.but(health=health)


def _healed(before: Health, after: Health) -> list[Wound]:
    """Returns the wounds that have gone. One that has only healed in part is still the same wound."""
    left = [wound.but(healed=0) for wound in after.wounds]
    healed = []
    for wound in reversed(before.wounds):
        as_taken = wound.but(healed=0)
        if as_taken in left:
            left.remove(as_taken)
        else:
            healed.append(wound)
    return healed
