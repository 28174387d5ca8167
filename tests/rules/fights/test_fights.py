import pytest

from rules.campaign import scene_moves, time_moves
from rules.characters.equipment import Range
from rules.checks import check_moves, modifiers
from rules.checks.check_moves import OpenCheck
from rules.checks.modifiers import Declared
from rules.core.errors import Refusal
from rules.fights import condition_moves, fight_moves, kinds, turn_moves
from rules.fights.attacking import How
from rules.fights.defences import NO_DEFENCE
from rules.fights.fight import Condition
from rules.fights.fudge import answer_moves, stance_moves, wound_moves
from rules.fights.fudge.attack import Side
from rules.fights.fudge.defence import avoidance, mobility
from rules.fights.order import fight_here
from rules.table import seat_moves

FLAT = (0, 0, 0, 0, 0)
BODY = "Str 4, Dex 4, Sta 2, Melee 3, Athletics 3, Brawl 4, Soak 1, Aspect: Quick"
SWORD = "Weapon: Sword (+0, 4L)"
DEFENCE = Side(0, defending=True)
PLAYER = {"A": "Ann", "B": "Bo", "C": "Cy"}


def do(top, who, move, *args, **options):
    return top.play(PLAYER.get(who, who), lambda game: move(game, fight_here(game), *args, **options))


def fight(top):
    return fight_here(top.game("GM"))


def order(top):
    return "".join(top.get(each.character).name for each in fight(top).combatants)


def up(top):
    return fight(top).turn, top.get(fight(top).up).name


@pytest.fixture
def top(top):
    """A, B and C, with initiative 6, 5 and 4, on turn 1. Each attacks at 7 and dodges at 7."""
    for wits, (name, player) in zip((6, 5, 4), PLAYER.items(), strict=True):
        top.sheet(player, name, f"{BODY}, Wits {wits}, {SWORD}")
    top.dice.load(*FLAT * 3)
    top.play("GM", fight_moves.start, "A, B, C")
    do(top, "GM", fight_moves.begin)
    return top


def attack(top, who, target, bonus=0, weapon=None, **options):
    top.dice.load(*FLAT)
    return do(top, who, kinds.attack, target, How(weapon, Declared(bonus=bonus), **options))


def settled(top, who, target, bonus=0, **options):
    made = attack(top, who, target, bonus, **options)
    return made if made.done else do(top, "GM", kinds.resolve)


def modifier(made, name):
    (blow,) = made.blows
    return sum(each.value for each in (*blow.situation, *blow.attack_items) if each.name == name)


@pytest.mark.parametrize(
    ("reach", "penalty", "far"), [("close", 3, 9), ("short", 0, 6), ("medium", 0, 3), ("long", 0, 0)]
)
def test_avoidance(reach, penalty, far):
    assert (avoidance(4, 7, Range(reach)), avoidance(4, 13, Range(reach)), avoidance(7, 4, Range(reach))) == (
        penalty,
        far,
        0,
    )
    assert avoidance(4, 13, Range(reach), terrain=2) == min(far, 2)


@pytest.mark.parametrize(
    ("states", "yards"),
    [((), 7), (("flying",), 14), (("staying put",), 0), (("flying", "knocked down"), 1)],
)
def test_mobility(top, states, yards):
    assert mobility(top.character("A"), tuple(map(Condition, states))) == yards


def test_a_tie_misses(top):
    do(top, "B", stance_moves.guard)
    made = settled(top, "A", "B", bonus=3)
    assert made.blows[0].attack_total == 10
    assert made.blows[0].defence_total == 10
    assert not made.blows[0].hits


def test_ten_against_seven_is_serious_or_critical_if_that_is_filled(top):
    do(top, "A", turn_moves.end_go)
    assert settled(top, "B", "A", bonus=3).blows[0].summary == "hit by 3: 6 lethal, Serious"
    assert settled(top, "C", "A", bonus=2).blows[0].summary == "hit by 3: 6 lethal, Critical"


def test_a_hit_checks_a_box_even_if_soak_made_it_negative(top):
    top.change("Bo", None, "Soak 20")
    assert settled(top, "A", "B").blows[0].summary == "hit by 2: −14 lethal, a Health box"
    assert top.character("B").health.checked == 1


