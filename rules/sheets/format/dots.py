"""Counts a rating that is drawn in dots, such as `●●○`, `@@...` or `xx___`."""

import re
from dataclasses import dataclass

_FULL = "●•⬤◉⚫■★◆◘▪◼◾⬛♦✦⦿⏺☒☑▣█🔴🟠🟡🟢🔵🟣🟤⭐"
_EMPTY = "○◯◦⚪□☆◇◻◽⬜▫☐⭘⭕◌░♢"
DRAWN = _FULL + _EMPTY
_EITHER = "oO0∙·Ø"  # a dot on some sheets, and the lack of one on others
_BOXES = tuple("■□☐☑☒▣")
_FILLER = "._-"

# Signs that make dots only where they stand clear of any word.
_TYPED_GROUP = rf"(?:(?<!\w)[xXoOØ]|(?<!\w)0(?=0)|[@*∙·]|\#(?=[\#._-]))[xX@*\#{_EITHER}{_FILLER}]*+(?!\w)"
_DRAWN_GROUP = rf"[{_FULL}{_EMPTY}]++(?:[{_EITHER}{_FILLER}]++(?![^\W_]))?+"
_GROUP = f"(?:{_DRAWN_GROUP}|{_TYPED_GROUP})"
DOTS = rf"{_GROUP}(?:\ {_GROUP})*+"


@dataclass(frozen=True)
class DotStyle:
    """What a sheet means by the signs that sheets differ on, from how it uses them elsewhere."""

    full: frozenset[str] = frozenset()
    empty: frozenset[str] = frozenset()

    @classmethod
    def of(cls, text: str) -> "DotStyle":
        groups = {dots.replace(" ", "") for dots in re.findall(DOTS, text, re.VERBOSE)}
        full: set[str] = set()
        empty: set[str] = set()
        for group in groups:
            first_sign = group[0]
            later_signs = group.lstrip(first_sign)
            empty.update(sign for sign in later_signs if sign in _EITHER)
            if len(group) > 1 and group[1:] != "." and group != "**":
                full.add(first_sign)
        if re.search(r"[a-z]:? \*\*(?![\w*])", text):  # elsewhere, two stars are what is left of bold
            full.add("*")
        return cls(frozenset(full - empty), frozenset(empty))

    def count(self, dots: str) -> int | None:
        """Counts how many of the dots are full.

        None for a lone x, star or box on a sheet that draws no dots with it: that marks a favoured Ability.
        """
        first, *others = dots.split(" ")
        sign = first[0]
        if sign in self.empty:
            return 0
        is_lone_box = dots in _BOXES
        if not others and sign not in self.full and (is_lone_box or sign not in DRAWN):
            return None
        total = _full_signs(first)
        last = first
        for group in others:
            # One dot on its own, after a group of them, is the next trait's mark.
            if group[0] != sign or last.strip(sign) or (group == sign and len(last) not in (1, 5)):
                break
            total += _full_signs(group)
            last = group
        return total


def _full_signs(group: str) -> int:
    if group[0] in DRAWN:
        return sum(sign in _FULL for sign in group)
    return len(group) - len(group.lstrip(group[0]))
