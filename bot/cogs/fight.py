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
            characters: Who is in it from the start, with commas between; Guard means every Guard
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
            character: Who joins, if not your current character; several with commas between
            charms: Charms and spending, such as tiger+4m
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
        """Attack somebody, in a fight or as one exchange.

        Args:
            target: Whom to attack; several, with commas between
            charms: Charms and spending, such as tiger+4m
            weapon: Which weapon, or Unarmed; the first on your sheet if left out
            specialty: Specialties that apply, with commas between
            near: You are already close to them, so their Mobility doesn't count
            character: Who attacks, if not whoever is up; Guard means every Guard
            description: A stunt, which the GM rates unless you give its level
            coordinated: A group attacks all together, so each meets the last one's onslaught
            difficulty: Comes off the attack, as for cover or firing blind
            actions: With d10s: how many actions you take at once
            keep: With d10s: how many of those aren't attacks. In 1e they are kept as defences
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
        """Answer the open attack on you: change your defence, decline it, or add to it.

        Args:
            defence: dodge, parry, a weapon to parry with, or decline
            charms: Charms and spending, such as tiger+4m
            description: A stunt, which the GM rates unless you give its level
        """
        declared = Declared(stunt, motes, virtue, bonus, label, cost, charms, description)
        await self.in_fight(interaction, kinds.defend, defence, declared)

    @app_commands.command()
    async def guard(self, interaction: Interaction, character: Fighter | None = None) -> None:
        """Use your action to defend yourself. In 1e, it is a full dodge.

        Args:
            character: Who guards, if not your own character
        """
        await self.in_fight(interaction, kinds.guard, character)

    @app_commands.command()
    async def dash(
        self, interaction: Interaction, target: Fighter, away: bool = False, character: Fighter | None = None
    ) -> None:
        """Use your action to close the gap to somebody, or to open it.

        Args:
            target: Whom to dash to
            away: Dash away from them instead
            character: Who dashes, if not whoever is up
        """
        await self.in_fight(interaction, kinds.dash, target, away, character)

    @app_commands.command()
    async def delay(self, interaction: Interaction, character: Fighter | None = None) -> None:
        """Wait, and act later this turn. Where you act becomes your place in the order.

        Args:
            character: Who delays, if not whoever is up
        """
        await self.in_fight(interaction, turn_moves.delay, character)

    @app_commands.command()
    async def hold(self, interaction: Interaction, character: Fighter | None = None) -> None:
        """Give up this turn's action to go first from the next.

        Args:
            character: Who holds, if not whoever is up
        """
        await self.in_fight(interaction, turn_moves.hold, character)

    @app_commands.command()
    async def coordinate(self, interaction: Interaction, target: Fighter, attackers: Party) -> None:
        """Declare a coordinated attack: each attacker gets the last one's onslaught.

        Args:
            target: Whom they attack
            attackers: Two or more who have yet to act, with commas between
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
        """Switch a condition on or off, such as knocked down or flying.

        Args:
            condition: knocked down, flying, staying put, pinned, undefended, helpless, or wary for an NPC
            character: Whose, if not your own character's
            on: True to set it, False to clear it; it is switched if left out
            cover: For the GM: a bonus to defence, or 0 for none
            initiative: For the GM: a new place in the order; in 2e, the tick of their next go
        """
        await self.in_fight(
            interaction, condition_moves.set_conditions, character, condition, on, cover, initiative
        )

    @app_commands.command()
    async def aspect(
        self, interaction: Interaction, text: str, on: Bearer | None = None, effect: str | None = None
    ) -> None:
        """Place an Aspect for the rest of the scene, at the GM's word. It needs no fight.

        Args:
            text: The Aspect, such as Slick with oil
            on: Whom it is on, with commas between; the scene if left out
            effect: Such as -2 Mobility; anything that a Charm can do
        """
        await self.responder.run(interaction, does(aspect_moves.place, text, on, effect))

    @app_commands.command()
    async def terrain(self, interaction: Interaction, cap: int | None = None) -> None:
        """As GM, cap the penalty for attacking somebody faster.

        Args:
            cap: The most that avoidance can cost; leave it out for open ground
        """
        await self.in_fight(interaction, stance_moves.set_terrain, cap)

    @app_commands.command()
    async def grant(self, interaction: Interaction, character: Fighter) -> None:
        """As GM, allow one more action, for a stunt, a Charm or a merit.

        Args:
            character: Who gets it
        """
        await self.in_fight(interaction, turn_moves.grant, character)

    @app_commands.command(name="next")
    async def next_(self, interaction: Interaction, character: Fighter | None = None) -> None:
        """Move on: end your go, or let the open attack stand. As GM, begin or skip ahead.

        Args:
            character: Whose go ends, if not whoever is up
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
            character: Who leaves, if not your own character; several with commas between
        """
        await self.in_fight(interaction, fight_moves.leave, character)

    @app_commands.command()
    async def end(self, interaction: Interaction) -> None:
        """As GM, end the fight."""
        await self.in_fight(interaction, fight_moves.end)
