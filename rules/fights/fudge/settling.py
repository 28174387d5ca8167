"""Applying an attack once neither side will add to it, and taking that back if one then does."""

from rules.characters.character import Character
from rules.characters.effects import Figure
from rules.characters.health import why_rolled_up
from rules.characters.lasting import Until
from rules.charms import ending
from rules.checks import modifiers
from rules.checks.check import Check
from rules.fights import order
from rules.fights.attacking import allow_a_counterattack
from rules.fights.fight import Fight, Phase
from rules.fights.fudge.attack import Attack, Snapshot
from rules.fights.fudge.exchange import Exchange, Fighter, awaited, exchanges, fighter_in
from rules.rolls.open_roll import Reward
from rules.table.game import Game


def work_out(game: Game, attack: Attack) -> Attack:
    """Works the attack out afresh, and settles it unless somebody may yet answer."""
    fight = game.get(Fight, attack.fight)
    if attack.snapshots and any(game.get(Character, id).deleted for id in attack.fighters):
        return _settle_as_it_stands(game, fight, attack)
    blows = attack.blows  # once they have fallen, they aren't undone by anybody's leaving
    if not attack.snapshots:
        blows = tuple(
            each for each in blows if fight.open and fight.find(each.attacker) and fight.find(each.defender)
        )
    if not blows:
        game.tell("The attack comes to nothing.")
        order.resume(game, fight)
        return game.put(attack.but(done=True, called_off=True, snapshots=()))
    leader = game.get(Character, blows[0].attacker)  # the first may have left
    attack = attack.but(blows=blows, character=leader.id, seat=leader.owner)
    worked_out = exchanges(game, attack)
    for number, exchange in enumerate(worked_out):
        blow = exchange.blow
        old = attack.blows[number]
        if blow.hits != old.hits or blow.gravity > old.gravity:  # that is news to the loser
            blow = blow.but(stood=False)
        waits_on = awaited(game, attack, Exchange(blow, exchange.attacker, exchange.defender))
        attack = attack.with_blow(number, blow.but(awaited=waits_on))
    if attack.waits_on and fight.open:
        return game.put(attack)
    return _settle(game, fight, attack, worked_out)


def _settle_as_it_stands(game: Game, fight: Fight, attack: Attack) -> Attack:
    """Deals a reopened attack's wounds again, without working it out afresh, since a sheet in it has gone."""
    for blow in attack.blows:
        defender = game.get(Character, blow.defender)
        if blow.hits and not defender.deleted:
            game.put(defender.but(health=defender.health.take(blow.landed, blow.wound_name)))
    order.resume(game, fight)
    blows = tuple(blow.but(awaited=None) for blow in attack.blows)
    return game.put(attack.but(done=True, blows=blows, snapshots=()))


def _settle(game: Game, fight: Fight, attack: Attack, worked_out: list[Exchange]) -> Attack:
    """Deals the wounds, lets the fight go on, and rewards the winners' stunts."""
    if not attack.snapshots:
        fight = fight.but(actions_taken=fight.actions_taken + 1)
        attack = attack.but(turn=fight.turn, actions_taken=fight.actions_taken)
    before = {id: fighter_in(game, attack, id) for id in attack.fighters}
    after = dict(before)
    for exchange in worked_out:
        _tell(game, exchange, again=bool(attack.snapshots))
        after[exchange.blow.defender] = exchange.defender_after
    for fighter in after.values():
        game.put(game.get(Character, fighter.sheet.id).but(health=fighter.sheet.health))
        if fight.turn > attack.turn:
            _charge_the_turn(game, attack, fighter.sheet)
        fight = _with_fighter(fight, attack, fighter)
    for number, blow in enumerate(attack.blows):
        if blow.counters and not blow.countered:
            fight = allow_a_counterattack(game, fight, game.get(Character, blow.defender))
            attack = attack.with_blow(number, blow.but(countered=True))
    order.resume(game, fight)
    snapshots = tuple(_snapshot(before[id], after[id]) for id in attack.fighters)
    if fight.lone:  # which is over now, so nothing more can be added
        snapshots = ()
    blows = tuple(blow.but(awaited=None) for blow in attack.blows)
    return game.put(attack.but(done=True, blows=blows, snapshots=snapshots, rewards=_rewards(game, attack)))


