"""/dramatic"""

from discord import Interaction, app_commands

from bot.cards.kit import live
from bot.cards.kit.card import does
from bot.cards.tasks import plans, tasks
from bot.cogs.base import Group, servers_only
from bot.cogs.options import (
    Abilities,
    Ability,
    AnyCharacter,
    AnyTask,
    Attribute,
    MyCharacter,
    ScaleName,
    TaskCharms,
    TaskName,
)
from rules.table.game import Game
from rules.tasks import assist_moves, gm_task_moves, interval_moves, task_moves
from rules.tasks.choosing import own_task
from rules.tasks.task import FORTITUDE_COST, HURRY_COST, Task


@servers_only
class DramaticCommands(Group, name="dramatic", description="Long tasks, worked one Interval at a time."):
    @app_commands.command()
    async def start(
        self,
        interaction: Interaction,
        goal: str,
        rank: int | None = None,
        abilities: Abilities | None = None,
        scale: ScaleName | None = None,
        character: MyCharacter | None = None,
        deadline: str | None = None,
    ) -> None:
        """Begin a Dramatic action.

        Args:
            goal: What you are trying to achieve
            rank: 1 to 5, needing 5, 15, 25, 35 or 45 successes. Leave it out to ask the GM
            abilities: The Abilities that fit it; or tick them on its card
            scale: Standard if left out, or Narrative or Infrastructure
            character: Who leads it, if not your current character
            deadline: How long it may take in all, such as 3 days
        """
        move = does(task_moves.start, goal, rank, scale, character, deadline, abilities)
        await self.responder.run(interaction, move)

    @app_commands.command()
    @app_commands.describe(
        fortitude=f"Spend {FORTITUDE_COST} Willpower to reuse an exhausted pair",
        hurry=f"Spend {HURRY_COST} Willpower to roll; beat the Static Value and the Interval takes no time",
    )
    async def interval(
        self,
        interaction: Interaction,
        attribute: Attribute,
        ability: Ability,
        bonus: int = 0,
        fortitude: bool = False,
        hurry: bool = False,
        task: TaskName | None = None,
        successes: int = 0,
        charms: TaskCharms | None = None,
        charm: int = 0,
        stunt: int | None = None,
        description: str | None = None,
    ) -> None:
        """Work one Interval with an Attribute + Ability pair.

        Args:
            attribute: The pair's Attribute
            ability: The pair's Ability. The lowest one used sets the length of every Interval
            bonus: Bonus dice, as from a specialty or tools
            task: Which task, if you have several
            successes: Bonus successes
            charms: Charms and spending, such as tiger+4m
            charm: Dice from a Charm that isn't written down, for a roll
            stunt: A stunt's level, 1 to 3
            description: A stunt, which the GM rates unless you give its level
        """
        additions = interval_moves.Additions(
            bonus, successes, charm, fortitude, hurry, charms, stunt, description
        )
        move = does(interval_moves.interval, task, attribute, ability, additions)
        await self.responder.run(interaction, move)

    @app_commands.command()
    async def plan(
        self,
        interaction: Interaction,
        rank: int | None = None,
        traits: str | None = None,
        willpower: int | None = None,
        scale: ScaleName | None = None,
        task: TaskName | None = None,
        character: AnyCharacter | None = None,
        deadline: str | None = None,
    ) -> None:
        """Find the fastest way through a task without luck, and what more Willpower would save.

        Args:
            rank: The Rank of a task not yet begun. Leave it out to plan the rest of an open one
            traits: The Attributes and Abilities to use; if left out, the task's own, or the whole sheet
            willpower: The most that you would spend; all that you have if left out
            scale: The scale of a task not yet begun
            task: Which open task, if there are several
            character: Whose sheet, if not your current character's
            deadline: A time to finish in, such as 3 days, in place of the task's own
        """
        await self.responder.show_slow(
            interaction,
            lambda game: plans.ask_plan(game, rank, traits, willpower, scale, task, character, deadline),
        )

    @app_commands.command()
    async def assist(
        self, interaction: Interaction, task: TaskName | None = None, character: MyCharacter | None = None
    ) -> None:
        """Help with somebody's task, adding to each Interval.

        Args:
            task: Which task, if there are several
            character: Who helps, if not your current character
        """
        await self.responder.run(interaction, does(assist_moves.assist_by_name, task, character))

    @app_commands.command()
    async def show(self, interaction: Interaction, task: AnyTask | None = None) -> None:
        """See how a task stands.

        Args:
            task: Which task, if there are several
        """
        await self.responder.show(
            interaction, lambda game: live.copy_of(game, own_task(game, task, or_finished=True))
        )

    @app_commands.command(name="list")
    async def list_(self, interaction: Interaction) -> None:
        """List the open tasks."""
        await self.responder.show(interaction, tasks.tasks_view)

    @app_commands.command()
    async def quit(self, interaction: Interaction, task: TaskName | None = None) -> None:
        """Give up a task.

        Args:
            task: Which task, if you have several
        """
        await self.responder.run(interaction, does(task_moves.quit_by_name, task))

    @app_commands.command()
    async def interrupt(
        self,
        interaction: Interaction,
        task: AnyTask | None = None,
        attribute: Attribute | None = None,
        ability: Ability | None = None,
        charms: TaskCharms | None = None,
        charm: int = 0,
        end: bool = False,
    ) -> None:
        """As GM, cut an Interval short: it is rolled, and the task is suspended or ended.

        Args:
            task: Which task, if there are several
            attribute: The Attribute of a new Interval. With no pair, the last one banked is rolled
            ability: The Ability of a new Interval
            charms: Charms and spending, such as tiger+4m
            charm: Dice from a Charm that isn't written down, for the roll
            end: End the task, instead of suspending it
        """

        def move(game: Game) -> Task:
            found = gm_task_moves.to_interrupt(game, task, new_pair=bool(attribute))
            return gm_task_moves.interrupt(game, found, attribute, ability, charm, end, charms)

        await self.responder.run(interaction, move)

    @app_commands.command()
    async def resume(self, interaction: Interaction, task: TaskName | None = None) -> None:
        """As GM, restart a suspended task with everything kept.

        Args:
            task: Which task, if there are several
        """

        def move(game: Game) -> Task:
            return gm_task_moves.resume(game, gm_task_moves.to_resume(game, task))

        await self.responder.run(interaction, move)

    @app_commands.command()
    async def challenge(
        self, interaction: Interaction, threat: str | None = None, task: TaskName | None = None
    ) -> None:
        """As GM, make a task a Dramatic Challenge, in which every Interval is rolled.

        Args:
            threat: What endangers it. Leave this out to lift the Challenge
            task: Which task, if there are several
        """

        def move(game: Game) -> Task:
            found = gm_task_moves.to_challenge(game, task, lifting=not threat)
            return gm_task_moves.challenge(game, found, threat)

        await self.responder.run(interaction, move)
