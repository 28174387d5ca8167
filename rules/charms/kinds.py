"""Every kind of effect: how it is written, how it is said, and what it bears on.

To add one, add its Figure, its entry here, and one hook where that figure is worked out.
"""

from collections.abc import Collection, Mapping
from enum import Enum, auto
from typing import NamedTuple

from rules.characters.effects import ATTACKS, DODGE, PARRY, Effect, Figure
from rules.characters.fight_kind import FightKind
from rules.characters.levels import Harm


class Bears(Enum):
    ON_ANY_ROLL = auto()
    ON_D10S = auto()  # how a pool's dice are thrown and counted
    ON_AN_ATTACK = auto()
    ON_A_DEFENCE = auto()
    ON_THE_TURN = auto()  # so even an instant one lasts for the rest of it
    AT_ONCE = auto()
    OVER_TIME = auto()  # so an instant one would do nothing


class Kind(NamedTuple):
    bears: Bears
    said: str  # `{signed}` and `{number}` are its amount, and `{only_on}` what it is limited to
    wordings: list[str]  # patterns, in which `#` is an amount, and `±` one with any sign
    limited: Mapping[str, str] = {}  # more of those, each with what it limits the effect to
    adds_up: bool = True  # when it is bought several times
    fights: Collection[FightKind] = tuple(FightKind)  # in which it means anything

    @property
    def is_signed(self) -> bool:
        """Whether its amount is a bonus or a penalty."""
        return any("±" in wording for wording in (*self.wordings, *self.limited))


_DEFENCE = "(?:defen[cs]es?|dvs?)"
_THEIR = "(?:their|the target's|target's|the defender's|the opponent's|opponent's|enemy)"
_IGNORE = "(?:ignore|negate)s?(?: all| any| your)?"
_SLOTS = {f"± {each} slots?": f"{each.title()} Slots" for each in ("minor", "serious", "critical")}
_SOAKS = {f"±(?: {harm}|{harm[0]}) soak": str(harm) for harm in Harm}

