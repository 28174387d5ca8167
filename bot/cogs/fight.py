"""/fight"""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from discord import Interaction, app_commands

from bot.cards.kit import live
from bot.cards.kit.card import does
from bot.cogs.base import Group, servers_only
from bot.cogs.options import (
    AttackCharms,
    Bearer,
    Charms,
    ConditionName,
    DefenceCharms,
    DefenceName,
    Fighter,
    Party,
    VirtueName,
    WeaponName,
    declaring,
)
from rules.checks.modifiers import Declared
from rules.core.records import Played
from rules.fights import aspect_moves, condition_moves, fight_moves, kinds, order, turn_moves
from rules.fights.attacking import How
from rules.fights.fight import Fight
from rules.fights.fudge import stance_moves
from rules.table.game import Game

P = ParamSpec("P")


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

    @app_commands.command()
    async def start(self, interaction: Interaction, characters: Party | None = None) -> None:
        """As GM, start a fight here.

        Args:
            characters: Who is in it, such as Mel, Guard
        """
        await self.responder.run(interaction, does(fight_moves.start, characters))

    @app_commands.command()
    @declaring
    async def join(
        self,
        interaction: Interaction,
        character: Party | None = None,
        charms: Charms | None = None,
        stunt: int = 0,
        motes: int = 0,
        virtue: VirtueName | None = None,
        bonus: int = 0,
        label: str | None = None,
        cost: str | None = None,
    ) -> None:
        """Roll initiative and join the fight, even once it has begun.

        Args:
            character: Who joins, if not you; commas between several
            charms: Charms or motes, such as Tiger Step + 4 motes
        """
        declared = Declared(stunt, motes, virtue, bonus, label, cost, charms)
        await self.in_fight(interaction, fight_moves.join, character, declared)

    @app_commands.command()
    @declaring
    async def attack(
        self,
        interaction: Interaction,
        target: Fighter,
        charms: AttackCharms | None = None,
        weapon: WeaponName | None = None,
        stunt: int = 0,
        motes: int = 0,
        virtue: VirtueName | None = None,
        specialty: str | None = None,
        bonus: int = 0,
        label: str | None = None,
        cost: str | None = None,
        near: bool = False,
        character: Fighter | None = None,
        description: str | None = None,
        coordinated: bool = False,
        difficulty: int = 0,
        actions: int | None = None,
        keep: int = 0,
    ) -> None:
        """Attack somebody, in a fight or out of one.

        Args:
            target: Whom to attack; several, with commas between
            charms: Charms or motes, such as Tiger Step + 4 motes
            weapon: Which weapon, or Unarmed
            specialty: Specialties that apply, with commas between
            near: You are already close, so their speed is no help
            character: Who attacks, if not whoever's go it is
            description: Describe a stunt, for the GM to rate
            coordinated: The group strikes together, to lower the defence
            difficulty: A penalty, as for cover or firing blind
            actions: 1e or 2e: how many actions you take at once
            keep: 1e or 2e: how many of those aren't attacks
        """
        declared = Declared(stunt, motes, virtue, bonus, label, cost, charms, description)
        how = How(weapon, declared, specialty, near, coordinated, difficulty, actions, keep)
        await self.responder.run(interaction, does(kinds.attack_here, target, how, character))

    @app_commands.command()
    @declaring
    async def defend(
        self,
        interaction: Interaction,
        defence: DefenceName | None = None,
        charms: DefenceCharms | None = None,
        stunt: int = 0,
        motes: int = 0,
        virtue: VirtueName | None = None,
        bonus: int = 0,
        label: str | None = None,
        cost: str | None = None,
        description: str | None = None,
    ) -> None:
        """Defend against the attack on you.

        Args:
            defence: dodge, parry, a weapon to parry with, or decline
            charms: Charms or motes, such as Tiger Step + 4 motes
            description: Describe a stunt, for the GM to rate
        """
        declared = Declared(stunt, motes, virtue, bonus, label, cost, charms, description)
        await self.in_fight(interaction, kinds.defend, defence, declared)

    @app_commands.command()
    async def guard(self, interaction: Interaction, character: Fighter | None = None) -> None:
        """Use your action to defend. In 1e, it is a full dodge.

        Args:
            character: Who guards, if not your own character
        """
        await self.in_fight(interaction, kinds.guard, character)

    @app_commands.command()
    async def dash(
        self, interaction: Interaction, target: Fighter, away: bool = False, character: Fighter | None = None
    ) -> None:
        """Use your action to run to somebody, or away.

        Args:
            target: Whom to dash to
            away: Dash away from them instead
            character: Who dashes, if not whoever's go it is
        """
        await self.in_fight(interaction, turn_moves.dash, target, away, character)

    @app_commands.command()
    async def delay(self, interaction: Interaction, character: Fighter | None = None) -> None:
        """Wait, and act later this turn.

        Args:
            character: Who delays, if not whoever's go it is
        """
        await self.in_fight(interaction, turn_moves.delay, character)

    @app_commands.command()
    async def hold(self, interaction: Interaction, character: Fighter | None = None) -> None:
        """Give up this turn's action to go first from the next.

        Args:
            character: Who holds, if not whoever's go it is
        """
        await self.in_fight(interaction, turn_moves.hold, character)

    @app_commands.command()
    async def coordinate(self, interaction: Interaction, target: Fighter, attackers: Party) -> None:
        """Attack together, to lower the target's defence.

        Args:
            target: Whom they attack
            attackers: Two or more who haven't acted, such as Mel, Zare
        """
        await self.in_fight(interaction, stance_moves.coordinate, target, attackers)

    @app_commands.command()
    async def condition(
        self,
        interaction: Interaction,
        condition: ConditionName | None = None,
        character: Fighter | None = None,
        on: bool | None = None,
        cover: int | None = None,
        initiative: int | None = None,
    ) -> None:
        """Set or clear a condition, such as knocked down.

        Args:
            condition: Such as knocked down, flying or pinned
            character: Whose, if not your own character's
            on: True sets it, False clears it; left out, it flips
            cover: GM only: a bonus to defence, or 0 for none
            initiative: GM only: a new initiative or, in 2e, tick
        """
        await self.in_fight(
            interaction, condition_moves.set_conditions, character, condition, on, cover, initiative
        )

    @app_commands.command()
    async def aspect(
        self, interaction: Interaction, text: str, on: Bearer | None = None, effect: str | None = None
    ) -> None:
        """Add a fact that anyone can use this scene (an Aspect).

        Args:
            text: The Aspect, such as Slick with oil
            on: Who it is on; the whole scene if left out
            effect: What it does, such as -2 Mobility
        """
        await self.responder.run(interaction, does(aspect_moves.place, text, on, effect))

    @app_commands.command()
    async def terrain(self, interaction: Interaction, cap: int | None = None) -> None:
        """As GM, limit the penalty for attacking somebody faster.

        Args:
            cap: The largest penalty; leave it out for no limit
        """
        await self.in_fight(interaction, stance_moves.set_terrain, cap)

    @app_commands.command()
    async def grant(self, interaction: Interaction, character: Fighter) -> None:
        """As GM, give somebody one more action.

        Args:
            character: Who gets it
        """
        await self.in_fight(interaction, turn_moves.grant, character)

    @app_commands.command(name="next")
    async def next_(self, interaction: Interaction, character: Fighter | None = None) -> None:
        """End your go or accept an attack. As GM, begin or skip on.

        Args:
            character: Whose go ends, if not the current one
        """
        await self.in_fight(interaction, kinds.next_step, character)

    @app_commands.command()
    async def show(self, interaction: Interaction) -> None:
        """See the order, and how everyone stands."""
        await self.responder.show(interaction, lambda game: live.copy_of(game, order.with_a_card_here(game)))

    @app_commands.command()
    async def leave(self, interaction: Interaction, character: Party | None = None) -> None:
        """Leave the fight.

        Args:
            character: Who leaves, if not you; commas between several
        """
        await self.in_fight(interaction, fight_moves.leave, character)

    @app_commands.command()
    async def end(self, interaction: Interaction) -> None:
        """As GM, end the fight."""
        await self.in_fight(interaction, fight_moves.end)
