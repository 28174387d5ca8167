"""The GM's panel: what waits on them, how the party stands, and the controls that run a game."""

from contextlib import suppress

from bot.cards.kit.card import (
    MENU_LENGTH,
    MY_CHARACTER,
    SEATS_HERE,
    Button,
    Card,
    Control,
    Field,
    Form,
    Link,
    Move,
    Opens,
    Option,
    does,
    menu_of,
)
from bot.cards.kit.live import live_view
from bot.cards.kit.text import bold, dotted, small
from bot.cards.play.more import second_page_view
from bot.cards.play.waiting import waiting_on_me, waiting_section
from bot.cards.rolls.building import DIFFICULTIES, TARGETS, rolls_d10s
from bot.cards.sheets.fighting import boxes, wounds
from bot.cards.sheets.sheets import party_view
from bot.cards.table.log import entry_lines
from rules.calls import call_moves
from rules.campaign import scene_moves, time_moves, undo_moves
from rules.characters.character import Character
from rules.characters.health import Health
from rules.characters.reserves import Reserve
from rules.characters.traits import VIRTUES, family
from rules.core.errors import Refusal
from rules.core.records import Played
from rules.core.text import whole_number
from rules.dice.spending import spelt_for_a_pool
from rules.dice.terms import Role
from rules.fights import fight_moves
from rules.fights.fight import Fight
from rules.sheets import npc_moves, pool_moves
from rules.sheets.format.text import read_typed
from rules.sheets.making import FOES, usual_abilities
from rules.table.finding import say_names
from rules.table.game import Game
from rules.table.table import RuleSet

LONGEST_QUOTED = 300  # characters of the move that Undo would take back
IN_SECRET = "In secret"
ON_5DF = "As a check on 5dF"
# Each length of time, and whether there is sleep in it.
TIMES = {
    "An hour": ("1h", False),
    "Four hours": ("4h", False),
    "A night's sleep": ("8h", True),
    "A day": ("1d", True),
    "A week": ("1w", True),
}


def gm_panel(game: Game) -> Card:
    waiting, links = waiting_section(game, waiting_on_me(game))
    party = pool_moves.current_characters(game)
    lines = [*(waiting or ["Nothing waits on you."]), "", *map(_party_line, party)]
    # These die with the next move here, so that a double tap doesn't count twice.
    moment = str(next((entry.number for entry in game.stored.entries(place=game.place)), 0))
    controls: list[Control] = [*menu_of("Answer…", links), *menu_of("Pass time…", _times(moment))]
    if party:
        controls += [
            _call_form(game, party),
            _xp_form(party),
            Link("The party", party_view.at(), opens=Opens.APART),
        ]
    else:
        lines.append("No player has a character yet. Each of them uses `/play`.")
    controls.append(_npc_form())
    if game.table.plays(RuleSet.FIGHTS):
        controls += _fight_controls(game)
    controls.append(Button("End the scene", scene_moves.end_scene, scope=moment))
    with suppress(Refusal):
        entry = undo_moves.latest_here(game)
        told = " ".join(line.removeprefix(small("")) for line in entry_lines(game, entry))
        if len(told) > LONGEST_QUOTED:
            told = f"{told[:LONGEST_QUOTED].rpartition(' ')[0]} … (the log has the rest)"
        lines += ["", small(f"Undo takes back #{entry.number}: {told}")]
        controls.append(Button(f"Undo #{entry.number}", does(undo_moves.undo, entry.number)))
    if game.current_character:
        controls.append(Link(f"Play {game.current_character.name}", MY_CHARACTER))
    controls.append(Link("More…", second_page_view.at()))
    return Card("The GM's panel", lines, controls, private=True)


def _party_line(character: Character) -> str:
    notes = [bold(character.name), f"{character.has(Reserve.WILLPOWER)} Will"]
    if character.motes.size:
        notes.append(Reserve.MOTES.amount(character.motes.left))
    if character.health != Health():
        notes += [boxes(character), *wounds(character, named=False)]
    return dotted(notes)


def _times(moment: str) -> list[Option]:
    def read(said: dict[str, str]) -> Move:
        return does(time_moves.pass_time, said["duration"], bool(said["sleep"]))

    fields = [
        Field("duration", "How long?", example="3 days"),
        Field("sleep", "Do they sleep in that time?", required=False, choices=["They sleep"]),
    ]
    usual = [Button(label, does(time_moves.pass_time, *time), scope=moment) for label, time in TIMES.items()]
    return [*usual, Form("Another length…", fields, read, Game.require_gm)]


