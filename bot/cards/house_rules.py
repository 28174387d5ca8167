"""The text of the rules, with each number filled in from the module that names it."""

from pathlib import Path

from rules.characters import character, hardship, health, motes
from rules.checks import check, compel, modifiers
from rules.combat import combatant, defence
from rules.core.durations import say_duration
from rules.core.text import listing
from rules.prowess import movement, ordeal
from rules.ranks import ladder, rainbow
from rules.table.table import Settings
from rules.tasks import scales, task

_MODULES = (
    character,
    hardship,
    motes,
    check,
    modifiers,
    defence,
    combatant,
    compel,
    movement,
    ordeal,
    ladder,
    rainbow,
    task,
)


def rules_text() -> str:
    """rules.md, with each placeholder such as `{combatant.GUARD_BONUS}` replaced by that constant."""
    template = Path(__file__).with_name("rules.md").read_text(encoding="utf-8")
    modules_by_name = {module.__name__.split(".")[-1]: module for module in _MODULES}
    return template.format(
        **modules_by_name,
        settings=Settings(),
        thresholds={harm: ", ".join(map(str, least)) for harm, least in health.THRESHOLDS.items()},
        mortal_healing=listing(say_duration(times.mortal) for times in health.HEALING.values()),
        exalt_healing=listing(say_duration(times.exalt) for times in health.HEALING.values()),
        anima=listing(f"{shows} at {least}" for least, shows in motes.ANIMA.items()),
        task_needs=listing((str(scales.successes_needed(rank)) for rank in scales.RANKS), "or"),
        shift_prices=listing((str(price) for price in ladder.prices_going_up()), "or"),
    )
