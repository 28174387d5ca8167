"""Somebody who plays from /play alone, and counts their taps."""

from tests.club import controls, labels, offers, text

HERO = (
    "Str 3, Dex 4, Sta 3, Wits 3, Perception 3, Charisma 2, Melee 4 (Swords), Awareness 2, Lore 2, Essence 2,"
    " Valor 3, Limit 2/10, Charm: Tiger Step (3m; +3 on Melee), Charm: Brass Skin (5m 1wp; scene; +3 soak),"
    " Charm: Keen Eye (2m; +2 on Awareness), Macro: cut = dex + melee + swords"
)


class Phone:
    def __init__(self, club, member, at=None):
        self.club, self.member, self.at = club, member, at
        self.taps = 0
        self.form = None

    async def open(self):
        self.message = (await self.club.run(self.member, "play", self.at)).message
        return self

    @property
    def panel(self):
        return next(each for each in self.club.seen(self.at, self.member) if each.id == self.message.id)

    @property
    def text(self):
        return text(self.panel)

    @property
    def labels(self):
        return labels(self.panel)

    @property
    def offers(self):
        return offers(self.panel)

    @property
    def menus(self):
        return [each.placeholder for each in controls(self.panel) if hasattr(each, "options")]

    async def tap(self, *path, on=None):
        """Uses each control in turn. A menu's option is two taps: one opens the menu."""
        for label in path:
            message = on or self.panel
            is_a_button = label in labels(message) and label not in offers(message)
            self.taps += (
                2 if not is_a_button and any(each.startswith(label) for each in offers(message)) else 1
            )
            self.form = answer = await self.club.press(self.member, label, message)
        return answer

    async def send(self, **answers):
        """Sends the open form. A box that isn't named keeps what it has, and one of choices takes a list."""
        for row in self.form.result.modal["components"]:
            box = row["component"]
            name = box["custom_id"]
            if name in answers:
                self.taps += 1 + (len(answers[name]) if "options" in box else 0)
            elif "options" in box:
                answers[name] = [each["label"] for each in box["options"] if each.get("default")]
            elif box.get("value"):
                answers[name] = box["value"]
        self.taps += 1
        return await self.club.fill(self.member, self.form, **answers)

    def choices(self, name):
        boxes = {
            row["component"]["custom_id"]: row["component"] for row in self.form.result.modal["components"]
        }
        return [each["label"] for each in boxes[name]["options"]]

    def count(self):
        taps, self.taps = self.taps, 0
        return taps


async def hero(club, traits=HERO):
    await club.run(club.ann, "sheet create", name="Mel", type="Solar", traits=traits)
    return await Phone(club, club.ann).open()


async def count_from_the_panel(club, kind):
    """The taps for what a player does every night, each from the open panel."""
    await club.run(club.gm, "table settings", fights=kind)
    ann = await hero(club)
    counts = {}
    await ann.tap("Roll or stunt", "Dexterity", "Melee", "Tiger Step", "Excellency: 4", "Roll")
    counts["a new roll with a Charm and motes"] = ann.count()
    for what, label in (
        ("a recent roll", "dexterity+melee"),
        ("a macro", "cut"),
        ("a lasting Charm", "Brass Skin"),
        ("1 Willpower", "Spend 1 Willpower"),
    ):
        await club.accepts(ann.tap(label))
        counts[what] = ann.count()

    gm = await Phone(club, club.gm).open()
    await gm.tap("Make NPCs")
    await gm.send(name="Bandit", foe=["Soldier"])
    await gm.tap("Start a fight")
    await gm.send()
    bo = await Phone(club, club.bo).open()
    await bo.tap("Ready-made")
    await bo.send(name="Bran")
    await bo.tap("Join the fight")
    await club.press(club.gm, "Begin", club.card())
    while "Bran is up" not in club.shown():
        await club.press(club.gm, "Next", club.card())
    await club.accepts(bo.tap("Attack Bandit", on=club.card()))
    counts["no sheet to a first attack"] = bo.count()
    return counts