def _who_field(party: list[Character], label: str) -> Field:
    return Field("who", label, required=False, choices=[each.name for each in party], several=True)


def _chosen(game: Game, party: list[Character], said: dict[str, str]) -> list[Character]:
    return [game.get(Character, each.id) for each in party if each.name in said["who"].splitlines()]


def _call_form(game: Game, party: list[Character]) -> Form:
    traits = [(character.role(name), name) for character in party for name in character.traits]
    first = [name for role, name in traits if role is Role.ATTRIBUTE]
    first += ["Willpower", *(name for _, name in traits if name in VIRTUES)]
    abilities = sorted(
        {*usual_abilities(party[0]), *(family(name) for role, name in traits if role is Role.ABILITY)}
    )
    learned = {family(name) for _, name in traits}
    unlearned = [name for name in abilities if name not in learned]
    for name in unlearned[: max(0, len(abilities) - MENU_LENGTH)]:
        abilities.remove(name)
    ways = [IN_SECRET, *[ON_5DF] * (game.table.plays_5df and rolls_d10s(game))]
    always_5df = not rolls_d10s(game)
    numbers = range(DIFFICULTIES.start, TARGETS.stop) if game.table.plays_5df else DIFFICULTIES
    fields = [
        Field("first", "An Attribute", choices=list(dict.fromkeys(first))[:MENU_LENGTH]),
        Field("ability", "An Ability", required=False, choices=abilities[:MENU_LENGTH]),
        Field("difficulty", "The difficulty", required=False, choices=list(map(str, numbers))),
        _who_field(party, "Who rolls? Everyone, if you leave it"),
        Field("ways", "Anything else?", required=False, choices=ways, several=True),
    ]

    def call(game: Game, said: dict[str, str]) -> Played:
        terms = [spelt_for_a_pool(said[box]) for box in ("first", "ability") if said[box]]
        if always_5df or ON_5DF in said["ways"]:
            terms.append("5dF")
        difficulty = whole_number(said["difficulty"], "The difficulty")
        among = tuple(said[SEATS_HERE].splitlines())
        who = _chosen(game, party, said)
        return call_moves.call(game, "+".join(terms), difficulty, who, IN_SECRET in said["ways"], among)

    return Form("Call a roll", fields, lambda said: does(call, said), Game.require_gm, asks_who_is_here=True)


def _xp_form(party: list[Character]) -> Form:
    def award(game: Game, said: dict[str, str]) -> None:
        amount = whole_number(said["amount"], "The amount") or 0
        pool_moves.award_xp(game, amount, said.get("reason"), _chosen(game, party, said))

    fields = [
        Field("amount", "How much each?", example="4"),
        Field("reason", "What for?", required=False),
        _who_field(party, "For whom? Everyone, if you leave it"),
    ]
    return Form("Award XP", fields, lambda said: does(award, said), Game.require_gm)


def _npc_form() -> Form:
    def read(said: dict[str, str]) -> Move:
        typed = said.get("traits", "").strip()
        if typed and said["foe"]:
            raise Refusal(
                "Choose a ready-made foe or type its traits, but not both. You can edit it afterwards."
            )
        reading = read_typed(typed or FOES.get(said["foe"])).with_options(said["name"], None)
        return does(npc_moves.make, said["name"], None, reading, int(said["count"]))

    fields = [
        Field("name", "A name, or that of an NPC to make more of", example="Bandit"),
        Field("foe", "A ready-made foe", required=False, choices=list(FOES)),
        Field("count", "How many?", "1", choices=[str(each) for each in range(1, 11)]),
        Field(
            "traits", "Or type its traits", required=False, example="Attack 6, Defence 4, Damage 4L, Soak 2"
        ),
    ]
    return Form("Make NPCs", fields, read, Game.require_gm)


def _fight_controls(game: Game) -> list[Control]:
    for fight in game.all(Fight, game.place):
        end = Button("End the fight", does(fight_moves.end, fight), scope=fight.id)
        return [Link("The fight", live_view.at(fight.id), opens=Opens.APART), end]
    foes = {say_names(group): group for group in fight_moves.free_npcs(game)[:MENU_LENGTH]}
    if not foes:
        return [Button("Start a fight", fight_moves.start)]

    def start(game: Game, said: dict[str, str]) -> Fight:
        groups = [foes[name] for name in said["foes"].splitlines()]
        return fight_moves.start(game, [[game.get(Character, each.id) for each in group] for group in groups])

    field = Field("foes", "Against whom?", next(iter(foes)), required=False, choices=list(foes), several=True)
    return [Form("Start a fight", [field], lambda said: does(start, said), Game.require_gm)]