def test_onslaught_builds_through_a_turn_unless_one_declines(top):
    top.change("Cy", None, "Soak 20")
    for _ in range(4):
        do(top, "GM", turn_moves.grant, "A")
    assert [modifier(settled(top, "A", "C"), "onslaught") for _ in range(3)] == [0, -1, -2]
    declined = top.play("Cy", answer_moves.choose_defence, attack(top, "A", "C"), 0, NO_DEFENCE)
    assert declined.done
    assert declined.blows[0].defence_total == 0
    assert modifier(settled(top, "A", "C"), "onslaught") == -3
    do(top, "B", turn_moves.end_go)
    do(top, "C", turn_moves.end_go)
    assert modifier(settled(top, "A", "C"), "onslaught") == 0


def test_a_coordinated_attack(top):
    top.npcs("Ogre", f"{BODY}, Wits 0, Soak 1, Health 20")
    top.change("GM", "Ogre", "Soak 20")
    top.dice.load(*FLAT)
    do(top, "GM", fight_moves.join, "Ogre", Declared())
    for _ in range(2):
        do(top, "GM", turn_moves.grant, "A")
    settled(top, "A", "Ogre")
    do(top, "B", stance_moves.coordinate, "Ogre", "A, B, C")
    assert [modifier(settled(top, who, "Ogre"), "onslaught") for who in "ABCA"] == [-3, -3, -3, -4]


def test_somebody_helpless_cannot_be_named_in_a_coordinated_attack(top):
    do(top, "GM", condition_moves.set_conditions, "B", "helpless", None, None, None)
    with pytest.raises(Refusal, match=r"B has no action .* helpless"):
        do(top, "A", stance_moves.coordinate, "C", "A, B")


def test_off_balance_guard_knock_down_and_cover(top):
    do(top, "A", turn_moves.delay)
    do(top, "A", condition_moves.set_conditions, None, "knocked down", None, None, None)
    do(top, "GM", condition_moves.set_conditions, "A", None, None, 2, None)
    made = attack(top, "B", "A")
    assert [(each.name, each.value) for each in made.blows[0].situation] == [
        ("off balance", -2),
        ("knocked down", -3),
        ("cover", 2),
    ]
    assert top.play("Ann", answer_moves.guard, made, 0).blows[0].defence_total == 7 - 3 + 3 + 2


@pytest.mark.parametrize(
    ("exalt", "condition", "defence"),
    [
        ("mortal", "undefended", 0),
        ("solar", "undefended", 3),
        ("solar", "helpless", 0),
        ("solar", "knocked down", 3),
    ],
)
def test_essence_is_a_floor_under_the_whole_sum(top, exalt, condition, defence):
    top.change("Bo", None, "Essence 3", exalt=exalt)
    do(top, "B", condition_moves.set_conditions, None, condition, None, None, None)
    assert attack(top, "A", "B").blows[0].defence_total == defence


def test_the_best_legal_defence_is_picked(top):
    made = attack(top, "A", "B", weapon="unarmed")
    assert str(made.blows[0].defended_by) == "Parry bare-handed"
    do(top, "GM", kinds.resolve)
    do(top, "C", condition_moves.set_conditions, None, "pinned", None, None, None)
    assert str(attack(top, "B", "C").blows[0].defended_by) == "Parry with Sword"
    for how, rule in ("unarmed", "bare body can't parry lethal"), ("dodge", "freedom to move"):
        with pytest.raises(Refusal, match=rule):
            do(top, "C", kinds.defend, how, Declared())


def test_the_wait_passes_to_whoever_is_losing(top):
    made = attack(top, "A", "B")
    assert (made.blows[0].summary, made.waits_on) == ("hit by 2: 5 lethal, Minor", (top.seat("Bo").id,))
    quick = top.character("B").aspects[0]
    made = top.play(
        "Bo", answer_moves.modify, made, DEFENCE, lambda game, check: modifiers.invoke(game, check, quick)
    )
    assert not made.blows[0].hits
    assert made.waits_on == (top.seat("Ann").id,)
    with pytest.raises(Refusal, match="still open"):
        do(top, "B", turn_moves.dash, "A")
    assert top.play("Ann", answer_moves.stand, made).done
    assert (up(top), top.character("B").agency) == ((1, "B"), 2)


@pytest.mark.parametrize(("faces", "defence"), [((1, 1), 10), ((1, 0), 5), ((-1, -1), 0)])
def test_a_chance_roll_on_defence(top, faces, defence):
    made = attack(top, "A", "B")
    top.dice.load(*faces)
    assert (
        top.play("Bo", answer_moves.modify, made, DEFENCE, modifiers.chance_roll).blows[0].defence_total
        == defence
    )


