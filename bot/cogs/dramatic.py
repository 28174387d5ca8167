"""/dramatic"""

from functools import partial
from typing import Annotated

from discord import Interaction

from bot.cards.kit import live
from bot.cards.kit.card import does
from bot.cards.tasks import plans, tasks
from bot.cogs.base import Group, command, servers_only
from bot.cogs.options import (
    CHARMS_OR_MOTES,
    Abilities,
    Ability,
    AnySheet,
    AnyTask,
    Attribute,
    MyCharacter,
    MyTask,
    ScaleName,
    TaskCharms,
    TaskName,
    WhichTask,
)
from rules.table.game import Game
from rules.tasks import assist_moves, gm_task_moves, interval_moves, planner, task_moves
from rules.tasks.choosing import own_task
from rules.tasks.task import FORTITUDE_COST, HURRY_COST, Task


@servers_only
class DramaticCommands(Group, name="dramatic", description="Long tasks, worked one Interval at a time."):
    @command
    async def start(
        self,
        interaction: Interaction,
        goal: Annotated[str, "What you are trying to achieve"],
        rank: Annotated[int | None, "How hard, 1 to 5; leave it out to ask the GM"] = None,
        abilities: Annotated[Abilities | None, "The Abilities that fit it; or tick them on its card"] = None,
        scale: Annotated[ScaleName | None, "Its scale of time; Standard if left out"] = None,
        character: Annotated[MyCharacter | None, "Who leads it, if not your current character"] = None,
        deadline: Annotated[str | None, "How long it may take in all, such as 3 days"] = None,
    ) -> None:
        """Start a long task (a Dramatic action)."""
        move = does(task_moves.start, goal, rank, scale, character, deadline, abilities)
        await self.responder.run(interaction, move)

    @command
    async def interval(
        self,
        interaction: Interaction,
        attribute: Annotated[Attribute, "The Attribute to use"],
        ability: Annotated[Ability, "The Ability to use; a low one slows the task"],
        bonus: Annotated[int, "Bonus dice, as from a specialty or tools"] = 0,
        fortitude: Annotated[bool, f"Spend {FORTITUDE_COST} Willpower to use the same pair again"] = False,
        hurry: Annotated[bool, f"Spend {HURRY_COST} Willpower to roll; roll well to save time"] = False,
        task: MyTask = None,
        successes: Annotated[int, "Bonus successes"] = 0,
        charms: Annotated[TaskCharms | None, CHARMS_OR_MOTES] = None,
        charm: Annotated[int, "Dice from a Charm that isn't written down"] = 0,
        stunt: Annotated[int | None, "A stunt's level, 1 to 3"] = None,
        description: Annotated[str | None, "Describe a stunt, for the GM to rate"] = None,
    ) -> None:
        """Work one step (an Interval) of your task."""
        additions = interval_moves.Additions(
            bonus, successes, charm, fortitude, hurry, charms, stunt, description
        )
        move = does(interval_moves.interval, task, attribute, ability, additions)
        await self.responder.run(interaction, move)

    @command
    async def plan(
        self,
        interaction: Interaction,
        rank: Annotated[int | None, "How hard a new task would be, 1 to 5"] = None,
        traits: Annotated[str | None, "The only Attributes and Abilities to use"] = None,
        willpower: Annotated[int | None, "The most Willpower that you would spend"] = None,
        scale: Annotated[ScaleName | None, "A new task's scale of time"] = None,
        task: Annotated[TaskName | None, "Which open task, if there are several"] = None,
        character: AnySheet = None,
        deadline: Annotated[str | None, "A time to finish in, such as 3 days"] = None,
    ) -> None:
        """Find the fastest way through a task."""
        ask = does(planner.ask, rank, traits, willpower, scale, task, character, deadline)
        await self.responder.show_slow(interaction, lambda game: partial(plans.plan_card, ask(game), rank))

    @command
    async def assist(
        self,
        interaction: Interaction,
        task: WhichTask = None,
        character: Annotated[MyCharacter | None, "Who helps, if not your current character"] = None,
    ) -> None:
        """Help with somebody's task."""
        await self.responder.run(interaction, does(assist_moves.assist_by_name, task, character))

    @command
    async def show(self, interaction: Interaction, task: AnyTask = None) -> None:
        """See how a task stands."""
        await self.responder.show(
            interaction, lambda game: live.copy_of(game, own_task(game, task, or_finished=True))
        )

    @command
    async def list_(self, interaction: Interaction) -> None:
        """List the open tasks."""
        await self.responder.show(interaction, tasks.tasks_view)

    @command
    async def quit(self, interaction: Interaction, task: MyTask = None) -> None:
        """Give up a task."""
        await self.responder.run(interaction, does(task_moves.quit_by_name, task))

    @command
    async def interrupt(
        self,
        interaction: Interaction,
        task: AnyTask = None,
        attribute: Annotated[Attribute | None, "An Attribute, to roll a new step and not the last"] = None,
        ability: Annotated[Ability | None, "The Ability to go with it"] = None,
        charms: Annotated[TaskCharms | None, CHARMS_OR_MOTES] = None,
        charm: Annotated[int, "Dice from a Charm that isn't written down"] = 0,
        end: Annotated[bool, "End the task, instead of suspending it"] = False,
    ) -> None:
        """As GM, interrupt a task, and suspend or end it."""

        def move(game: Game) -> Task:
            found = gm_task_moves.to_interrupt(game, task, new_pair=bool(attribute))
            return gm_task_moves.interrupt(game, found, attribute, ability, charm, end, charms)

        await self.responder.run(interaction, move)

    @command
    async def resume(self, interaction: Interaction, task: WhichTask = None) -> None:
        """As GM, restart a suspended task with everything kept."""
        await self.responder.run(interaction, does(gm_task_moves.resume_by_name, task))

    @command
    async def challenge(
        self,
        interaction: Interaction,
        threat: Annotated[str | None, "The danger; leave it out to end the danger"] = None,
        task: WhichTask = None,
    ) -> None:
        """As GM, put a task in danger, so every step is rolled."""
        await self.responder.run(interaction, does(gm_task_moves.challenge_by_name, task, threat))
