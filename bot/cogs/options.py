"""Options that suggest their values. A suggestion is never enforced, so the rules read whatever is typed."""

import re
from collections.abc import Callable, Iterable
from typing import Annotated, Any

import discord
from discord import Interaction, app_commands

from bot.cards.charms.charms import what_it_does
from bot.delivery.places import origin
from bot.services.assembly import Services
from rules.bids.bid_moves import bid_here
from rules.campaign.gm_turn_moves import in_play
from rules.characters.beings import ExaltType
from rules.characters.character import Character, by_name
from rules.characters.equipment import Range
from rules.characters.fight_kind import FightKind
from rules.characters.hardship import Need
from rules.characters.health import Severity
from rules.characters.levels import Harm
from rules.characters.ranks import Rank
from rules.characters.reserves import Reserve
from rules.characters.sheet import Charm
from rules.characters.traits import VIRTUES
from rules.characters.wielding import weapons_of
from rules.charms.ending import endable
from rules.checks.modifiers import STUNT_BONUS, VIRTUE_COST
from rules.core.errors import Refusal
from rules.core.text import count, fold, without_accents
from rules.dice.spending import Buys, read_spend, spelt_for_a_pool
from rules.dice.terms import Role
from rules.fights import kinds, order
from rules.fights.aspect_moves import within_reach
from rules.fights.fight import Condition, Fight
from rules.fights.fudge.wound_moves import BOX, labelled
from rules.prowess.feats import TESTS
from rules.prowess.ordeals import GAITS
from rules.ranks.rainbow import BEST_OF
from rules.ranks.ranked_traits import bought_traits
from rules.scenes.compel import compellable
from rules.sheets.pool_moves import PERIPHERAL
from rules.table.finding import group_name, in_groups, played_party
from rules.table.game import Game
from rules.table.pool_words import charms_of, own_names
from rules.table.table import RuleSet
from rules.table.table_moves import Rounding
from rules.tasks.choosing import finished_tasks, own_task, visible_tasks
from rules.tasks.gm_task_moves import to_correct
from rules.tasks.pairs import abilities_on_offer, attributes_of, halves
from rules.tasks.scales import Scale

MOST_CHOICES = 25
LONGEST_CHOICE = 100
HINT = " · "  # between a value and what its label adds
Filled = dict[str, Any]  # the command's other options, so far
Offer = Callable[[Game, str, Filled], Iterable[str | tuple[str, str]]]
Names = Callable[[Game, Filled], Iterable[str]]
ROUNDS_AND_PRICES = f"3 for {BEST_OF[3]} points, or 5 for {BEST_OF[5]}"
CHARMS_OR_MOTES = "Charms or motes, such as Tiger Step + 4 motes"
Offered = list[str | tuple[str, str]]


class Suggesting(app_commands.Transformer):
    def __init__(self, offer: Offer) -> None:
        self.offer = offer

    async def transform(self, interaction: Interaction, value: str) -> str:
        """Returns the value meant. Some clients send a suggestion's label instead, whose hint may have changed."""
        start, has_a_hint, _ = value.partition(HINT)
        if not has_a_hint:
            return value
        choices = await self._choices(interaction, start)
        meant = {each.value for each in choices if each.name == value}
        if not meant:
            hinted = [each.value for each in choices if each.name.startswith(each.value + HINT)]
            meant = {each for each in hinted if value.startswith(each + HINT)}
        if len(meant) == 1:
            return meant.pop()
        return value

    async def autocomplete(  # type: ignore[override]
        self, interaction: Interaction, value: str
    ) -> list[app_commands.Choice[str]]:
        return (await self._choices(interaction, value))[:MOST_CHOICES]

    async def _choices(self, interaction: Interaction, value: str) -> list[app_commands.Choice[str]]:
        services: Services = interaction.client.services  # type: ignore[attr-defined]
        filled = dict(iter(interaction.namespace))
        try:
            offered = await services.runner.look(
                origin(interaction), lambda game: list(self.offer(game, value, filled))
            )
        except Refusal:
            return []
        choices = [_choice(each) for each in offered]
        return [choice for choice in choices if len(choice.value) <= LONGEST_CHOICE]


def _choice(offered: str | tuple[str, str]) -> app_commands.Choice[str]:
    """Makes a choice from a value, or from a label and its value."""
    if isinstance(offered, str):
        return app_commands.Choice(name=offered[:LONGEST_CHOICE], value=offered)
    label, value = offered
    if label.startswith(value + HINT) and len(value + HINT) >= LONGEST_CHOICE:
        label = value
    return app_commands.Choice(name=label[:LONGEST_CHOICE], value=value)


