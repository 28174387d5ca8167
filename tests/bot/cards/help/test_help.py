import re

import pytest

from bot.cards.help.help import TOPICS, help_view
from tests import manual
from tests.club import labels, text

A_PHONE_SCREEN = 900  # characters
LONGEST_DESCRIPTION = 60
# The commands and options that are the product's public face.
PROMISED = {
    "roll": "dice difficulty note secret",
    "stunt": "pool level difficulty description",
    "odds": "dice difficulty stunt",
    "check": "pool target stunt motes virtue bonus",
    "dramatic start": "goal rank scale",
    "dramatic interval": "attribute ability bonus fortitude hurry task",
    "bid scene": "idea difficulty",
    "bid dispute": "question positions",
    "bid raise": "to",
    "bid add": "points",
    "rank test": "rank against shift",
    "bank buy": "subject trait rating price",
    "fight attack": "target weapon",
    "prowess fall": "yards",
    "prowess breath": "surprised vacuum",
    "prowess exert": "gait",
    "sheet create": "name traits type",
    "sheet set": "traits",
    "sheet import": "file",
    "table import": "file",
    "gm undo": "entry",
    "gm points": "player amount",
    "gm npc": "name traits count",
    "gm time": "duration sleep",
    "help": "topic",
}


def commands(club):
    return {
        leaf.qualified_name: leaf
        for top in manual.slash_commands(club.env.bot.tree)
        for leaf in manual.leaves(top)
    }


def weight(node):
    return len(node["name"]) + len(node["description"]) + sum(map(weight, node.get("options", [])))


async def test_the_command_tree_is_within_discords_limits(empty):
    tree = empty.env.bot.tree
    for top in manual.slash_commands(tree):
        assert weight(top.to_dict(tree)) <= 8000, top.name
        assert len(manual.leaves(top)) <= 25
        works_anywhere = top.name in ("play", "roll", "stunt", "odds", "help", "privacy")
        assert (top.to_dict(tree)["integration_types"], top.to_dict(tree)["contexts"]) == (
            ([0], [0, 1]) if works_anywhere else ([0], [0])
        )
    for name, command in commands(empty).items():
        assert len(command.parameters) <= 25
        for each in command, *command.parameters:
            # discord.py writes "…" for a description that is missing, or that it had to cut.
            assert 0 < len(each.description) <= 100, (name, each.name)
            assert "…" not in each.description, (name, each.name)


async def test_descriptions_are_short_enough_for_a_phone(empty):
    described = [each for command in commands(empty).values() for each in (command, *command.parameters)]
    assert [each.description for each in described if len(each.description) > LONGEST_DESCRIPTION] == []


async def test_the_promised_names_are_kept(empty):
    for name, options in PROMISED.items():
        assert set(options.split()) <= {each.display_name for each in commands(empty)[name].parameters}


async def test_the_reference_and_the_rules_are_what_the_bot_has(empty):
    for name, expected in manual.pages(empty.env.bot.tree).items():
        assert (manual.DOCS / name).read_text(encoding="utf-8") == expected, "run `make docs`"


async def test_every_command_that_is_mentioned_exists(empty):
    root, known = manual.DOCS.parent, commands(empty)
    groups = {name.split()[0] for name in known if " " in name}
    files = [
        root / "README.md",
        *manual.DOCS.glob("*.md"),
        *root.glob("bot/**/*.py"),
        *root.glob("rules/**/*.py"),
    ]
    for path in files:
        for group, word in re.findall(r"(?<![\w/.])/([a-z]+) ([a-z]+)", path.read_text(encoding="utf-8")):
            assert group not in groups or f"{group} {word}" in known or word == "and", (path, group, word)


async def test_the_tour_is_short_and_begins_with_play(empty):
    tour = await empty.run(empty.zed, "help")
    assert re.findall(r"/[a-z]+", tour)[0] == "/play"
    assert len(tour) < A_PHONE_SCREEN


async def test_the_tour_leads_to_each_topic(empty):
    tour = await empty.run(empty.zed, "help")
    assert labels(tour.message) == list(TOPICS)
    await empty.press(empty.zed, "Stunts")
    await empty.press(empty.zed, "The full rules")
    assert "advises against" in text(empty.seen(by=empty.zed)[-1])
    assert "Bidding" in text((await empty.zed.user.slash("help", topic="bid")).response.message)


@pytest.mark.parametrize("topic", TOPICS)
async def test_each_topic_opens_on_one_screen_with_an_example_and_no_rulings(empty, topic):
    first = await empty.run(empty.zed, "help", topic=topic)
    assert "Example:" in first
    assert "Ruling" not in first
    assert len(TOPICS[topic][0].text) < A_PHONE_SCREEN


@pytest.mark.parametrize("topic", TOPICS)
async def test_each_later_page_is_one_tap_away_and_fits_one_card(empty, topic):
    first, *later = TOPICS[topic]
    await empty.run(empty.zed, "help", topic=topic)
    for page in *later, first:
        await empty.press(empty.zed, page.heading)
        shown = empty.seen(by=empty.zed)[-1]
        others = [each.heading for each in TOPICS[topic] if each is not page]
        assert labels(shown) == [*others, "All topics"]
        assert page.text.split()[-1].strip("`*.") in text(shown)


def test_a_link_to_a_page_that_has_gone_opens_the_first():
    assert help_view(None, "Stunts", 9) == help_view(None, "Stunts")
