"""A check is an open roll like any other."""

from rules.checks.check_moves import OpenCheck
from rules.rolls.lifecycle import OpenRollLifecycle

LIFECYCLES = (OpenRollLifecycle(OpenCheck),)
