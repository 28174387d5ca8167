"""After every move: noting who has played in this place, and which NPCs its readers now know of."""

from rules.characters.character import Character
from rules.core.records import Live, Words
from rules.scenes import attendance
from rules.sheets.groups import is_said_with_its_group
from rules.table.game import Game
from rules.table.journal import Told
from rules.table.table import Table


def note_whereabouts(game: Game) -> None:
    table = game.maybe(Table, game.table_id)
    if table is None or not table.home or not game.place or not game.events:
        return
    playing = [game.maybe(Character, id) for id in sorted(game.in_play)]
    if (
        not playing and not game.is_gm and game.changed_of(Live)
    ):  # a player's bid or rank test brings their character along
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
