"""Costs, durations and effects as the rules list them, and as sheets give them."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rules.characters.costs import Cost
from rules.characters.sheet import Charm, Sheet
from rules.charms import pricing, using
from rules.charms.lengths import timed_length
from rules.charms.prices import Price, read_price
from rules.charms.pricing import workings_of
from rules.charms.wording import read_effects, read_wording, say_effects
from rules.charms.writing import CharmChanges, changed_charm, read_on_one_line
from rules.core.errors import Refusal


@pytest.fixture
def mel(top):
    return top.sheet("Ann", "Mel", "Str 3, Melee 4, Martial Arts 2, Essence 2, Track: Arrows 20/20", "Solar")


@pytest.mark.parametrize(
    ("typed", "price"),
    [
        ("5 motes, 1 Willpower", Price(Cost(motes=5, willpower=1))),
        ("1 Agency", Price(Cost(agency=1))),
        ("1 box", Price(Cost(boxes=1))),
        ("10m, 1wp, 1lhl", Price(Cost(motes=10, willpower=1, boxes=1))),
        ("2 XP + 1 arrow", Price(Cost(tracks=(("XP", 2), ("Arrows", 1))))),
        ("4m peripheral", Price(Cost(motes=4, peripheral=4))),
        ("2m each, up to Essence", Price(Cost(), Cost(motes=2), 2)),
        ("1wp + 2m each, up to 3", Price(Cost(willpower=1), Cost(motes=2), 3)),
        ("1m per die, 1wp", Price(Cost(willpower=1), Cost(motes=1), 20)),
        ("—", Price(Cost())),
        ("1 mote per 2 dice", Price(Cost(), Cost(motes=1), 20, step=2)),
        ("1 mote per 2L", Price(Cost(), Cost(motes=1), 20, step=2)),
        ("1 mote per two dice, up to 6 dice", Price(Cost(), Cost(motes=1), 3, step=2)),
        ("1 mote per die, plus 1 Willpower", Price(Cost(willpower=1), Cost(motes=1), 20)),
        ("1m/die", Price(Cost(), Cost(motes=1), 20)),
        ("2m per +1 DV", Price(Cost(), Cost(motes=2), 20)),
        ("3m/1 health level, max 9m", Price(Cost(), Cost(motes=3), 3)),
        ("1m per die (max. Essence x 2)", Price(Cost(), Cost(motes=1), 4)),
        ("1m per die, up to Strength + Melee", Price(Cost(), Cost(motes=1), 7)),
        ("10 motes, 1 experience point", Price(Cost(motes=10, tracks=(("XP", 1),)))),
        ("one lethal health level", Price(Cost(boxes=1))),
        ("Five motes and a point of Willpower.", Price(Cost(motes=5, willpower=1))),
        ("5m 1wp", Price(Cost(motes=5, willpower=1))),
        ("5m1wp", Price(Cost(motes=5, willpower=1))),
        ("6 motes (committed)", Price(Cost(motes=6))),
        ("(Essence + 1) motes", Price(Cost(motes=3))),
        ("3m/1wp", Price(Cost(motes=3, willpower=1))),
        ("3m per attack or parry", Price(Cost(), Cost(motes=3), 20)),
        ("1m per three yards", Price(Cost(), Cost(motes=1), 20)),
        ("5m/3m", None),
        ("2+ motes", None),
        ("2m+", None),
        ("2 or 3 motes", None),
        ("2-5m", None),
        ("Varies", None),
        ("1 mote per target or 5 motes", None),
        ("5m (+1wp)", None),
        ("1m per die, 2m per success", None),
        ("3 mangoes", None),
    ],
)
def test_costs(mel, typed, price):
    assert read_price(typed, mel) == price


@pytest.mark.parametrize(
    ("typed", "until", "left"),
    [
        ("Instant", "instant", 0),
        ("turn", "turns", 1),
        ("One action", "turns", 1),
        ("3 turns", "turns", 3),
        ("scene", "scene", 0),
        ("One scene", "scene", 0),
        ("scene-long", "scene", 0),
        ("until the end of the scene", "scene", 0),
        ("1 day", "time", 86_400),
        ("an hour", "time", 3_600),
        ("Indefinite", "until ended", 0),
        ("until ended", "until ended", 0),
        ("Permanent", "permanent", 0),
        ("Instant (see text)", "instant", 0),
        ("Five turns", "turns", 5),
        ("Essence in turns", "turns", 2),
        ("Melee x 2 minutes", "time", 480),
        ("(Essence + 1) hours", "time", 10_800),
        ("half Strength days", "time", 172_800),
        ("One battle", "scene", 0),
        ("until my next turn", "until their next turn", 0),
        ("Until next action", "until their next turn", 0),
    ],
)
def test_durations(mel, typed, until, left):
    lasts = timed_length(typed, mel)
    assert (lasts.until, lasts.left) == (until, left)


@pytest.mark.parametrize(
    "typed", ["Special", "One task", "One hour per success", "until dawn", "until the target's next turn"]
)
def test_some_lengths_cannot_be_timed(mel, typed):
    assert timed_length(typed, mel) is None


@pytest.mark.parametrize(
    ("typed", "effects"),
    [
        ("+3", [("roll", 3, "")]),
        ("−2", [("roll", -2, "")]),
        ("+3 dice to Melee", [("roll", 3, "Melee")]),
        ("+2 successes on attacks", [("successes", 2, "attacks")]),
        ("+1 on martial arts or initiative", [("roll", 1, "Martial Arts"), ("roll", 1, "initiative")]),
        ("+Essence damage and aggravated", [("damage", 2, ""), ("aggravated", 1, "")]),
        ("-Martial Arts defense", [("defence", -2, "")]),
        ("+3 soak; +2 dodge, +1 Parry", [("soak", 3, ""), ("defence", 2, "dodge"), ("defence", 1, "parry")]),
        ("Perfect defence", [("perfect", 1, "")]),
        ("2 extra actions", [("actions", 2, "")]),
        ("+3 Mobility +2 Str", [("trait", 3, "Mobility"), ("trait", 2, "Strength")]),
        ("+1 Minor slot, +2 Health", [("trait", 1, "Minor Slots"), ("trait", 2, "Health")]),
        ("+10 peripheral motes", [("trait", 10, "Peripheral Motes")]),
        ("+Strength/2 damage", [("damage", 2, "")]),
        ("+(Essence + Melee) x 2 soak", [("soak", 12, "")]),
        ("Adds Essence dice to attack rolls.", [("roll", 2, "attacks")]),
        ("adds two automatic successes to a Melee roll", [("successes", 2, "Melee")]),
        ("+ 2 damage", [("damage", 2, "")]),
        (
            "adds 3 dice to Melee attacks and 2 extra damage",
            [("roll", 3, "Melee attacks"), ("damage", 2, "")],
        ),
        ("+2 to damage", [("damage", 2, "")]),
        ("+2 to Parry DV", [("defence", 2, "parry")]),
        ("+2L/+3B soak", [("soak", 2, "lethal"), ("soak", 3, "bashing")]),
        (
            "+1 on Melee, Brawl and Thrown",
            [("roll", 1, "Melee"), ("roll", 1, "Brawl"), ("roll", 1, "Thrown")],
        ),
        ("target 6, double 9s on Melee", [("target", 6, ""), ("doubles", 9, "Melee")]),
        ("reroll 1s; reroll", [("reroll low", 1, ""), ("reroll", 1, "")]),
        ("3 dice become successes", [("converted", 3, "")]),
        ("converts Essence dice to successes", [("converted", 2, "")]),
        ("ignore wound penalties and ignore penalties", [("no wounds", 1, ""), ("no penalties", 1, "")]),
        ("perfect attack, undodgeable", [("sure hit", 1, ""), ("undodgeable", 1, "")]),
        ("The attack cannot be parried", [("unblockable", 1, "")]),
        ("-2 to their defence, ignores armor", [("their defence", -2, ""), ("no armour", 1, "")]),
        ("double extra successes, knockdown", [("double extra", 1, ""), ("knockdown", 1, "")]),
        ("counterattack, free parry", [("counterattack", 1, ""), ("free defence", 1, "parry")]),
        ("heal 2, regain 3 motes", [("healing", 2, ""), ("regained", 3, "Motes")]),
        ("x2 leap, double speed, +5 leap", [("leap times", 2, ""), ("speed times", 2, ""), ("leap", 5, "")]),
        ("Intervals 1 step faster on Craft", [("faster", 1, "Craft")]),
    ],
)
def test_effects(mel, typed, effects):
    assert [(each.figure, each.amount, each.only_on) for each in read_effects(typed, mel)] == effects


@pytest.mark.parametrize("typed", ["+2 luck", "flies", "+Zeal damage", "+1 on cats"])
def test_the_gms_own_effect_is_refused_if_it_cannot_be_read(mel, typed):
    with pytest.raises(Refusal, match="as an effect"):
        read_effects(typed, mel)


@pytest.mark.parametrize(
    ("typed", "said", "rest"),
    [
        ("+2 damage, and the target glows", "+2 damage", "the target glows"),
        ("She flies. +3 soak", "+3 soak", "She flies"),
        ("+2 damage against the dead", "", "+2 damage against the dead"),
        ("+2 damage, if he is asleep; +1 soak", "+1 soak", "+2 damage, if he is asleep"),
        ("When outdoors, +2 on Melee", "", "When outdoors, +2 on Melee"),
        ("+2 damage or +2 soak", "", "+2 damage or +2 soak"),
        ("allies get +2 soak and +1 defence", "", "allies get +2 soak and +1 defence"),
        ("the target takes 2 damage", "", "the target takes 2 damage"),
        ("+1 damage per success", "", "+1 damage per success"),
        ("Melee", "", "Melee"),
        pytest.param("+" + "(" * 490, "", "+" + "(" * 490, id="brackets"),
        ("Strength damage", "", "Strength damage"),
        ("target 11, +1/0 soak", "", "target 11, +1/0 soak"),
        ("+2 soak, fire", "+2 soak", "fire"),
        ("+2 damage, Melee", "+2 damage", "Melee"),
    ],
)
def test_only_what_is_certain_is_read(mel, typed, said, rest):
    worded = read_wording(typed, mel)
    assert (say_effects(worded.effects), worded.rest) == (said, rest)


WORDS = "+ - +2 -1 0 9 ( ) / x , ; . and or on to per each up max m wp Essence Melee half damage soak reroll turns dice"


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from([*WORDS.split(), " ", " ", " ", "²", "½"]), max_size=20).map("".join))
def test_no_wording_is_refused_and_what_was_read_reads_the_same_again(mel, typed):
    read_price(typed, mel)
    timed_length(typed, mel)
    worded = read_wording(typed, mel)
    again = read_wording(worded.read, mel)
    assert (again.effects, again.rest) == (worded.effects, "")


@pytest.mark.parametrize(
    "typed",
    [
        "Protects against lethal and aggravated damage",
        "Immune to poison, disease and knockdown",
        "The target is blinded, -2 dice",
        "At night, +2 dice",
        "+2 damage, with swords",
        "+2 damage. Only against demons",
        "+Essence/2 damage, rounded down",
        "reroll 1s and 2s",
        "-1+Essence damage",
        "1-2 damage",
        "+Essence -1 damage",
        "target two",
    ],
)
def test_what_may_mean_something_else_is_all_text(mel, typed):
    assert read_wording(typed, mel) == ((), "", typed)


@pytest.mark.parametrize(
    ("typed", "cost", "effect", "lasts"),
    [
        ("5m; +2 Health; scene", "5m", "+2 Health", "scene"),
        ("+2 on Melee; 3m", "3m", "+2 on Melee", None),
        ("3m; until dawn; +2 soak", "3m", "+2 soak", "until dawn"),
        ("5m, 1wp; One task; +3 on Craft", "5m, 1wp", "+3 on Craft", "One task"),
        ("2m each, up to Essence, +1 damage, 3 turns", "2m each, up to Essence", "+1 damage", "3 turns"),
        ("2 or 3 motes; she flies", "2 or 3 motes", "she flies", None),
    ],
)
def test_a_charm_on_one_line(mel, typed, cost, effect, lasts):
    assert read_on_one_line(typed, mel)[:3] == (cost, effect, lasts)


@pytest.mark.parametrize("semicolon", [";", "; ", " ;", " ; ", ";;"])
@pytest.mark.parametrize(
    ("parts", "said", "rest"),
    [
        (["+2 damage", "it glows"], "+2 damage", "it glows"),
        (["it glows", "+2 damage", "+1 soak", ""], "+2 damage and +1 soak", "it glows"),
        (["+2 damage", "+1 soak"], "+2 damage and +1 soak", ""),
    ],
)
def test_a_semicolon_parts_an_effect_however_it_is_spaced(mel, semicolon, parts, said, rest):
    charm = changed_charm(Sheet(mel), "Sun Blade", CharmChanges(effect=semicolon.join(parts)))
    worded = read_wording(charm.effect, mel)
    assert say_effects(worded.effects) == said
    assert worded.rest == rest


def test_an_effect_that_just_fits_is_not_refused_for_the_spaces_that_it_gains(mel):
    unread = "o" * 190
    charm = changed_charm(Sheet(mel), "Sun Blade", CharmChanges(effect=f"+2 damage;{unread}"))
    assert charm.effect == "+2 damage"
    assert charm.text == unread


SUN_BLADE = Charm("Sun Blade", "1m each, up to Essence", "Essence in turns", "+Essence damage")


def test_a_charm_that_has_been_read_follows_its_sheet(top, mel):
    def figures():
        workings = workings_of(SUN_BLADE, top.character("Mel"))
        return {workings.price.most, workings.lasts.left, workings.effects[0].amount}

    assert figures() == {2}
    top.change("Ann", "Mel", "Essence 3")
    assert figures() == {3}
    top.play("GM", using.put_on_as_gm, "Mel", "Blessing", "+2 Essence", "scene")
    assert figures() == {5}


def test_a_charm_is_not_read_again_after_another_is_used(top, mel, monkeypatch):
    workings = workings_of(SUN_BLADE, mel)
    skin = pricing.purchase_of(Charm("Brass Skin", "5m 1wp", "3 turns", "+3 soak"), mel)
    top.play("Ann", using.use, mel, skin, mel)
    monkeypatch.delattr(pricing, "read_wording")
    assert workings_of(SUN_BLADE, top.character("Mel")) == workings