def matching(typed: str, names: Iterable[str]) -> list[str]:
    """Returns the names that start with what is typed, and then those that contain it."""
    sought = without_accents(typed)
    found = [name for name in dict.fromkeys(names) if sought in without_accents(name)]
    return sorted(found, key=lambda name: not without_accents(name).startswith(sought))


def among(names: Names) -> Suggesting:
    return Suggesting(lambda game, typed, filled: matching(typed, names(game, filled)))


def one_of(*words: object) -> Suggesting:
    return among(lambda game, filled: map(str, words))


def list_of(names: Names) -> Suggesting:
    """Completes the last name in a list with commas between."""

    def offer(game: Game, typed: str, filled: Filled) -> list[str]:
        start, comma, last = typed.rpartition(",")
        return [f"{start}{comma} {name}".strip() for name in matching(last, names(game, filled))]

    return Suggesting(offer)


def half_of_a_pair(role: Role) -> Suggesting:
    def offer(game: Game, typed: str, filled: Filled) -> list[tuple[str, str]]:
        task = own_task(game, filled.get("task"))
        leader = game.get(Character, task.leader)
        if leader.npc:
            game.require_gm()
        if role is Role.ABILITY:
            names = [*abilities_on_offer(leader), *task.abilities]
        else:
            names = sorted(attributes_of(leader), key=lambda name: -leader.traits[name])
        return [(f"{name}{HINT}{leader.traits.get(name, 0)}", name) for name in matching(typed, names)]

    return Suggesting(offer)


def _tasks(game: Game, typed: str, filled: Filled) -> list[tuple[str, str]]:
    return [(task.goal.text, task.id) for task in visible_tasks(game) if fold(typed) in fold(task.goal.text)]


def _tasks_and_finished(game: Game, typed: str, filled: Filled) -> list[tuple[str, str]]:
    finished = [task for task in finished_tasks(game) if fold(typed) in fold(task.goal.text)]
    offers = _tasks(game, typed, filled)
    for task in finished:
        hint = f"{HINT}{task.status}"
        offers.append((task.goal.text[: LONGEST_CHOICE - len(hint)] + hint, task.id))
    return offers


def _sides(game: Game, filled: Filled) -> list[str]:
    sides = [each.text[:LONGEST_CHOICE] for each in bid_here(game).positions] or ["for", "against"]
    return [*sides, "abstain"]


def _in_play(game: Game, filled: Filled) -> Iterable[str]:
    game.require_gm()
    return in_play(game)


def _lengths(game: Game, filled: Filled) -> list[str]:
    return [*to_correct(game, filled.get("task")).scale.units, "automatic"]


def _abilities(game: Game, filled: Filled) -> list[str]:
    return halves(game.character(filled.get("character")), Role.ABILITY)


def _fighters(game: Game, filled: Filled) -> list[str]:
    if game.all(Fight, game.place):
        return _groups_and_names(order.sheets(game, order.fight_here(game)))
    return _groups_and_names(within_reach(game))


def _own(game: Game) -> list[Character]:
    me = game.me
    return [each for each in game.characters_seen_by(me) if me.gm or each.owner == me.id]


def _groups_and_names(characters: list[Character]) -> list[str]:
    groups = [group_name(group[0]) for group in in_groups(characters) if len(group) > 1]
    return [*groups, *by_name(characters)]


def _own_ranks(game: Game, typed: str, filled: Filled) -> Offered:
    character = game.current_character
    own = {each.name: each for each in character.ranks} if character else {}
    offers = [(f"{name}{HINT}{own[name].rank}", name) for name in matching(typed, own)]
    return [*offers, *_ranks(game, typed, filled)]


def _ranks(game: Game, typed: str, filled: Filled) -> Offered:
    bought = {each.name.text: each for each in bought_traits(game)}
    offers = [(f"{name}{HINT}{bought[name].rank}", name) for name in matching(typed, bought)]
    return [*matching(typed, map(str, Rank)), *offers]


def _npc_names(game: Game, typed: str, filled: Filled) -> list[str]:
    """Offers what is typed, since that is usually a new name, and then the NPCs that match."""
    game.require_gm()
    groups = matching(typed, (group_name(each) for each in game.all(Character) if each.npc))
    return [name for name in dict.fromkeys([typed.strip(), *groups]) if name]


def _weapons(game: Game, filled: Filled) -> list[str]:
    return [each.name for each in weapons_of(_attacker(game, filled))]


