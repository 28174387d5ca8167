"""A GM, three players, some foes, and a short scene: a stunt, a Dramatic action, a bid and a fight."""

from collections.abc import AsyncIterator
from dataclasses import dataclass

import discord
import simcord
from simcord import ChannelHandle, MemberActor

from rules.characters.fight_kind import FightKind

SHEETS = {
    "Mel": (
        "Solar",
        "Strength 2, Dexterity 5, Stamina 3, Wits 3, Intelligence 3, Perception 3, Charisma 2,"
        " Archery 5 (Trick shots), Missile 5, Athletics 3, Awareness 3, Lore 3, Melee 2,"
        " Essence 3, Willpower 6, Valor 3, Conviction 3, Compassion 2, Temperance 1,"
        " Sharp Eyes Great, Aspect: Never misses twice, Weapon: Bow (+1, 4L, long range),"
        " Charm: Dawn-Split Arrow (2m each, up to Essence; +1 on Archery or Missile, +1 damage),"
        " Charm: Step Between Raindrops (3m 1wp; perfect dodge), Charm: Hawk's Patience (4m; scene; +2 on Awareness)",
    ),
    "Scarlet Wind": (
        "Dragon-Blooded",
        "Strength 2, Dexterity 3, Stamina 2, Wits 4, Intelligence 3, Perception 4, Manipulation 3,"
        " Investigation 3, Awareness 3, Bureaucracy 2, Larceny 4, Athletics 2, Melee 3,"
        " Essence 2, Willpower 5, Conviction 3, Temperance 2,"
        " Sneaking Great, Aspect: A key for every lock, Weapon: Knife (+2, 2L),"
        " Charm: Ember in the Keyhole (2m; +2 successes on Larceny), Charm: Gale at My Back (3m; 3 turns; +3 Mobility),"
        " Charm: Twice-Blown Leaf (4m 1wp; 1 extra action)",
    ),
    "Iron Heron": (
        "Lunar",
        "Strength 4, Dexterity 3, Stamina 4, Wits 2, Intelligence 2, Perception 3,"
        " Brawl 4, Athletics 4, Survival 3, Resistance 5, Awareness 2, Essence 2, Willpower 5, Valor 4,"
        " Looming Good, Soak 2, Aspect: Still as a heron, Weapon: Staff (+1, 4B),"
        " Charm: Brass Skin (5m 1wp; scene; +3 soak), Charm: Beak Like a Spear (3m; +Essence damage),"
        " Charm: Deep Marsh Roots (permanent; +2 Health)",
    ),
}
CAPTAIN = (
    "Type: Dragon-Blooded, Strength 3, Dexterity 4, Stamina 3, Wits 3, Perception 3, Awareness 3, Melee 4,"
    " Athletics 3, Essence 2, Soak 2, Aspect: Duty before pity, Weapon: Halberd (+1, 4L),"
    " Charm: Wall of Cinders (3m; +2 defence)"
)
GUARD = (
    "Strength 3, Dexterity 2, Stamina 2, Wits 2, Perception 2, Awareness 1, Melee 2, Athletics 2,"
    " Soak 1, Weapon: Spear (+1, 3L)"
)


@dataclass(frozen=True)
class Company:
    server: int
    channel: ChannelHandle
    newcomer: MemberActor
    gm: MemberActor
    ann: MemberActor
    bo: MemberActor
    cy: MemberActor

    @property
    def everyone(self) -> list[MemberActor]:
        return [self.newcomer, self.gm, self.ann, self.bo, self.cy]

    @property
    def cards(self) -> list[discord.Message]:
        """The cards that everyone can see."""
        seen = self.channel.history(viewer=self.cy)
        return [message for message in seen if message.embeds and not message.flags.ephemeral]

    @property
    def latest(self) -> discord.Message:
        return self.cards[-1]


