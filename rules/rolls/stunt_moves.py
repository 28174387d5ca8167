"""A stunt that stands alone: trying it, rating it, and taking or rolling it."""

from rules.characters.character import Character
from rules.characters.reserves import Reserve
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.records import GM, Live
from rules.dice.notation import read_pool
from rules.dice.requests import read_request
from rules.rolls import attempts
from rules.rolls import stunt as claims
from rules.rolls.attempts import Attempt, ask
from rules.rolls.open_roll import OpenRoll, let_lapse, require_player, stunt_rewards
from rules.rolls.stunt import Claim
from rules.table.game import Game
from rules.table.journal import PostLink, Story
from rules.table.pool_words import names_for


class Stunt(OpenRoll, frozen=True, tag="Stunt"):
    noun = "stunt"
    ends_at_next_roll = False  # no die has been shown yet, and a stunt may have several parts

    attempt: Attempt

    @property
    def waits_on(self) -> tuple[str, ...]:
        if self.done:
            return super().waits_on
        if self.attempt.stunt.unrated:
            return (GM,)
        return (self.seat,)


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
    if game.table.solo and level is None:
        raise Refusal("You have no GM here to rate it. Give a level from 1 to 3, or join a table with /play.")
    character = game.character_if_any(who)
    names = names_for(game, character)
    request = read_request(text, names).with_options(difficulty, description)
    claim = Claim(game.words_if_any(request.note, "a description"), post, unrated=True)
    what = "a stunt"
    if level is not None:
        claim = claims.at_level(game, claim, level)
        what = f"a level {level} stunt"
    attempt = ask(read_pool(request.expression, names), request.difficulty).but(stunt=claim)
    attempts.require_possible(game, character, attempt)

    stunt = Stunt(
        id=game.new_id(),
        place=game.place,
        seat=character.owner if character else me.id,
        character=character.id if character else None,
        attempt=attempt,
    )
    _make_room_for(game, stunt)
    game.tell(character or me, "tries", f"{what}.", *claim.quoted, link=post)
    return game.put(stunt)


def _make_room_for(game: Game, stunt: Stunt) -> None:
    """Closes the roller's oldest stunts, since only so many stay open."""
    others_kept = limits.OPEN_STUNTS - 1
    for old in game.all(Stunt, stunt.key)[:-others_kept]:
        let_lapse(game, old)


def reward_on_its_own_card(game: Game, source: Live, roller: Character, attempt: Attempt) -> str:
    """Rewards a stunt whose own record may end before the reward is claimed. Returns the new record's id, if any."""
    rewards = stunt_rewards(game, roller.id, attempt.stunt, Reserve.WILLPOWER, measured=True)
    if not rewards:
        return ""
    stunt = Stunt(
        id=game.new_id(),
        place=source.place,
        channel=source.channel,
        in_a_private_thread=source.in_a_private_thread,
        seat=roller.owner,
        character=roller.id,
        attempt=attempt,
        done=True,
        rewards=rewards,
    )
    return game.put(stunt).id


def withhold_reward(game: Game, id: str) -> None:
    """Takes away a stunt's reward, unless it has been paid."""
    stunt = game.maybe(Stunt, id)
    if stunt and stunt.open:
        game.put(stunt.but(rewards=tuple(each.but(denied=True) for each in stunt.rewards)))


def rate(game: Game, stunt: Stunt, level: int) -> Stunt:
    rated = stunt.attempt.but(stunt=claims.rate(game, stunt.attempt.stunt, level))
    return game.put(stunt.but(attempt=rated))


def drop(game: Game, stunt: Stunt) -> Stunt:
    require_player(game, stunt)
    game.tell(game.me, "drops the stunt.")
    return game.put(stunt.but(done=True))


def settle(game: Game, stunt: Stunt, take: bool) -> Stunt:
    """Takes or rolls a stunt: pays for it, tells the result, and offers any reward."""
    require_player(game, stunt)
    character = game.maybe(Character, stunt.character)
    attempt = attempts.settle(game, character, stunt.attempt, take)
    claim = attempt.stunt
    result = attempt.settled
    game.tell(
        character or game.me,
        f"{result.summary}, on a level {claim.level} stunt.",
        *claim.quoted,
        story=Story.STUNT,
        link=claim.post or game.link_to_message(game.stored.message(stunt.id)),
    )
    attempts.note_dice(game, character, attempt)
    if character and result.succeeded:
        measured = result.difficulty is not None
        stunt = stunt.but(rewards=stunt_rewards(game, character.id, claim, Reserve.WILLPOWER, measured))
    return game.put(stunt.but(attempt=attempt, done=True))