def _attacker(game: Game, filled: Filled) -> Character:
    if not game.all(Fight, game.place):
        return played_party(game, filled.get("character"))[0]
    return order.played(game, order.fight_here(game), filled.get("character"))[0]


def _defender(game: Game, filled: Filled) -> Character:
    return kinds.defender(game, order.fight_here(game))


def _named(game: Game, filled: Filled) -> Character:
    return game.find_character(filled.get("character"))


def _wounds(game: Game, filled: Filled) -> list[str]:
    characters = played_party(game, filled.get("character"))
    if game.table.settings.fights.uses_d10s:
        return list(Harm)
    return [label for character in characters for label in labelled(character)]


Fighter = Annotated[str, list_of(_fighters)]
Party = Annotated[str, list_of(lambda game, filled: _groups_and_names(game.characters_seen_by(game.me)))]
MyParty = Annotated[str, among(lambda game, filled: _groups_and_names(_own(game)))]
NpcName = Annotated[str, Suggesting(_npc_names)]
AspectName = Annotated[str, among(lambda game, filled: compellable(game, _named(game, filled), game.place))]
WeaponName = Annotated[str, among(_weapons)]
DefenceName = Annotated[str, among(lambda game, filled: map(str, kinds.defences(_defender(game, filled))))]
WoundName = Annotated[str, among(_wounds)]
MyCharacter = Annotated[str, among(lambda game, filled: by_name(_own(game)))]
AnyCharacter = Annotated[str, among(lambda game, filled: by_name(game.characters_seen_by(game.me)))]
Attribute = Annotated[str, half_of_a_pair(Role.ATTRIBUTE)]
Ability = Annotated[str, half_of_a_pair(Role.ABILITY)]
Abilities = Annotated[str, list_of(_abilities)]
TaskName = Annotated[str, Suggesting(_tasks)]
TaskOrFinished = Annotated[str, Suggesting(_tasks_and_finished)]
Side = Annotated[str, among(_sides)]
InPlayName = Annotated[str, among(_in_play)]
Length = Annotated[str, among(_lengths)]
OwnRank = Annotated[str, Suggesting(_own_ranks)]
People = Annotated[str, list_of(lambda game, filled: [seat.name for seat in game.seats if not seat.gm])]
AnyRank = Annotated[str, Suggesting(_ranks)]
RankName = Annotated[str, one_of(*Rank)]
ScaleName = Annotated[str, one_of(*Scale)]
TypeName = Annotated[str, one_of(*ExaltType)]
DurationName = Annotated[
    str, one_of("instant", "turn", "3 turns", "scene", "1 day", "until ended", "permanent")
]
RuleSetNames = Annotated[str, list_of(lambda game, filled: RuleSet)]
FightKindName = Annotated[str, one_of(*FightKind)]
RoundingName = Annotated[str, one_of(*Rounding)]
VirtueName = Annotated[str, one_of(*VIRTUES)]
ConditionName = Annotated[str, one_of(*Condition)]
HarmName = Annotated[str, one_of(*Harm)]
RangeName = Annotated[str, one_of(*Range)]
SeverityName = Annotated[str, one_of(BOX, *Severity)]
GaitName = Annotated[str, one_of(*GAITS)]
TestName = Annotated[str, one_of(*TESTS)]
NeedName = Annotated[str, one_of(*Need)]


