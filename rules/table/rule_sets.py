"""The five sets of rules. A table shows only those that it plays, though every command works."""

import re
from enum import StrEnum

from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import fold, pick


class RuleSet(StrEnum):
    STUNTS = "Stunts"
    TASKS = "Dramatic actions"
    BIDDING = "Bidding and ranks"
    FIGHTS = "Fights and 5dF checks"
    PROWESS = "Prowess"


_ALSO_CALLED = {
    "tasks": RuleSet.TASKS,
    "bids": RuleSet.BIDDING,
    "ranks": RuleSet.BIDDING,
    "drama mechanics": RuleSet.BIDDING,
    "combat": RuleSet.FIGHTS,
    "checks": RuleSet.FIGHTS,
    "5df": RuleSet.FIGHTS,
    "5df checks": RuleSet.FIGHTS,
    "another exalted": RuleSet.FIGHTS,
}


def read_rule_sets(text: str) -> tuple[RuleSet, ...]:
    limits.at_most(len(text), limits.EXPRESSION, "characters in a list of rules")
    if fold(text) in ("all", "everything"):
        return tuple(RuleSet)
    chosen = set()
    for name in filter(str.strip, re.split(r"[,;\n]| and ", text.lower())):
        chosen.add(
            _ALSO_CALLED.get(fold(name)) or pick(name, {each: each for each in RuleSet}, "set of rules")
        )
    if not chosen:
        raise Refusal("Name at least one set of rules, such as Stunts, Fights; or all.")
    return tuple(each for each in RuleSet if each in chosen)
