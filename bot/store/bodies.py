"""A record as the bytes that are stored.

A character's build is most of its size and rarely changes. It is kept apart, so that a wound or a spent mote
neither rewrites it nor copies it into the undo history.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import msgspec
from msgspec.json import encode

from rules.campaign.record_types import AnyRecord
from rules.characters.character import Character, Macro, Specialty
from rules.characters.equipment import Weapon
from rules.core.records import Record


class Build(msgspec.Struct, frozen=True):
    """These fields of a `Character`."""

    traits: dict[str, int] = {}
    backgrounds: tuple[str, ...] = ()
    specialties: tuple[Specialty, ...] = ()
    macros: tuple[Macro, ...] = ()
    weapons: tuple[Weapon, ...] = ()


class Stored(NamedTuple):
    body: bytes
    build: bytes | None = None

    @property
    def size(self) -> int:
        return len(self.body) + len(self.build or b"")


read_body: Callable[[bytes], Record] = msgspec.json.Decoder(AnyRecord).decode
# NPCs made together are stored side by side, and are alike.
read_build = lru_cache(maxsize=1)(msgspec.json.Decoder(Build).decode)

_NO_BUILD = Build()


def build_of(record: Record | None) -> Build | None:
    if not isinstance(record, Character):
        return None
    return Build(record.traits, record.backgrounds, record.specialties, record.macros, record.weapons)


def with_build(record: Record, build: Build | None) -> Record:
    if build is None:
        return record
    return record.but(**msgspec.structs.asdict(build))


def body_of(record: Record) -> bytes:
    if isinstance(record, Character):
        return encode(with_build(record, _NO_BUILD))
    return encode(record)


def write(record: Record) -> Stored:
    build = build_of(record)
    if build is None:
        return Stored(body_of(record))
    return Stored(body_of(record), encode(build))


def read(stored: Stored) -> Record:
    record = read_body(stored.body)
    if stored.build is None:
        return record
    return with_build(record, read_build(stored.build))