class _Place(app_commands.Transformer):
    """Any channel that can be played in, which a category can't."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = "text news voice stage_voice forum media public_thread private_thread news_thread"
        return [discord.ChannelType[name] for name in kinds.split()]

    async def transform(self, interaction: Interaction, value: object) -> object:
        return value


Place = app_commands.Transform[app_commands.AppCommandChannel | app_commands.AppCommandThread, _Place]


def _matching_charms(game: Game, character: Character, typed: str) -> list[Charm]:
    charms = {charm.name: charm for charm in charms_of(game, character)}
    return [charms[name] for name in matching(typed, charms)[:MOST_CHOICES]]


def _charm_names(game: Game, typed: str, filled: Filled) -> Offered:
    source = filled.get("copy_from")
    character = game.find_character(source) if source else game.character(filled.get("character"))
    charms = _matching_charms(game, character, typed)
    return [(f"{charm.name}{HINT}{what_it_does(charm, character)}", charm.name) for charm in charms]


def _purchases(game: Game, character: Character, start: str, last: str) -> Offered:
    """Offers ways to finish the last term with something that costs."""
    spend = read_spend(last.strip().lower())
    if spend and spend.buys is Buys.EXCELLENCY:
        price = f"{count(spend.amount, 'mote')} of {character.has(Reserve.MOTES)}"
        return [(f"{start}{last}{HINT}{price}", start + last)]
    offered: Offered = []
    for charm in _matching_charms(game, character, last):
        value = start + spelt_for_a_pool(charm.name)
        offered.append((f"{value}{HINT}{what_it_does(charm, character)}", value))
    virtues = [f"channel {name}" for name in VIRTUES if character.traits.get(name)]
    if last:
        offered += [start + each for each in matching(last, virtues)]
    return offered


def _pool(game: Game, typed: str, filled: Filled) -> Offered:
    """Completes the last term of `dex+mel`. Anything else is offered back as it was typed."""
    start, last = re.findall(r"(.*[+-] ?)?(.*)", typed, re.DOTALL)[0]
    character = _named(game, filled)
    offered: Offered = []
    if not re.search(r"[!#;\d]", last):
        names = [each.name for each in character.macros] + own_names(character)
        offered += [start + name for name in matching(last, names)]
    if start:
        offered += _purchases(game, character, start, last)
    if not offered and typed.strip():
        return [typed]
    return offered


def spends_of(spender: Callable[[Game, Filled], Character]) -> Suggesting:
    def offer(game: Game, typed: str, filled: Filled) -> Offered:
        character = game.require_control(spender(game, filled))
        start, last = re.findall(r"(.*[+,] ?)?(.*)", typed, re.DOTALL)[0]
        combos = [macro.name for macro in character.macros if not macro.parts]
        offered: Offered = [start + name for name in matching(last, combos)]
        offered += _purchases(game, character, start, last)
        if not offered and typed.strip():
            return [typed]
        return offered

    return Suggesting(offer)


def _leader(game: Game, filled: Filled) -> Character:
    return game.get(Character, own_task(game, filled.get("task"), or_finished=True).leader)


def _lasting(game: Game, filled: Filled) -> list[str]:
    found = endable(game, game.character(filled.get("character")))
    return [name for name, (_, lasting) in found.items() if not lasting.innate]


def _pools_and_tracks(game: Game, filled: Filled) -> list[str]:
    character = game.character_if_any(filled.get("character"))
    tracks = [track.name for track in character.tracks] if character else []
    reserves = [each for each in Reserve if each is not Reserve.AGENCY or game.table.plays_5df]
    return [*reserves, PERIPHERAL, *tracks]


Dice = Annotated[str, Suggesting(_pool)]
CharmName = Annotated[str, Suggesting(_charm_names)]
LastingName = Annotated[str, among(_lasting)]
Bearer = Annotated[str, among(lambda game, filled: by_name(within_reach(game)))]
PoolName = Annotated[str, among(_pools_and_tracks)]
Charms = Annotated[str, spends_of(_named)]
AttackCharms = Annotated[str, spends_of(_attacker)]
DefenceCharms = Annotated[str, spends_of(_defender)]
TaskCharms = Annotated[str, spends_of(_leader)]


# Options that several commands describe in the same words.
Whose = Annotated[MyCharacter | None, "Whose, if not your current character's"]
WhichTask = Annotated[TaskName | None, "Which task, if there are several"]
Difficulty = Annotated[int | None, "The successes, or the total, needed"]
AnyTask = Annotated[TaskOrFinished | None, "Which task, if there are several"]
AnySheet = Annotated[AnyCharacter | None, "Whose sheet, if not your current character's"]
MySheet = Annotated[MyCharacter | None, "Whose sheet, if not your current character's"]
MyTask = Annotated[TaskName | None, "Which task, if you have several"]
WhoRolls = Annotated[MyCharacter | None, "Who rolls, if not your current character"]
Against = Annotated[Bearer | None, "A character to roll against"]
TheirPool = Annotated[str | None, "What they roll; the same traits if left out"]
Spending = Annotated[Charms | None, CHARMS_OR_MOTES]

# What can be declared on every kind of check.
StuntLevel = Annotated[int, f"A stunt's level, 1 to 3, for +{STUNT_BONUS} a level"]
Motes = Annotated[int, "Motes to spend, for +1 each (First Excellency)"]
Virtue = Annotated[VirtueName | None, f"A Virtue to add, for {VIRTUE_COST}, once a chapter"]
Bonus = Annotated[int, "Any other bonus, as a number"]
BonusLabel = Annotated[str | None, "What the bonus is"]
BonusCost = Annotated[str | None, "What the bonus costs, such as 3 motes"]