def gather_the_company(env: simcord.Env) -> Company:
    env.backend.advance_clock(1)  # their ids are then the same on every run, however many commands there are
    server = env.create_guild("Practice")
    members = (
        server.add_member(env.create_user(name)) for name in ("Newcomer", "Gale (GM)", "Ann", "Bo", "Cy")
    )
    return Company(server.id, server.create_text_channel("practice-table"), *members)


async def seat(company: Company, fights: str | None = None) -> None:
    channel, gm = company.channel, company.gm
    await gm.slash(channel, "table open", fights=fights or FightKind.FUDGE)
    players = company.ann, company.bo, company.cy
    for player, (name, (exalt, traits)) in zip(players, SHEETS.items(), strict=True):
        await player.slash(channel, "table join")
        await player.slash(channel, "sheet create", name=name, type=exalt, traits=traits)
    await gm.slash(channel, "gm npc", name="Captain Ash", traits=CAPTAIN)
    await gm.slash(channel, "gm npc", name="Guard", traits=GUARD, count=3)


async def play_scene(company: Company) -> AsyncIterator[str]:
    """Yields what was just done, whenever the table has something new to show."""
    channel, gm, ann, bo, cy = company.channel, company.gm, company.ann, company.bo, company.cy

    await ann.slash(channel, "charm use", name="Hawk's Patience")
    await ann.slash(channel, "roll", dice="per+awareness+3m", difficulty=3, note="Is that smoke?")
    yield "Ann uses a Charm that lasts the scene, and spends 3 motes on a roll"
    shot = "I leap from the burning bed and loose an arrow in mid-air"
    await ann.slash(channel, "stunt", pool="dex+archery+trick", difficulty=5, description=shot)
    await gm.click(company.latest, label="Level 2")
    yield "Ann tries a /stunt, and the GM rates it level 2"
    await ann.click(company.latest, label="Take 8")
    await ann.click(company.latest, label="2 motes")
    yield "Ann takes the successes, and motes as her reward"

    goal = "Find the hidden compartment in the ruined manor"
    await bo.slash(
        channel, "dramatic start", goal=goal, rank=2, abilities="Investigation, Awareness, Larceny"
    )
    await bo.slash(channel, "dramatic interval", attribute="Perception", ability="Investigation")
    yield "Bo starts a Dramatic action, and works one Interval"
    await bo.slash(channel, "dramatic interval", attribute="Manipulation", ability="Bureaucracy")
    yield "Bo's next pair would slow the whole task, so the bot asks first"
    await bo.click(company.latest, label="Cancel")
    await bo.slash(channel, "dramatic interval", attribute="Wits", ability="Larceny")
    yield "Bo thinks again, and picks the locks instead"

    await ann.slash(channel, "bid scene", idea="The servant who walks in is my long-lost brother")
    for member, emoji in (cy, "✅"), (bo, "❌"), (gm, "🤷"):
        await member.react(company.latest, emoji)
    await ann.react(company.latest, "🔼")
    await bo.react(company.latest, "🤝")
    yield "Ann proposes a twist. Cy is for it and Bo against; Ann raises, and Bo equalizes"
    for member, emoji in (cy, "⏫"), (ann, "🛑"), (bo, "🤝"), (cy, "🛑"), (bo, "🛑"):
        await member.react(company.latest, emoji)
    yield "Cy raises to the next rank, Bo equalizes, and everyone passes"
    await ann.click(company.latest, label="Roll")
    yield "Ann rolls"

    await gm.slash(channel, "fight start", characters="Captain Ash, Guard")
    for player in ann, bo, cy:
        await player.click(company.latest, label="Join")
    await gm.click(company.latest, label="Begin")
    yield "The household guard bursts in. The GM starts a fight, and the players join it"
    while "Mel is up" not in str(company.latest.embeds[0].title):
        await gm.slash(channel, "fight next")
    await ann.slash(channel, "fight attack", target="Guard 1", charms="dawn x2")
    yield "Mel shoots a guard, with a Charm. The fight is yours to finish"
