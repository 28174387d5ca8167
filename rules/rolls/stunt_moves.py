"""Trying a stunt, rating it, and taking or rolling it."""

from rules.characters.character import Character
from rules.characters.reserves import Reserve
from rules.charms.using import buy
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import count
from rules.dice.pools import Pool
from rules.dice.requests import read_request
from rules.rolls.attempt import against, pool_for
from rules.rolls.open_roll import close_last_roll, let_lapse, require_player, stunt_rewards
from rules.rolls.roll_moves import verdict
from rules.rolls.stunt import LOWEST_LEVEL, Stunt, with_stunt_dice
from rules.table.game import Game
from rules.table.journal import Part, PostLink, Story
from rules.table.paying import after_paying
from rules.table.pool_words import names_for
from rules.table.seat import Seat


def start(
    game: Game,
    text: str,
    level: int | None = None,
    difficulty: int | None = None,
    description: str | None = None,
    who: str | None = None,
    post: PostLink | None = None,
) -> Stunt:
    """Starts a stunt. With no level, it waits for the GM to rate it."""
    me = game.me
    table = game.table
    if table.solo and level is None:
        raise Refusal("You have no GM here to rate it. Give a level, or sit at a table with /table join.")
    character = game.character_if_any(who)
    request = read_request(text, names_for(game, character)).with_options(difficulty, description)
    priced = pool_for(game, character, request.expression)
    pool = priced.pool
    if character:
        after_paying(character, priced.cost)  # only to refuse early; it is paid when taken or rolled
    _require_playable(pool, level)
    stunt = Stunt(
        id=game.new_id(),
        place=game.place,
        seat=character.owner if character else me.id,
        character=character.id if character else None,
        pool=pool,
        purchases=priced.purchases,
        difficulty=against(request.difficulty, pool, character),
        description=game.words_if_any(request.note, "a description"),
        post=post,
        level=level or 0,
        rated_by_gm=me.gm,
        round_to_nearest=table.settings.round_to_nearest,
    )
    _make_room_for(game, stunt)
    _announce(game, character or me, stunt)
    return game.put(stunt)


def _require_playable(pool: Pool, level: int | None) -> None:
    """Refuses at the start a stunt that couldn't be taken or rolled later."""
    if pool.explodes:
        raise Refusal("A stunt's dice can't explode, since its choice comes with exact odds.")
    if level is None:
        level = LOWEST_LEVEL
    with_stunt_dice(pool, level)


def _make_room_for(game: Game, stunt: Stunt) -> None:
    """Closes the roller's oldest stunts, since only so many stay open."""
    others_kept = limits.OPEN_STUNTS - 1
    for old in game.all(Stunt, stunt.key)[:-others_kept]:
        let_lapse(game, old)


def _announce(game: Game, roller: Character | Seat, stunt: Stunt) -> None:
    told: list[Part] = ["tries"]
    if stunt.level:
        told.append(f"a level {stunt.level} stunt.")
    else:
        told.append("a stunt.")
    if stunt.description:
        told.append(stunt.description)
    game.tell(roller, *told, link=stunt.post)


def rate(game: Game, stunt: Stunt, level: int) -> Stunt:
    game.require_gm()
    with_stunt_dice(stunt.pool, level)  # refuses a level that makes too many dice
    game.tell(game.me, f"rates the stunt level {level}.")
    return game.put(stunt.but(level=level, rated_by_gm=True))


def drop(game: Game, stunt: Stunt) -> Stunt:
    require_player(game, stunt)
    game.tell(game.me, "drops the stunt.")
    return game.put(stunt.but(done=True))


def take(game: Game, stunt: Stunt) -> Stunt:
    require_player(game, stunt)
    successes, _ = stunt.offer
    return _settle(game, stunt.but(taken=successes), f"takes {count(successes, 'success', 'successes')}")


def roll(game: Game, stunt: Stunt) -> Stunt:
    require_player(game, stunt)
    _, gamble = stunt.offer
    rolled = gamble.roll(game.dice)
    return _settle(game, stunt.but(rolled=rolled), f"rolls {verdict(rolled, stunt.difficulty)}")


def _settle(game: Game, stunt: Stunt, result: str) -> Stunt:
    """Finishes a stunt that was taken or rolled: pays for it, tells the result, and offers any reward."""
    character = game.maybe(Character, stunt.character)
    close_last_roll(game, character or game.me)
    if character:
        stunt = stunt.but(receipt=buy(game, character, stunt.purchases))
    game.tell(
        character or game.me,
        f"{result}, on a level {stunt.level} stunt.",
        *filter(None, [stunt.description]),
        story=Story.STUNT,
        link=stunt.post or game.link_to_message(game.stored.message(stunt.id)),
    )
    if stunt.rolled:
        game.note_dice(character, stunt.rolled.faces)
    if character and stunt.succeeded:
        granted = stunt.rated_by_gm and stunt.difficulty is not None
        character = game.get(Character, character.id)  # paying may have changed it
        rewards = stunt_rewards(game, character, stunt.level, Reserve.WILLPOWER, granted)
        stunt = stunt.but(rewards=rewards)
    return game.put(stunt.but(done=True))
