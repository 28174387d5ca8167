"""A stunt that stands alone, and the form that makes one of a post."""

from bot.cards.kit.card import Button, Card, Field, Form, Move, Tone, does, secret_if
from bot.cards.kit.dice import asked, difficulty_of
from bot.cards.kit.live import card_of
from bot.cards.kit.text import dice, large, plain, small, who
from bot.cards.kit.view import view
from bot.cards.rolls.parts import (
    comparison,
    description_lines,
    price_lines,
    rating_buttons,
    result_lines,
    reward_section,
)
from rules.characters.character import Character, name_among
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import fold, whole_number
from rules.rolls import attempts, stunt_moves
from rules.rolls.stunt import LEVELS
from rules.rolls.stunt_moves import Stunt
from rules.table.game import Game
from rules.table.seat import Person


@card_of(Stunt)
def stunt_card(game: Game, stunt: Stunt) -> Card:
    roller = game.maybe(Character, stunt.character)
    claim = stunt.attempt.stunt
    name = plain(roller.name) if roller else who(game, stunt.seat)
    title = f"{name}: level {claim.level} stunt" if claim.level else f"{name}: a stunt"
    if not stunt.done:
        return _waiting_card(game, stunt, roller, title)
    result = stunt.attempt.result
    if result is None or not result.thrown:
        return Card(title, [*description_lines(claim), "Dropped."])
    lines, tone = result_lines(roller, stunt.attempt, stunt.sight(roller))
    rewards, controls = reward_section(game, stunt)
    return Card(title, [*lines, *description_lines(claim), *rewards], controls, tone)


def _waiting_card(game: Game, stunt: Stunt, roller: Character | None, title: str) -> Card:
    """Draws a stunt that waits for the GM's rating, or else for its player's choice."""
    claim = stunt.attempt.stunt
    hidden = bool(stunt.sight(roller).working)
    ahead = attempts.preview(game.at(stunt), roller, stunt.attempt)
    pool = asked(ahead.pool)
    if ahead.difficulty:
        pool += f", {difficulty_of(ahead.difficulty)}"
    lines = [*description_lines(claim), *secret_if(hidden, small(pool), *price_lines(ahead))]
    drop = Button("Drop it", does(stunt_moves.drop, stunt), secret=hidden)

    if claim.unrated:
        levels = [level for level in LEVELS if ahead.pool.size + level <= limits.DICE]
        controls = [*rating_buttons(lambda game, level: stunt_moves.rate(game, stunt, level), levels), drop]
        lines.insert(0, large("Waiting for the GM to rate it."))
        return Card(title, lines, controls, Tone.WAITING, call="a stunt to rate.", reminds=True)

    take, gamble = attempts.choice(game, ahead.pool, claim.level)
    lines = secret_if(hidden, large("Take it or roll?"), *comparison(take, gamble, ahead.difficulty)) + lines
    sure = Button(f"Take {take}", does(stunt_moves.settle, stunt, take=True), primary=True, secret=hidden)
    roll = does(stunt_moves.settle, stunt, take=False)
    controls = [sure, Button(f"Roll {dice(gamble.size)}", roll, primary=True, secret=hidden), drop]
    call = ""
    if hidden:
        lines.append("The GM chooses whether to take or roll.")
    elif claim.rated_by_gm:
        call = "your stunt is rated. Take it or roll?"
    return Card(title, lines, controls, Tone.WAITING, call=call)


def ask_about_post(game: Game, message: int, author: Person) -> Card:
    """Draws the form for a post. The GM's stunt on a player's post is for that player's character.

    On any other post, the GM is asked whose it is.
    """
    me = game.me
    seat = game.seat_of(author)
    if seat and not (me.gm or seat.id == me.id):
        raise Refusal(f"That post is {seat.name}'s. Only they or the GM can make a stunt of it.")
    if seat and seat.id == me.id:
        return post_view(game, message, "", False)
    theirs = game.character_of(seat) if seat else None
    if theirs:
        return post_view(game, message, theirs.id, False)

    # A webhook, such as Tupperbox's, usually posts under the character's name.
    namesakes = game.characters_seen_by(me, fold(author.name))
    likely = next((each.id for each in namesakes if me.gm or each.owner == me.id), "")
    return post_view(game, message, likely, me.gm)


@view("stunt-post")
def post_view(game: Game, message: int, character_id: str, ask_whose: bool) -> Card:
    """Draws the form for a stunt on a post. With no character, it is for the mover's own."""
    character = game.maybe(Character, character_id)
    who = name_among(character, game.all(Character, character.key)) if character else None
    post = game.link_to_message(message)
    fields = [
        Field("pool", "The pool, such as dex+melee+2m"),
        Field("description", "What you try, in a line, for the recap", required=False),
        Field("difficulty", "The difficulty, if you know it", required=False),
        Field("level", "Its level, if the GM has given one", required=False),
    ]

    if ask_whose:
        fields.insert(0, Field("character", "Whose stunt is it? Name the character", who or ""))

    def read(said: dict[str, str]) -> Move:
        whose = said.get("character", who)
        level = whole_number(said.get("level"), "The level")
        difficulty = whole_number(said.get("difficulty"), "The difficulty")
        return does(stunt_moves.start, said["pool"], level, difficulty, said.get("description"), whose, post)

    return Card("", [], [Form("Stunt on this post", fields, read, Game.require_seat)])
