"""After every move: whatever is in play catches up with what the move changed."""

from rules.campaign import expiry, place_moves
from rules.campaign.record_types import LIFECYCLES
from rules.characters.character import Character
from rules.core.records import Live, Words
from rules.fights import fight_moves
from rules.fights.lifecycle import just_ended
from rules.scenes import attendance
from rules.table.finding import is_said_with_its_group
from rules.table.game import Game
from rules.table.journal import Told
from rules.table.table import Table


def upkeep(game: Game) -> None:
    if any(old.settings.timer != new.settings.timer for old, new in game.changes_to(Table)):
        for record in game.all(Live):
            if record.waits_on:
                game.redraw(record)
    place_moves.keep_within_reach(game)
    if game.restoring:
        return  # playing on from here would make changes that no later undo knew of
    expiry.count_from_the_next_turn(game)
    for lifecycle in LIFECYCLES:
        lifecycle.follow(game)
    for fight in just_ended(game):
        with game.following(fight):
            fight_moves.wind_up(game, fight)
    expiry.end_turns(game)
    _note_places(game)
    _note_whereabouts(game)


def _note_places(game: Game) -> None:
    """Notes the place of whatever has just been begun here, or brought here."""
    for record in game.changed_of(Live).values():
        before = game.before(record)
        is_new_here = game.is_here(record) and (before is None or before.place != record.place)
        if is_new_here and not game.typed_in:
            game.put(game.placed_here(record))


def _note_whereabouts(game: Game) -> None:
    table = game.maybe(Table, game.table_id)
    if table is None or not table.home or not game.place or not game.events:
        return
    playing = [game.maybe(Character, id) for id in sorted(game.in_play)]
    # A player's bid or rank test brings their character along.
    if not playing and not game.is_gm and game.changed_of(Live):
        playing = [game.current_character]
    for character in filter(None, playing):
        if character.open:
            attendance.enter(game, character)
    _note_npcs_shown(game)


def _note_npcs_shown(game: Game) -> None:
    public = [event for event in game.events if isinstance(event, Told) and not event.only_for]
    names = {part.text for event in public for part in event.parts if isinstance(part, Words) and not part.by}
    if not names:
        return
    audience = game.audience
    ids = game.in_play.union(game.changed, *(record.needs for record in game.changed_of(Live).values()))
    for id in sorted(ids):
        npc = game.maybe(Character, id)
        if not (npc and npc.npc) or audience in npc.shown_in:
            continue
        if npc.name in names or any(is_said_with_its_group(npc, name) for name in names):
            game.put(npc.but(shown_in=(*npc.shown_in, audience)))
