"""A coordinated attack. Until the first strikes, anyone may drop out; from then on, the rest are committed."""

from rules.fights.fight import Combatant, Condition, Fight


def can_take_part(attacker: Combatant) -> bool:
    return attacker.has_an_action and Condition.HELPLESS not in attacker.conditions


def onslaught_from(target: Combatant, attackers: int) -> int:
    """Returns the onslaught that the last of these attackers would meet."""
    return target.onslaught + attackers - 1


def strike(fight: Fight, attacker: str, target: str) -> tuple[Fight, int]:
    """Notes a blow. Also returns the least onslaught that it meets, which is 0 unless it is coordinated."""
    victim = fight.get(target)
    if attacker not in victim.coordinated:
        return fight, 0
    onslaught = victim.coordinated_onslaught or onslaught_from(victim, len(victim.coordinated))
    victim = victim.but(coordinated_onslaught=onslaught)
    return fight.update(_without(victim, {attacker})), onslaught


def is_committed(fight: Fight, attacker: str) -> bool:
    return any(attacker in each.coordinated and each.coordinated_onslaught for each in fight.combatants)


def drop_out(fight: Fight, attacker: str) -> Fight:
    for target in fight.combatants:
        if attacker in target.coordinated:
            fight = fight.update(_without(target, {attacker}))
    return fight


def without_those_who_cannot(fight: Fight) -> Fight:
    """Drops the attackers who have left, fallen or used their action, and all of those on a fallen target."""
    able = {each.character for each in fight.combatants if can_take_part(each)}
    for target in fight.combatants:
        unable = set(target.coordinated)
        if not target.out:
            unable -= able
        if unable:
            fight = fight.update(_without(target, unable))
    return fight


def _without(target: Combatant, attackers: set[str]) -> Combatant:
    left = tuple(each for each in target.coordinated if each not in attackers)
    if len(left) < 2 and not target.coordinated_onslaught:
        left = ()  # one alone is an ordinary attack
    return target.but(coordinated=left)
