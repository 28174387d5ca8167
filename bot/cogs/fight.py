"""/fight"""

from collections.abc import Callable
from typing import Annotated, Concatenate, ParamSpec

from discord import Interaction

from bot.cards.kit import live
from bot.cards.kit.card import does
from bot.cogs.base import Group, command, servers_only
from bot.cogs.options import (
    CHARMS_OR_MOTES,
    AttackCharms,
    Bearer,
    Bonus,
    BonusCost,
    BonusLabel,
    ConditionName,
    DefenceCharms,
    DefenceName,
    Fighter,
    Motes,
    Party,
    Spending,
    StuntLevel,
    Virtue,
    WeaponName,
)
from rules.checks.modifiers import Declared
from rules.core.records import Played
from rules.fights import aspect_moves, condition_moves, fight_moves, kinds, order, turn_moves
from rules.fights.attacking import How
from rules.fights.fight import Fight
from rules.fights.fudge import stance_moves
from rules.table.game import Game

P = ParamSpec("P")
StuntDescription = Annotated[str | None, "Describe a stunt, for the GM to rate"]


@servers_only
class FightCommands(Group, name="fight", description="Fight in turns, with the arithmetic done for you."):
    async def in_fight(
        self,
        interaction: Interaction,
        move: Callable[Concatenate[Game, Fight, P], Played],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        await self.responder.run(
            interaction, lambda game: move(game, order.fight_here(game), *args, **kwargs)
        )

    @command
    async def start(
        self,
        interaction: Interaction,
        characters: Annotated[Party | None, "Who is in it, such as Mel, Guard"] = None,
    ) -> None:
        """As GM, start a fight here."""
        await self.responder.run(interaction, does(fight_moves.start, characters))

    @command
    async def join(
        self,
        interaction: Interaction,
        character: Annotated[Party | None, "Who joins, if not you; commas between several"] = None,
        charms: Spending = None,
        stunt: StuntLevel = 0,
        motes: Motes = 0,
        virtue: Virtue = None,
        bonus: Bonus = 0,
        label: BonusLabel = None,
        cost: BonusCost = None,
    ) -> None:
        """Roll initiative and join the fight, even once it has begun."""
        declared = Declared(stunt, motes, virtue, bonus, label, cost, charms)
        await self.in_fight(interaction, fight_moves.join, character, declared)

    @command
    async def attack(
        self,
        interaction: Interaction,
        target: Annotated[Fighter, "Whom to attack; several, with commas between"],
        charms: Annotated[AttackCharms | None, CHARMS_OR_MOTES] = None,
        weapon: Annotated[WeaponName | None, "Which weapon, or Unarmed"] = None,
        stunt: StuntLevel = 0,
        motes: Motes = 0,
        virtue: Virtue = None,
        specialty: Annotated[str | None, "Specialties that apply, with commas between"] = None,
        bonus: Bonus = 0,
        label: BonusLabel = None,
        cost: BonusCost = None,
        near: Annotated[bool, "You are already close, so their speed is no help"] = False,
        character: Annotated[Fighter | None, "Who attacks, if not whoever's go it is"] = None,
        description: StuntDescription = None,
        coordinated: Annotated[bool, "The group strikes together, to lower the defence"] = False,
        difficulty: Annotated[int, "A penalty, as for cover or firing blind"] = 0,
        actions: Annotated[int | None, "1e or 2e: how many actions you take at once"] = None,
        keep: Annotated[int, "1e or 2e: how many of those aren't attacks"] = 0,
    ) -> None:
        """Attack somebody, in a fight or out of one."""
        declared = Declared(stunt, motes, virtue, bonus, label, cost, charms, description)
        how = How(weapon, declared, specialty, near, coordinated, difficulty, actions, keep)
        await self.responder.run(interaction, does(kinds.attack_here, target, how, character))

    @command
    async def defend(
        self,
        interaction: Interaction,
        defence: Annotated[DefenceName | None, "dodge, parry, a weapon to parry with, or decline"] = None,
        charms: Annotated[DefenceCharms | None, CHARMS_OR_MOTES] = None,
        stunt: StuntLevel = 0,
        motes: Motes = 0,
        virtue: Virtue = None,
        bonus: Bonus = 0,
        label: BonusLabel = None,
        cost: BonusCost = None,
        description: StuntDescription = None,
    ) -> None:
        """Defend against the attack on you."""
        declared = Declared(stunt, motes, virtue, bonus, label, cost, charms, description)
        await self.in_fight(interaction, kinds.defend, defence, declared)

    @command
    async def guard(
        self,
        interaction: Interaction,
        character: Annotated[Fighter | None, "Who guards, if not your own character"] = None,
    ) -> None:
        """Use your action to defend. In 1e, it is a full dodge."""
        await self.in_fight(interaction, kinds.guard, character)

    @command
    async def dash(
        self,
        interaction: Interaction,
        target: Annotated[Fighter, "Whom to dash to"],
        away: Annotated[bool, "Dash away from them instead"] = False,
        character: Annotated[Fighter | None, "Who dashes, if not whoever's go it is"] = None,
    ) -> None:
        """Use your action to run to somebody, or away."""
        await self.in_fight(interaction, turn_moves.dash, target, away, character)

    @command
    async def delay(
        self,
        interaction: Interaction,
        character: Annotated[Fighter | None, "Who delays, if not whoever's go it is"] = None,
    ) -> None:
        """Wait, and act later this turn."""
        await self.in_fight(interaction, turn_moves.delay, character)

    @command
    async def hold(
        self,
        interaction: Interaction,
        character: Annotated[Fighter | None, "Who holds, if not whoever's go it is"] = None,
    ) -> None:
        """Give up this turn's action to go first from the next."""
        await self.in_fight(interaction, turn_moves.hold, character)

    @command
    async def coordinate(
        self,
        interaction: Interaction,
        target: Annotated[Fighter, "Whom they attack"],
        attackers: Annotated[Party, "Two or more who haven't acted, such as Mel, Zare"],
    ) -> None:
        """Attack together, to lower the target's defence."""
        await self.in_fight(interaction, stance_moves.coordinate, target, attackers)

    @command
    async def condition(
        self,
        interaction: Interaction,
        condition: Annotated[ConditionName | None, "Such as knocked down, flying or pinned"] = None,
        character: Annotated[Fighter | None, "Whose, if not your own character's"] = None,
        on: Annotated[bool | None, "True sets it, False clears it; left out, it flips"] = None,
        cover: Annotated[int | None, "GM only: a bonus to defence, or 0 for none"] = None,
        initiative: Annotated[int | None, "GM only: a new initiative or, in 2e, tick"] = None,
    ) -> None:
        """Set or clear a condition, such as knocked down."""
        await self.in_fight(
            interaction, condition_moves.set_conditions, character, condition, on, cover, initiative
        )

    @command
    async def aspect(
        self,
        interaction: Interaction,
        text: Annotated[str, "The Aspect, such as Slick with oil"],
        on: Annotated[Bearer | None, "Who it is on; the whole scene if left out"] = None,
        effect: Annotated[str | None, "What it does, such as -2 Mobility"] = None,
    ) -> None:
        """Add a fact that anyone can use this scene (an Aspect)."""
        await self.responder.run(interaction, does(aspect_moves.place, text, on, effect))

    @command
    async def terrain(
        self,
        interaction: Interaction,
        cap: Annotated[int | None, "The largest penalty; leave it out for no limit"] = None,
    ) -> None:
        """As GM, limit the penalty for attacking somebody faster."""
        await self.in_fight(interaction, stance_moves.set_terrain, cap)

    @command
    async def grant(self, interaction: Interaction, character: Annotated[Fighter, "Who gets it"]) -> None:
        """As GM, give somebody one more action."""
        await self.in_fight(interaction, turn_moves.grant, character)

    @command
    async def next_(
        self,
        interaction: Interaction,
        character: Annotated[Fighter | None, "Whose go ends, if not the current one"] = None,
    ) -> None:
        """End your go or accept an attack. As GM, begin or skip on."""
        await self.in_fight(interaction, kinds.next_step, character)

    @command
    async def show(self, interaction: Interaction) -> None:
        """See the order, and how everyone stands."""
        await self.responder.show(interaction, lambda game: live.copy_of(game, order.with_a_card_here(game)))

    @command
    async def leave(
        self,
        interaction: Interaction,
        character: Annotated[Party | None, "Who leaves, if not you; commas between several"] = None,
    ) -> None:
        """Leave the fight."""
        await self.in_fight(interaction, fight_moves.leave, character)

    @command
    async def end(self, interaction: Interaction) -> None:
        """As GM, end the fight."""
        await self.in_fight(interaction, fight_moves.end)