def _charge_the_turn(game: Game, attack: Attack, sheet: Character) -> None:
    """Runs down a Charm that was added late, since it was on for the attack's turn, which has ended."""
    snapshot = attack.snapshot_of(sheet.id)
    assert snapshot
    for lasting in sheet.lasting:
        if lasting.lasts.until is Until.TURNS and lasting not in snapshot.lasting:
            ending.run_down(game, sheet.id, lasting, by=1)


def _tell(game: Game, exchange: Exchange, again: bool) -> None:
    blow = exchange.blow
    if blow.wasted:
        return
    against = "a perfect defence" if blow.perfect else blow.defence_total
    verb = "is now" if again else "is"
    result = f"{blow.summary}."
    if blow.hits:
        result = f"a {result} {why_rolled_up(blow.reached, blow.landed)}"
    if blow.hits and blow.has(Figure.KNOCKDOWN):
        result += " They are knocked down."
    news = f"{verb} {blow.attack_total} against {against}, {result}"
    game.tell(exchange.attacker.sheet, "'s attack on", exchange.defender.sheet, news.strip())


def _with_fighter(fight: Fight, attack: Attack, fighter: Fighter) -> Fight:
    combatant = fight.find(fighter.sheet.id)
    if combatant is None:
        return fight
    if fight.turn == attack.turn:
        fight = fight.update(combatant.but(onslaught=fighter.stance.onslaught))
    if any(blow.defender == combatant.character and blow.has(Figure.KNOCKDOWN) for blow in attack.blows):
        fight = fight.change(combatant.character, conditions=fighter.stance.conditions)
    snapshot = attack.snapshot_of(combatant.character)
    if snapshot and snapshot.health_after.taken_out and not fighter.sheet.taken_out:
        return _with_go_given_back(fight, attack, snapshot)
    return fight


def _with_go_given_back(fight: Fight, attack: Attack, snapshot: Snapshot) -> Fight:
    """Gives back the go of somebody who isn't Taken Out after all, and may have been passed over."""
    then = snapshot.combatant
    now = fight.get(then.character)
    if fight.turn == attack.turn:
        fight = fight.update(now.but(coordinated=then.coordinated))
    elif then.may_yet_act:
        fight = fight.update(now.but(extra_actions=then.extra_actions + 1))
    up = fight.find(fight.up)
    if up and up.may_yet_act and now.phase is Phase.READY:
        return fight.but(up=None)  # so that whoever is first is called
    return fight


def _snapshot(before: Fighter, after: Fighter) -> Snapshot:
    lasting = tuple(each for each in before.sheet.lasting if not each.innate)
    return Snapshot(before.stance, before.sheet.health, lasting, after.sheet.health)


def _rewards(game: Game, attack: Attack) -> tuple[Reward, ...]:
    """Returns a reward for each winner's best stunt. Any paid before the attack was reopened stays paid."""
    best: dict[str, Check] = {}
    winning = [blow.winning for blow in attack.blows if blow.winning]
    for check in sorted(winning, key=lambda each: each.stunt.level):
        best[check.character] = check
    rewards = tuple(each for each in attack.rewards if not each.pending or each.character in best)
    for check in best.values():
        if all(reward.character != check.character for reward in rewards):
            rewards += modifiers.rewards(game, check)
    return rewards


def reopen(game: Game, attack: Attack) -> Attack:
    """Takes an attack's wounds back, and stops the fight until it is settled again."""
    for snapshot in attack.snapshots:
        character = game.get(Character, snapshot.combatant.character)
        game.put(character.but(health=snapshot.health))
    game.put(game.get(Fight, attack.fight).but(attack=attack.id))
    return attack.but(done=False)


def close_for_good(game: Game, fight: Fight) -> None:
    """Ends the revising of an attack once the fight has moved on, or anything else has touched its wounds."""
    for attack in game.all(Attack):
        if attack.fight == fight.id and attack.revisable and not _is_the_latest(game, fight, attack):
            game.put(attack.but(snapshots=()))


def _is_the_latest(game: Game, fight: Fight, attack: Attack) -> bool:
    if fight.ended or fight.attack or fight.actions_taken != attack.actions_taken:
        return False
    for snapshot in attack.snapshots:
        id = snapshot.combatant.character
        if not fight.find(id) or game.get(Character, id).health != snapshot.health_after:
            return False
    return True
