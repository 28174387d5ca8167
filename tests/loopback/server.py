"""What the stand-in's one server holds: people, channels, messages and their reactions."""

from dataclasses import dataclass, field
from itertools import count

SERVER, APPLICATION = 900_000_000_000_000_001, 900_000_000_000_000_002
INVITED_WITH = 274_878_024_768
STAMP = "2026-01-01T00:00:00+00:00"
TEXT, DIRECT, VOICE, PRIVATE_THREAD = 0, 1, 2, 12
EPHEMERAL = 64


@dataclass(frozen=True)
class User:
    id: int
    name: str

    @property
    def payload(self):
        return {"id": str(self.id), "username": self.name, "discriminator": "0", "avatar": None}

    @property
    def direct(self):
        """The id of their direct messages with the bot."""
        return self.id + 1_000

    @property
    def as_member(self):
        return {
            "user": self.payload,
            "roles": [],
            "joined_at": STAMP,
            "flags": 0,
            "permissions": str(INVITED_WITH),
        }


PEOPLE = [
    User(APPLICATION + n, name)
    for n, name in enumerate(["Dramaturge", "Gale", "Ann", "Bo", "Cy", "Di", "Ed", "Flo"])
]
BOT, GM, ANN, BO, *OTHERS = PEOPLE


@dataclass
class Channel:
    id: int
    type: int = TEXT
    parent: int | None = None
    members: set[User] = field(default_factory=set)  # of a private thread, or whom a direct channel is with
    permissions: int = INVITED_WITH

    @property
    def shuts_the_bot_out(self):
        return self.type == PRIVATE_THREAD and BOT not in self.members

    def as_seen_by(self, user):
        """In an interaction, a thread's `member` is that of the user, and not of the bot."""
        if self.type != PRIVATE_THREAD or user not in self.members:
            return self.payload
        member = {"id": str(self.id), "user_id": str(user.id), "join_timestamp": STAMP, "flags": 0}
        return self.payload | {"member": member}

    @property
    def payload(self):
        if self.type == DIRECT:
            return {"id": str(self.id), "type": DIRECT, "recipients": [each.payload for each in self.members]}
        common = {
            "id": str(self.id),
            "type": self.type,
            "name": "game",
            "position": 0,
            "guild_id": str(SERVER),
        }
        if self.type == VOICE:
            return common | {"bitrate": 64_000, "user_limit": 0}
        if self.type != PRIVATE_THREAD:
            return common
        state = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": STAMP}
        thread = {"owner_id": str(GM.id), "message_count": 0, "member_count": 0, "thread_metadata": state}
        return common | thread | {"parent_id": str(self.parent)}


DIRECT_CHANNELS = {each.direct: Channel(each.direct, DIRECT, members={each}) for each in PEOPLE}


@dataclass
class Message:
    id: int
    channel: int
    body: dict
    reactions: dict[str, dict[User, bool]] = field(
        default_factory=dict
    )  # by emoji; True for a super reaction

    chosen: dict[User, str] = field(default_factory=dict)  # what each person's menu shows

    def update(self, body):
        self.body |= body
        self.chosen.clear()

    @property
    def text(self):
        embeds = [f"{each.get('title')}\n{each.get('description')}" for each in self.body.get("embeds") or []]
        return "\n".join([self.body.get("content") or "", *embeds])

    @property
    def private(self):
        return bool(self.body.get("flags", 0) & EPHEMERAL)

    @property
    def controls(self):
        """Each label, with its control and, in a menu, its value."""
        found = {}
        for control in [each for row in self.body.get("components") or [] for each in row["components"]]:
            for each in control.get("options", [control]):
                found[each["label"]] = control, each.get("value")
        return found

    @property
    def payload(self):
        lists = {name: [] for name in ("attachments", "mentions", "mention_roles", "embeds")}
        flags = {
            "pinned": False,
            "tts": False,
            "mention_everyone": False,
            "edited_timestamp": None,
            "type": 0,
        }
        ids = {"id": str(self.id), "channel_id": str(self.channel), "author": BOT.payload}
        reactions = [_tally(emoji, users) for emoji, users in self.reactions.items()]
        return (
            lists | flags | ids | {"content": "", "flags": self.body.get("flags", 0), "reactions": reactions}
        )

    def reactors(self, emoji, query):
        """One page of them."""
        burst = query.get("type") == "1"
        users = [user for user, is_burst in self.reactions.get(emoji, {}).items() if is_burst == burst]
        later = sorted(
            (each for each in users if each.id > int(query.get("after", 0))), key=lambda each: each.id
        )
        return [each.payload for each in later[: int(query.get("limit", 25))]]


def _tally(emoji, users):
    burst = sum(users.values())
    return {
        "emoji": {"id": None, "name": emoji},
        "count": len(users),
        "me": BOT in users,
        "count_details": {"burst": burst, "normal": len(users) - burst},
    }


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes
    id: int = field(default_factory=count(1).__next__)

    def payload(self, port):
        url = f"http://127.0.0.1:{port}/uploads/{self.id}"
        return {
            "id": str(self.id),
            "filename": self.name,
            "size": len(self.data),
            "url": url,
            "proxy_url": url,
        }
