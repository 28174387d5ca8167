"""The five sets of rules. A table shows only those that it plays, though every command works."""

import re
from enum import StrEnum

from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import fold, pick, which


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
        chosen.add(_read_one(name))
    if not chosen:
        raise Refusal("Name at least one set of rules, such as Stunts, Fights; or all.")
    return tuple(each for each in RuleSet if each in chosen)


def _read_one(name: str) -> RuleSet:
    """Finds a set of rules by any of its names, or by the start of one, if that can mean only one set."""
    sought = fold(name)
    names = {fold(each): each for each in RuleSet} | _ALSO_CALLED
    if sought in names:
        return names[sought]
    meant = {rule_set for known, rule_set in names.items() if known.startswith(sought)}
    if len(meant) == 1:
        return meant.pop()
    if meant:
        raise which(name, [_with_its_source(each) for each in RuleSet if each in meant])
    return pick(name, {each: each for each in RuleSet}, "set of rules")


def _with_its_source(rule_set: RuleSet) -> str:
    if rule_set is RuleSet.BIDDING:
        return f"{rule_set} (the Drama mechanics)"
    return rule_set