KINDS = {
    Figure.ROLL: Kind(
        Bears.ON_ANY_ROLL,
        "{signed}",
        ["±", "± (?:bonus |extra )?(?:d|die|dice)"],
        limited={"± (?:attacks?|accuracy)": ATTACKS},
    ),
    Figure.SUCCESSES: Kind(
        Bears.ON_ANY_ROLL,
        "{signed} {successes}",
        ["± (?:automatic |auto |bonus )?(?:s|sux|success(?:es)?)"],
    ),
    Figure.DIFFICULTY: Kind(Bears.OVER_TIME, "{signed} difficulty", ["± difficulty"]),
    Figure.TARGET: Kind(
        Bears.ON_D10S, "target {number}", ["(?:target(?: number)?|tn)(?: of| is)? #"], adds_up=False
    ),
    Figure.DOUBLES: Kind(
        Bears.ON_D10S, "double {number}s", ["doubles? #'?s", "#'?s count (?:double|twice)"], adds_up=False
    ),
    Figure.REROLL_LOW: Kind(
        Bears.ON_D10S, "reroll {number}s", ["re-?rolls?(?: all| any)? (1)'?s"], adds_up=False
    ),
    Figure.REROLL: Kind(
        Bears.ON_D10S,
        "a reroll, of which the better stands",
        ["(?:a )?re-?roll(?: (?:the|a)(?: whole)? roll)?", "roll twice"],
        adds_up=False,
    ),
    Figure.CONVERTED: Kind(
        Bears.ON_D10S,
        "{number} of the dice become successes",
        [
            "# (?:die|dice) becomes? (?:an? )?(?:automatic )?success(?:es)?",
            "(?:convert|turn)s? # (?:die|dice) (?:in)?to (?:an? )?(?:automatic )?success(?:es)?",
        ],
    ),
    Figure.NO_WOUNDS: Kind(
        Bears.ON_D10S, "no wound penalty", [f"(?:{_IGNORE}|no) wound(?:s| penalty| penalties)"], adds_up=False
    ),
    Figure.NO_PENALTIES: Kind(Bears.ON_D10S, "no penalties", [f"(?:{_IGNORE}|no) penalties"], adds_up=False),
    Figure.DAMAGE: Kind(
        Bears.ON_AN_ATTACK,
        "{signed} damage",
        [
            "± (?:(?:die|dice) (?:of )?)?(?:raw |base |extra |bonus )?(?:damage|dmg)(?: dice| die)?",
            "±[lb](?: damage)?",
        ],
    ),
    Figure.AGGRAVATED: Kind(
        Bears.ON_AN_ATTACK, "aggravated damage", ["(?:damage is )?aggravated(?: damage)?"], adds_up=False
    ),
    Figure.SURE_HIT: Kind(
        Bears.ON_AN_ATTACK,
        "a perfect attack",
        ["(?:a )?perfect attack", "always hits", "can(?:no|')t miss"],
        adds_up=False,
    ),
    Figure.UNDODGEABLE: Kind(
        Bears.ON_AN_ATTACK, "undodgeable", ["undodge?able", "can(?:no|')t be dodged"], adds_up=False
    ),
    Figure.UNBLOCKABLE: Kind(
        Bears.ON_AN_ATTACK,
        "unblockable",
        ["unblockable", "can(?:no|')t be (?:blocked|parried)"],
        adds_up=False,
    ),
    Figure.THEIR_DEFENCE: Kind(Bears.ON_AN_ATTACK, "{signed} to their defence", [f"± {_THEIR} {_DEFENCE}"]),
    Figure.NO_ARMOUR: Kind(
        Bears.ON_AN_ATTACK,
        "their armour is ignored",
        [f"(?:{_IGNORE}|bypass(?:es)?) armou?r(?: soak)?"],
        adds_up=False,
    ),
    Figure.DOUBLE_EXTRA: Kind(
        Bears.ON_AN_ATTACK,
        "extra successes count twice",
        ["doubles? (?:the )?(?:extra|threshold) successes", "extra successes count (?:twice|double)"],
        adds_up=False,
    ),
    Figure.KNOCKDOWN: Kind(
        Bears.ON_AN_ATTACK,
        "knockdown",
        ["knock-?down", "knocks? (?:them |the target )?down"],
        adds_up=False,
        fights=[FightKind.FUDGE],
    ),
    Figure.DEFENCE: Kind(
        Bears.ON_A_DEFENCE,
        "{signed} defence",
        [f"± {_DEFENCE}"],
        limited={"± (?:dodge(?: dv)?|ddv)": DODGE, "± (?:parry(?: dv)?|pdv)": PARRY},
    ),
    Figure.SOAK: Kind(Bears.ON_A_DEFENCE, "{signed} soak", ["± soak"], limited=_SOAKS),
    Figure.PERFECT: Kind(
        Bears.ON_A_DEFENCE,
        "a perfect defence",
        ["(?:a )?perfect defen[cs]e"],
        limited={"(?:a )?perfect dodge": DODGE, "(?:a )?perfect (?:parry|block)": PARRY},
        adds_up=False,
    ),
    Figure.COUNTERATTACK: Kind(
        Bears.ON_A_DEFENCE, "a counterattack", ["(?:a )?counter[ -]?attack"], adds_up=False
    ),
    Figure.FREE_DEFENCE: Kind(
        Bears.ON_A_DEFENCE,
        "a free defence",
        [],
        limited={"(?:a )?(?:free|reflexive) dodge": DODGE, "(?:a )?(?:free|reflexive) parry": PARRY},
        adds_up=False,
        fights=[FightKind.FIRST],
    ),
    Figure.ACTIONS: Kind(
        Bears.ON_THE_TURN,
        "{number} extra {actions}",
        [
            "± (?:(?:extra|additional) )?actions?",
            "± (?:extra|additional) attacks?",
            "(?:an )?extra (?:action|attack)",
        ],
    ),
    Figure.LEAP: Kind(Bears.ON_THE_TURN, "{signed} yards of leap", ["± (?:yards? (?:of )?)?(?:leap|jump)s?"]),
    Figure.LEAP_TIMES: Kind(
        Bears.ON_THE_TURN,
        "×{number} leap",
        ["x ?# (?:leap|jump)s?", "(?:leap|jump)s? x ?#", "#x leap"],
        adds_up=False,
    ),
    Figure.SPEED_TIMES: Kind(
        Bears.ON_THE_TURN,
        "×{number} speed",
        ["x ?# (?:speed|movement)", "(?:speed|movement) x ?#", "#x speed"],
        adds_up=False,
    ),
    Figure.FASTER: Kind(
        Bears.OVER_TIME, "Intervals {number} {steps} faster", ["intervals? (?:are )?# steps? faster"]
    ),
    Figure.HEALING: Kind(
        Bears.AT_ONCE,
        "heals {number}",
        ["heals? #(?: (?:health )?(?:levels?|box(?:es)?)| health| hls?)?"],
    ),
    Figure.REGAINED: Kind(
        Bears.AT_ONCE,
        "regains {number} {only_on}",
        [],
        limited={
            "(?:regain|gain|recover|restore)s? # ?(?:m|motes?)": "Motes",
            "(?:regain|gain|recover|restore)s? # ?(?:wp|willpower)": "Willpower",
        },
    ),
    # Any other trait is read by its name.
    Figure.TRAIT: Kind(
        Bears.ON_ANY_ROLL,
        "{signed} {only_on}",
        [],
        limited={**_SLOTS, "± (?:health )?(?:box(?:es)?|levels?)": "Health"},
    ),
}


def bears(effect: Effect) -> Bears:
    return KINDS[effect.figure].bears


def is_for_a_roll(effect: Effect) -> bool:
    return bears(effect) not in (Bears.ON_THE_TURN, Bears.AT_ONCE)


def figures_that(bear: Bears) -> tuple[Figure, ...]:
    return tuple(figure for figure, kind in KINDS.items() if kind.bears is bear)
