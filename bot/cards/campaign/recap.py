"""/table recap: the story so far, and what is still open."""

from bot.cards.bids.bank import trait_lines
from bot.cards.kit.card import Card, Link
from bot.cards.kit.text import bold, character_name, dotted, large, link_to, people, plain
from bot.cards.kit.view import view
from bot.cards.sheets.fighting import wounds
from bot.cards.table.log import event_line
from rules.bids.bid import Bid
from rules.calls.call import Call
from rules.campaign.recap import Moment, story_of
from rules.characters.character import Character
from rules.core.records import Live, Words
from rules.fights.fight import Fight
from rules.rolls.open_roll import OpenRoll
from rules.rolls.stunt_moves import Stunt
from rules.table.game import Game
from rules.table.journal import Story
from rules.tasks.task import Task

MARKS = {
    Story.TWIST: "🎭",
    Story.STUNT: "✨",
    Story.TASK: "🛠️",
    Story.FIGHT: "⚔️",
    Story.WOUND: "🩸",
    Story.ROLL: "🎲",
    Story.TIME: "⏳",
}


@view("recap")
def recap_view(game: Game, chapter: int = 0, before: int = 0) -> Card:
    """Draws a chapter's story, or this one's. A long one is in parts, each of which stops `before` an entry."""
    latest = game.table.chapter
    chapter = chapter or latest
    recap = story_of(game, chapter, before)
    lines = _story_lines(game, recap.moments) or ["Nothing of note has happened in it."]
    lines += [f"More happened in <#{place}>. Ask for the recap there." for place in recap.more_in]
    if chapter == latest and not before:
        traits = trait_lines(game)
        if traits:
            lines += [large("People and places"), *traits]
        lines += _open_lines(game)
    links = []
    if recap.earlier_than:
        links.append(Link("Earlier in this chapter", recap_view.at(chapter, recap.earlier_than)))
    if before:
        links.append(Link("The chapter's end", recap_view.at(chapter)))
    if chapter > 1:
        links.append(Link(f"Chapter {chapter - 1}", recap_view.at(chapter - 1)))
    if chapter < latest:
        links.append(Link(f"Chapter {chapter + 1}", recap_view.at(chapter + 1)))
    source = recap_view.at(chapter, before)
    return Card(f"The story of chapter {chapter}", lines, links, private=True, source=source)


def _story_lines(game: Game, moments: list[Moment]) -> list[str]:
    """Tells what happened in this place first, and then in each other under its own heading."""
    here = game.places_logged_here
    by_place: dict[str, list[str]] = {game.place: []}
    for place, event in moments:
        assert event.story
        lock = "🔒" if event.only_for else ""
        line = f"{MARKS[event.story]}{lock} {event_line(game, event)}"
        by_place.setdefault(game.place if place in here else place, []).append(line)
    lines = by_place.pop(game.place)
    for place, told in by_place.items():
        lines += ["", f"**In <#{place}>**", *told]
    return lines


def _open_lines(game: Game) -> list[str]:
    lines = [_open_line(game, record) for record in game.all(Live) if _may_know_of(game, record)]
    for character in game.all(Character):
        hurts = dotted([*wounds(character, named=False), str(character.health.marks)])
        if hurts and not character.npc:
            lines.append(f"{MARKS[Story.WOUND]} {plain(character.name)}: {hurts}")
    if not any(lines):
        return []
    return [large("Still open"), *filter(None, lines)]


def _may_know_of(game: Game, record: Live) -> bool:
    me = game.me
    return me.gm or record.owner == me.id or game.may_show_here(record)


def _open_line(game: Game, record: Live) -> str:
    """Describes an open record, or returns nothing if it is no part of the story and waits on nobody."""
    waiting = ""
    if record.waits_on:
        waiting = f" It waits on {people(game, record.waits_on)}."
    match record:
        case Task():
            leader = character_name(game, record.leader)
            stands = f"{record.successes}/{record.need}" if record.directed else "which has no Rank yet"
            what = f"{MARKS[Story.TASK]} {leader}: {bold(record.goal)}, {stands}."
        case Fight(lone=False):
            what = f"{MARKS[Story.FIGHT]} A fight, at {record.moment}."
        case Bid():
            what = f"{MARKS[Story.TWIST]} {record.what_waits.capitalize()}: {bold(record.idea)}"
        case OpenRoll(done=True):  # only a reward is left
            return ""
        case Call(opposed=False, note=Words() as note):
            what = f"{MARKS[Story.ROLL]} A call for a roll: {bold(note)}."
        case Stunt(character=str(character)):
            what = f"{MARKS[Story.STUNT]} {character_name(game, character)}'s stunt."
        case _ if waiting:
            what = f"▫️ {record.what_waits.capitalize()}."
        case _:
            return ""
    return f"{what}{waiting} {link_to(game, record)}"