def test_a_close_attack_or_a_dash_closes_the_gap(top):
    top.change("Cy", None, "Athletics 6, Soak 20")
    assert modifier(settled(top, "A", "C"), "avoidance") == -3
    do(top, "B", turn_moves.dash, "C")
    do(top, "C", turn_moves.dash, "A", away=True)
    assert [modifier(settled(top, who, "C"), "avoidance") for who in "AB"] == [-3, 0]
    do(top, "C", turn_moves.end_go)
    assert modifier(settled(top, "A", "C"), "avoidance") == 0


def test_a_delayers_new_place_is_where_they_act(top):
    do(top, "A", turn_moves.delay)
    do(top, "B", turn_moves.end_go)
    do(top, "A", turn_moves.end_go)
    assert (order(top), up(top)) == ("BAC", (1, "C"))
    with pytest.raises(Refusal, match="Nobody acts twice"):
        do(top, "A", stance_moves.guard)


def test_holding_goes_one_above_the_leader(top):
    for who, move in ("A", turn_moves.end_go), ("B", turn_moves.end_go), ("C", turn_moves.hold):
        do(top, who, move)
    assert (order(top), up(top), fight(top).combatants[0].initiative) == ("CAB", (2, "C"), 7)


def test_initiative_moves_with_its_base_and_ties_go_to_the_higher_base(top):
    top.change("Cy", None, "Awareness 1")
    assert order(top) == "ABC"  # the same base as B, who joined first
    top.sheet("Ann", "D", "Wits 7")
    top.dice.load(-1, -1, 0, 0, 0)
    do(top, "A", fight_moves.join, "D", Declared())
    assert (order(top), up(top)) == ("ADBC", (1, "A"))


@pytest.mark.parametrize(("faces", "after"), [((1, 1), "BAC"), ((0, 1), "ACB")])
def test_initiative_is_a_real_check(top, faces, after):
    (roll,) = top.find(OpenCheck, top.character("B").id)
    top.dice.load(*faces)
    top.play("Bo", check_moves.modify, roll, modifiers.chance_roll)
    assert order(top) == after


@pytest.mark.parametrize("leaves", [True, False])
def test_losing_somebody_earlier_in_the_order_skips_nobody(top, leaves):
    do(top, "A", turn_moves.end_go)
    if leaves:
        do(top, "A", fight_moves.leave)
    else:
        top.play("GM", wound_moves.inflict, "A", "taken out", None, None, None)
    assert up(top) == (1, "B")
    do(top, "B", turn_moves.end_go)
    assert up(top) == (1, "C")


def test_an_absent_players_character_stands_and_is_the_gms_to_play(top):
    made = attack(top, "A", "B")
    top.play("Bo", seat_moves.away)
    assert top.get(made.id).done
    assert fight(top).waits_on == ("gm",)


def test_an_attack_comes_to_nothing_if_the_fight_ends(top):
    made = attack(top, "A", "B")
    do(top, "GM", fight_moves.end)
    assert not top.get(made.id).open
    assert top.character("B").health.wounds == ()


def test_time_and_scenes_leave_alone_anyone_fighting_in_another_thread(top):
    top.sheet("Ann", "D", "Stamina 2")
    for name in "AD":
        top.play("GM", wound_moves.inflict, name, "minor", None, None, None)
        top.play("GM", wound_moves.inflict, name, "health", None, None, None)
    top.play("GM", time_moves.pass_time, "3 days", place="2")
    top.play("GM", scene_moves.end_scene, "A, D", place="2")
    assert [(top.character(n).health.checked, len(top.character(n).health.wounds)) for n in "AD"] == [
        (1, 1),
        (0, 0),
    ]


def test_a_delayer_who_guards_in_mid_attack_is_placed_where_they_did(top):
    do(top, "A", turn_moves.delay)
    top.play("Ann", answer_moves.guard, attack(top, "B", "A", bonus=9), 0)
    assert order(top) == "BAC"


def test_a_player_cannot_dodge_a_blow_by_leaving_or_by_clearing_a_condition(top):
    do(top, "GM", condition_moves.set_conditions, "B", "knocked down", None, None, None)
    made = attack(top, "A", "B")
    for move in (
        (fight_moves.leave,),
        (condition_moves.set_conditions, None, "knocked down", None, None, None),
    ):
        with pytest.raises(Refusal):
            do(top, "B", *move)
    top.play("Bo", answer_moves.stand, made)
    before = fight(top).get(top.character("B").id)
    do(top, "B", fight_moves.leave)
    do(top, "B", fight_moves.join, None, Declared())
    assert fight(top).get(top.character("B").id) == before


