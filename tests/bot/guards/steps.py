"""Steps of play as data, for tables of cases. People go by their names on the Club, such as "ann"."""

from tests.club import controls, labels, offers, text

FLAT = (0, 0, 0, 0, 0)
HIGH = (1, 1, 1, 1, 1)
LOW = (-1, -1, -1, -1, -1)


def with_members(club, options):
    return {
        name: getattr(club, value) if name in ("player", "opponent") else value
        for name, value in options.items()
    }


def run(who, command, /, **options):
    return lambda club, at: club.run(getattr(club, who), command, at, **with_members(club, options))


def press(who, label):
    return lambda club, at: club.press(getattr(club, who), label, at=at)


def fill(who, label, /, **answers):
    async def step(club, at):
        member = getattr(club, who)
        return await club.fill(member, await club.press(member, label, at=at), **answers)

    return step


def react(who, emoji):
    return lambda club, at: club.react(getattr(club, who), emoji, at=at)


def dice(*faces):
    async def step(club, at):
        club.dice.loaded.clear()
        club.dice.load(*faces)

    return step


async def play(club, steps, at=None):
    """Takes the steps, none of which may be refused. Returns the last one's answer."""
    answer = None
    for step in steps:
        answer = await club.accepts(step(club, at))
    return answer


def all_of(message):
    """Its text, and the wording of its controls."""
    prompts = [getattr(each, "placeholder", None) for each in controls(message)]
    buttons = [f"[{label}]" for label in labels(message)]
    return "\n".join(filter(None, [text(message), *prompts, *buttons, *offers(message).values()]))


async def all_seen_by(club, member, at=None):
    """Every message there, and whatever the log, the recap and the table's card tell them."""
    for command in "table log", "table recap", "table show":
        await club.run(member, command, at)
    return "\n".join(all_of(each) for each in club.seen(at, member))


def fight(first, second):
    """A fight that has begun, in that order."""
    return [
        dice(*HIGH, *LOW),
        run("gm", "fight start", characters=f"{first}, {second}"),
        press("gm", "Begin"),
    ]


def attack(who, target, faces, **options):
    return [dice(*faces), run(who, "fight attack", target=target, **options)]


BID = [run("ann", "bid scene", idea="A twist"), react("bo", "❌"), react("cy", "🤷"), react("gm", "🤷")]
TASK = [run("ann", "dramatic start", goal="Map the ruin", rank=3, abilities="Lore, Craft")]
INTERVAL = [run("ann", "dramatic interval", attribute="int", ability="lore")]
CONTEST = [run("cy", "rank contest", rank="Good", opponent="ann")]
ROUT = [
    run("gm", "gm npc", name="Rat", traits="Str 1, Dex 1, Sta 1, Wits 1", count=2),
    *fight("Mel", "Rat"),
    run("gm", "gm wound", character="Rat", damage=40),
    run("gm", "fight end"),
]
