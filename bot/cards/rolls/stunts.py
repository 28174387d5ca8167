"""A stunt: waiting for its rating, offering its choice, and paying its reward."""

from collections.abc import Sequence

from bot.cards.charms.charms import receipt_lines
from bot.cards.kit.card import Button, Card, Control, Field, Form, Move, Source, Tone, does, secret_if
from bot.cards.kit.dice import asked, difficulty_of, headline, judged, shown_working
from bot.cards.kit.text import dice, percent, plain, post_link, quoted, successes, who
from rules.characters.character import Character, name_among
from rules.characters.costs import total
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.records import GM
from rules.core.text import fold, listing, whole_number
from rules.dice.odds import botch_chance, odds_of
from rules.dice.pools import Difficulty, Pool
from rules.rolls import open_roll, stunt_moves
from rules.rolls.open_roll import OpenRoll, Reward
from rules.rolls.stunt import LEVELS, Stunt
from rules.table.game import Game
from rules.table.seat import Person

ASK_WHOSE = "?"


def comparison(take: int, gamble: Pool, difficulty: Difficulty | None) -> list[str]:
    """A line for taking the sure successes, and a line for rolling instead."""
    odds = odds_of(gamble)
    beats = percent(odds.at_least(take + 1))
    falls_short = percent(1 - odds.at_least(take))
    botches = percent(botch_chance(gamble))
    taking = f"**Take {take}**: certain, and can't botch."
    rolling = (
        f"**Roll {dice(gamble.size)}**: beats {take} in {beats},"
        f" falls short in {falls_short}, botches in {botches}."
    )
    if difficulty:
        if take >= difficulty.total:
            taking += f" It meets {difficulty_of(difficulty)}."
        else:
            taking += f" It fails against {difficulty_of(difficulty)}."
        rolling += f" It meets the difficulty in {percent(odds.at_least(difficulty.total))}."
    return [taking, rolling]


def stunt_card(game: Game, stunt: Stunt) -> Card:
    name, npc = _roller(game, stunt)
    title = f"{name}: a stunt"
    if stunt.level:
        title = f"{name}: level {stunt.level} stunt"
    if stunt.done:
        return _result_card(game, stunt, title, npc)
    if not stunt.level:
        return _rating_card(stunt, title, npc)
    return _choice_card(stunt, title, npc)


def _roller(game: Game, roll: OpenRoll) -> tuple[str, bool]:
    """Whose roll it is, and whether they are an NPC."""
    character = game.maybe(Character, roll.character)
    if character:
        return plain(character.name), character.npc
    return who(game, roll.seat), False


def _description(stunt: Stunt) -> list[str]:
    if stunt.post:
        return [post_link(stunt.post, "Read the stunt"), *quoted(stunt.description)]
    return quoted(stunt.description)


def _description_and_pool(stunt: Stunt, npc: bool) -> list[str]:
    pool = asked(stunt.pool)
    if stunt.difficulty:
        pool += f", {difficulty_of(stunt.difficulty)}"
    details = [pool]
    cost = total(each.cost for each in stunt.purchases)
    if cost:
        details.append(f"Taking or rolling it costs {plain(str(cost))}.")
    return [*_description(stunt), *secret_if(npc, *details)]


def _drop_button(stunt: Stunt, npc: bool) -> Button:
    return Button("Drop it", does(stunt_moves.drop, stunt), secret=npc)


def _rating_card(stunt: Stunt, title: str, npc: bool) -> Card:
    lines = [*_description_and_pool(stunt, npc), "Waiting for the GM to rate it."]
    controls = []
    for level in LEVELS:
        if stunt.pool.size + level <= limits.DICE:
            controls.append(Button(f"Level {level}", does(stunt_moves.rate, stunt, level), primary=True))
    controls.append(_drop_button(stunt, npc))
    return Card(title, lines, controls, Tone.WAITING, call="a stunt to rate.", reminds=True)


def _choice_card(stunt: Stunt, title: str, npc: bool) -> Card:
    take, gamble = stunt.offer
    lines = _description_and_pool(stunt, npc)
    lines += secret_if(npc, *comparison(take, gamble, stunt.difficulty))
    controls = [
        Button(f"Take {take}", does(stunt_moves.take, stunt), primary=True, secret=npc),
        Button(f"Roll {dice(gamble.size)}", does(stunt_moves.roll, stunt), primary=True, secret=npc),
        _drop_button(stunt, npc),
    ]
    call = ""
    if npc:
        lines.append("The GM chooses whether to take or roll.")
    elif stunt.rated_by_gm:
        call = "your stunt is rated. Take it or roll?"
    return Card(title, lines, controls, Tone.WAITING, call=call)