@pytest.mark.parametrize(("condition", "move"), [("helpless", kinds.attack), ("pinned", turn_moves.dash)])
def test_conditions_that_forbid_an_action(top, condition, move):
    do(top, "GM", condition_moves.set_conditions, "A", condition, None, None, None)
    with pytest.raises(Refusal, match=condition):
        do(top, "A", move, "B")


def test_typing_a_wound_onto_a_sheet_takes_none_away(top):
    top.play("GM", wound_moves.inflict, "A", "critical", None, None, None)
    top.play("GM", wound_moves.inflict, "A", "health", None, None, None)
    top.change("Ann", None, "Wound: Minor, Health checked 0")
    health = top.character("A").health
    assert (health.checked, [each.severity for each in health.wounds]) == (1, ["Critical", "Minor"])


@pytest.mark.parametrize("dropping_out", ["guards", "leaves", "is Taken Out", "attacks somebody else"])
def test_one_who_drops_out_of_a_coordinated_attack_takes_its_onslaught_with_them(top, dropping_out):
    do(top, "A", turn_moves.end_go)
    do(top, "B", stance_moves.coordinate, "A", "B, C")
    if dropping_out == "guards":
        do(top, "C", stance_moves.guard)
    elif dropping_out == "leaves":
        do(top, "C", fight_moves.leave)
    elif dropping_out == "is Taken Out":
        top.play("GM", wound_moves.inflict, "C", "taken out", None, None, None)
    else:
        do(top, "GM", turn_moves.grant, "C")
        settled(top, "C", "B")
    assert fight(top).combatants[0].coordinated == ()
    (blow,) = attack(top, "B", "A").blows
    assert blow.attack_total == 7
    assert blow.defence_total == 7
    assert not blow.hits


def test_once_the_first_has_struck_the_rest_are_committed(top):
    do(top, "A", stance_moves.coordinate, "C", "A, B")
    assert modifier(settled(top, "A", "C"), "onslaught") == -1
    for move in (stance_moves.guard,), (turn_moves.hold,), (kinds.attack, "A"):
        with pytest.raises(Refusal, match="committed"):
            do(top, "B", *move)
    do(top, "B", turn_moves.end_go)
    assert fight(top).combatants[2].coordinated == ()


def test_delaying_never_raises_initiative(top):
    do(top, "A", turn_moves.end_go)
    do(top, "B", turn_moves.end_go)
    do(top, "C", turn_moves.delay)
    do(top, "C", stance_moves.guard)
    assert [each.initiative for each in fight(top).combatants] == [6, 5, 4]


@pytest.mark.parametrize(
    ("attacker", "defender", "summary"),
    [
        ("Size 0", "Size 0", "hit by 3: 6 lethal, Serious"),
        ("Size 0", "Size 2", "hit by 3: 6 lethal, Minor"),
        ("Size 3", "Size 0", "hit by 3: 9 lethal, Critical"),
        ("Size 3, Missile 3, Weapon: Sword (+0, 4L, short)", "Size 0", "hit by 3: 6 lethal, Serious"),
    ],
)
def test_size_adds_to_every_threshold_and_to_close_damage(top, attacker, defender, summary):
    top.change("Ann", None, attacker)
    top.change("Bo", None, defender)
    assert settled(top, "A", "B", bonus=1).blows[0].summary == summary


@pytest.mark.parametrize(
    ("traits", "weapon", "working"),
    [
        ("Archery 3", "Sling (+0, 1L, medium)", {"Archery": 3}),
        ("Archery 3, Thrown 2", "Short bow (+0, 1L, medium)", {"Archery": 3}),
        ("Archery 3, Thrown 2", "Knife (+0, 1L, short)", {"Thrown": 2}),
        ("Archery 3, Missile 1", "Bow (+0, 1L, long)", {"Missile": 1}),
        ("Archery 3 (Bows +2)", "Bow (+0, 1L, long, specialty bows)", {"Archery": 3, "Bows": 2}),
        ("Melee 3 (Bows)", "Bow (+0, 1L, long, specialty Bows)", {"Missile": 0}),
    ],
)
def test_the_skill_and_specialty_of_a_ranged_weapon(top, traits, weapon, working):
    top.change("Ann", None, f"{traits}, Weapon: {weapon}")
    (blow,) = attack(top, "A", "B", weapon=weapon.partition(" (")[0]).blows
    assert {term.name: term.value for term in blow.offence.terms} == {"Dexterity": 4, **working}
