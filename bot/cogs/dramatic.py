"""/dramatic"""

from functools import partial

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
from rules.tasks import assist_moves, gm_task_moves, interval_moves, planner, task_moves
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
        """Start a long task (a Dramatic action).

        Args:
            goal: What you are trying to achieve
            rank: How hard, 1 to 5; leave it out to ask the GM
            abilities: The Abilities that fit it; or tick them on its card
            scale: Its scale of time; Standard if left out
            character: Who leads it, if not your current character
            deadline: How long it may take in all, such as 3 days
        """
        move = does(task_moves.start, goal, rank, scale, character, deadline, abilities)
        await self.responder.run(interaction, move)

    @app_commands.command()
    @app_commands.describe(
        fortitude=f"Spend {FORTITUDE_COST} Willpower to use the same pair again",
        hurry=f"Spend {HURRY_COST} Willpower to roll; roll well to save time",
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
        """Work one step (an Interval) of your task.

        Args:
            attribute: The Attribute to use
            ability: The Ability to use; a low one slows the task
            bonus: Bonus dice, as from a specialty or tools
            task: Which task, if you have several
            successes: Bonus successes
            charms: Charms or motes, such as Tiger Step + 4 motes
            charm: Dice from a Charm that isn't written down
            stunt: A stunt's level, 1 to 3
            description: Describe a stunt, for the GM to rate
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
        """Find the fastest way through a task.

        Args:
            rank: How hard a new task would be, 1 to 5
            traits: The only Attributes and Abilities to use
            willpower: The most Willpower that you would spend
            scale: A new task's scale of time
            task: Which open task, if there are several
            character: Whose sheet, if not your current character's
            deadline: A time to finish in, such as 3 days
        """
        ask = does(planner.ask, rank, traits, willpower, scale, task, character, deadline)
        await self.responder.show_slow(interaction, lambda game: partial(plans.plan_card, ask(game), rank))

    @app_commands.command()
    async def assist(
        self, interaction: Interaction, task: TaskName | None = None, character: MyCharacter | None = None
    ) -> None:
        """Help with somebody's task.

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
        """As GM, interrupt a task, and suspend or end it.

        Args:
            task: Which task, if there are several
            attribute: An Attribute, to roll a new step and not the last
            ability: The Ability to go with it
            charms: Charms or motes, such as Tiger Step + 4 motes
            charm: Dice from a Charm that isn't written down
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
        await self.responder.run(interaction, does(gm_task_moves.resume_by_name, task))

    @app_commands.command()
    async def challenge(
        self, interaction: Interaction, threat: str | None = None, task: TaskName | None = None
    ) -> None:
        """As GM, put a task in danger, so every step is rolled.

        Args:
            threat: The danger; leave it out to end the danger
            task: Which task, if there are several
        """
        await self.responder.run(interaction, does(gm_task_moves.challenge_by_name, task, threat))