def _result_card(game: Game, stunt: Stunt, title: str, npc: bool) -> Card:
    description = _description(stunt)
    if stunt.successes is None:
        return Card(title, [*description, "Dropped."])
    if stunt.rolled:
        result = headline(stunt.rolled)
        details = shown_working(stunt.rolled)
        botch = stunt.rolled.botch
    else:
        result = f"**{successes(stunt.successes)}**"
        details = [f"Taken without a roll, from {asked(stunt.pool)}"]
        botch = False
    verdict, tone = judged(stunt.successes, stunt.difficulty, botch)
    rewards, controls = reward_section(game, stunt)
    paid = []
    if stunt.character:
        paid = receipt_lines(game.get(Character, stunt.character), stunt.receipt)
    lines = [result, *verdict, *secret_if(npc, *details), *paid, *description, *rewards]
    return Card(title, lines, controls, tone)


def ask_about_post(game: Game, message: int, author: Person) -> Card:
    """On a player's post, the GM's stunt is for that player's character. On any other, the GM is asked whose it is."""
    me = game.me
    seat = game.seat_of(author)
    if seat and not (me.gm or seat.id == me.id):
        raise Refusal(f"That post is {seat.name}'s. Only they or the GM can make a stunt of it.")
    if seat and seat.id == me.id:
        return post_view(game, f"{message} ")
    theirs = game.character_of(seat) if seat else None
    if theirs:
        return post_view(game, f"{message} {theirs.id}")

    # A webhook, such as Tupperbox's, usually posts under the character's name.
    namesakes = game.characters_seen_by(me, fold(author.name))
    likely = next((each.id for each in namesakes if me.gm or each.owner == me.id), "")
    return post_view(game, f"{message} {likely}{ASK_WHOSE if me.gm else ''}")


def post_view(game: Game, arg: str) -> Card:
    """A form. `arg` is a message's id, the id of any character other than the mover's own, and any ASK_WHOSE."""
    message, character_id = arg.removesuffix(ASK_WHOSE).split(" ")
    character = game.maybe(Character, character_id)
    who = name_among(character, game.all(Character, character.key)) if character else None
    post = game.link_to_message(message)
    fields = [
        Field("pool", "The pool, such as dex+melee+2m"),
        Field("description", "What you try, in a line, for the recap", required=False),
        Field("difficulty", "The difficulty, if you know it", required=False),
        Field("level", "Its level, if the GM has given one", required=False),
    ]

    if arg.endswith(ASK_WHOSE):
        fields.insert(0, Field("character", "Whose stunt is it? Name the character", who or ""))

    def read(said: dict[str, str]) -> Move:
        whose = said.get("character", who)
        level = whole_number(said.get("level"), "The level")
        difficulty = whole_number(said.get("difficulty"), "The difficulty")
        return does(stunt_moves.start, said["pool"], level, difficulty, said.get("description"), whose, post)

    return Card(
        "",
        [],
        [Form("Stunt on this post", fields, read, Game.require_seat)],
        source=Source("stunt-post", arg),
    )


def reward_section(
    game: Game, roll: OpenRoll, only: Sequence[Reward] | None = None, named: bool = False
) -> tuple[list[str], list[Control]]:
    """A line for each of a roll's stunt rewards, and the buttons that grant or claim them."""
    lines: list[str] = []
    controls: list[Control] = []
    for reward in roll.rewards if only is None else only:
        character = game.get(Character, reward.character)
        heading = "Reward"
        whose = ""
        if named or len(roll.rewards) > 1:
            heading = f"Reward for {plain(character.name)}"
            whose = f" for {character.name}"
        secret = reward.decider == GM
        lines += secret_if(secret, f"{heading}: {_reward_status(reward, character)}")
        controls += _reward_buttons(roll, reward, whose, secret)
    return lines, controls


def _reward_status(reward: Reward, character: Character) -> str:
    if reward.paid:
        return f"{reward.paid}. {reward.pool_after}".strip()
    if reward.lapsed:
        return f"dropped unanswered, since only {limits.OPEN_STUNTS} can wait."
    if reward.denied:
        return "none."
    prizes = listing(map(str, reward.prizes), "or")
    if not reward.granted:
        return f"{prizes}, if the GM grants it."
    pools = ", ".join(character.shows(prize.reserve) for prize in reward.prizes)
    return f"choose {prizes}. ({pools})"


def _reward_buttons(roll: OpenRoll, reward: Reward, whose: str, secret: bool) -> list[Button]:
    if not reward.pending:
        return []
    if not reward.granted:
        grant = does(open_roll.grant_reward, roll, reward, True)
        deny = does(open_roll.grant_reward, roll, reward, False)
        return [
            Button(f"Grant reward{whose}", grant, primary=True, secret=secret),
            Button(f"No reward{whose}", deny, secret=secret),
        ]
    buttons = []
    for prize in reward.prizes:
        claim = does(open_roll.claim_reward, roll, reward, prize)
        buttons.append(Button(f"{prize}{whose}", claim, primary=True, secret=secret))
    return buttons
