"""A tag is the file format: once stored, it may never change or be given to something else."""

import inspect

import msgspec
import pytest

from rules.campaign.formats.steps import upgrade_record
from rules.campaign.record_types import RECORD_TYPES
from rules.core.records import Value
from rules.fights.fudge.defence import Defence


def every_kind(base=Value):
    for kind in base.__subclasses__():
        yield kind
        yield from every_kind(kind)


def test_every_value_names_its_own_tag():
    unnamed = [kind for kind in every_kind() if 'tag="' not in inspect.getsource(kind).partition("):")[0]]
    assert unnamed == []


def test_no_two_kinds_of_record_share_a_tag():
    tags = [kind.stored_name() for kind in RECORD_TYPES]
    assert len(set(tags)) == len(tags)


@pytest.mark.parametrize(
    ("shown", "way", "weapon"),
    [
        ("Dodge", "dodge", ""),
        ("No defence", "none", ""),
        ("Parry bare-handed", "bare parry", ""),
        ("Parry with Sword", "parry", "Sword"),
        ("Parry with Staff with rings", "parry", "Staff with rings"),
    ],
)
def test_a_format_1_defence_is_read_from_the_name_that_it_showed(shown, way, weapon):
    (upgraded,) = upgrade_record({"is": "Attack", "defence_name": shown, "offence": {}, "defence": {}}, 1)
    defence = msgspec.convert(upgraded["blows"][0]["defended_by"], Defence)
    assert (defence.way, defence.weapon, str(defence)) == (way, weapon, shown)
