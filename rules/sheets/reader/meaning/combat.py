"""Reads what a sheet gives for a fight: weapons, armour, and totals such as soak, DVs and a quick character's pools."""

import re
from dataclasses import dataclass
from functools import lru_cache

from rules.characters import traits
from rules.characters.levels import Harm
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import straighten
from rules.sheets import trait_names
from rules.sheets.format import fighting
from rules.sheets.gear import as_a_note, sort_of_gear
from rules.sheets.reader.layout.headings import OF_FIGURES, Section
from rules.sheets.reader.layout.sections import Passage
from rules.sheets.reader.meaning import weapons
from rules.sheets.reading import Reading

UNREAD_FIGURES = (
    "Some figures for a fight are only in the notes. If you need them too, add lines such as"
    " “Weapon: Sword (+2, 4L, speed 5, defence +1)” and “Armour: Mail (4L/5B)”."
)
_OTHER_SCALE = re.compile(
    r"\d ?[lb] ?/ ?\+?\d+ ?[lb]\b|\bhardness\W{0,3}\d|-0\b.{0,12}-1\b|\b(?:dodge|parry) ?m?dv\b|\bincap|\bevasion:? \d"
    r"|\b(?:speed|spd)\W{0,3}\d.{0,20}\bacc|\bacc(?:uracy)?\W{0,3}\d+.{0,20}\b(?:damage|dmg)"
)
_BY_HARM = r"\+?\d{1,2} ?[lba](?: ?/ ?\+?\d{1,2} ?[lba]){1,2}\b"
_ARMOUR = re.compile(
    r"(?:armou?r: ?)?(?P<name>[^\W\d_][^:\d\t]{2,63}?)[\s:(,-]*+"
    rf"(?:soak:? ?)?(?P<soak>{_BY_HARM})(?P<rest>.{{0,100}})",
    re.I,
)
_START = r"(?:^|(?<=[,;\t|·(\d]))\s*+"
_NUMBER = r"[ :=\t]*+(?:[\[(].{1,160}= ?|natural )?(\d{1,2})(?: dice)?(?![\w/+]| ?[+x*])"
_END = r"(?=\s*(?:$|[,;\t.]))"
_TOTALS = {
    rf"{_START}(?:dodge dv|ddv|dodge defen[cs]e value|evasion){_NUMBER}": traits.DODGE_DV,
    rf"{_START}(?:parry dv|pdv|parry defen[cs]e value|parry){_NUMBER}": traits.PARRY_DV,
    rf"{_START}join battle{_NUMBER}": traits.JOIN_BATTLE,
    rf"{_START}hardness[ :=]*+(\d{{1,2}})(?:[lb]/\d{{1,2}}[lb])?(?![\w/])": traits.HARDNESS,
    rf"{_START}attack:? (\d{{1,2}}){_END}": traits.ATTACK,
    rf"{_START}defen[cs]e:? (\d{{1,2}}){_END}": traits.DEFENCE,
    **{rf"{_START}damage:? (\d{{1,2}}){harm[0]}{_END}": trait for harm, trait in traits.DAMAGES.items()},
}
_SOAK = re.compile(rf"{_START}(?:total )?soak[ :=\t]*+(?!\+)({_BY_HARM})", re.IGNORECASE)
_SOAK_AND_HARDNESS = re.compile(rf"{_START}soak ?/ ?hardness[ :=]*+(\d{{1,2}})/(\d{{1,2}})", re.IGNORECASE)
_EXTRA = re.compile(rf"(?:^|(?<=[,;]))\s*+extra{_END}", re.IGNORECASE)
_POOL = re.compile(
    r"(?:^(?:actions: ?)?|(?<=[,;] ))([A-Z][A-Za-z ]{2,30}):? (\d{1,2}) dice(?=\s*(?:$|[,;.(]))", re.I
)
_HAS_A_TOTAL = re.compile("d[vp]|defen|evasion|parry|join|hardness|attack|damage|soak|extra|dice")
_NOT_THEIR_OWN = re.compile(r"\b(?:mass|social) combat\b|\bbattle ?group", re.IGNORECASE)


@lru_cache(maxsize=1)  # each mention in a passage asks
def is_on_another_scale(text: str) -> bool:
    return bool(_OTHER_SCALE.search(text.lower()))


def has_figures(note: str) -> bool:
    return is_on_another_scale(note) or bool(re.search(r"(?i)\bsoak\W{0,3}\d", note))


@dataclass
class CombatReader:
    reading: Reading
    _name_above: str = ""  # that of some gear, alone on the last line

    def read(self, passage: Passage, text: str) -> str:
        """Reads a passage's figures for a fight, and returns the rest of it."""
        name_above, self._name_above = self._name_above, ""
        is_about_others = any(_NOT_THEIR_OWN.search(each.text) for each in passage.headings)
        if is_about_others or passage.section in (Section.COMPANION, Section.EXPERIENCE):
            return text
        straight = straighten(text)
        try:
            rest = self._read(passage, straight, name_above)
        except Refusal as refusal:
            self.reading.object_to(refusal)
            return text
        if rest == straight:
            return text
        passage.use()
        return rest

    def _read(self, passage: Passage, text: str, name_above: str) -> str:
        weapon = weapons.weapon_on_line(text)
        if weapon:
            if not weapons.add_weapon(self.reading, *weapon):
                return text
            if text.count("(") > weapon[0].count("("):  # what is in its other brackets isn't read
                passage.keep(text)
            return ""
        if self._read_armour(f"{name_above} {text}".strip()):
            return ""
        name = text.strip(" \t:-.")
        is_a_name = len(name) <= limits.NAME and name.istitle() and not re.search(r"[\d\t]", name)
        if is_a_name and sort_of_gear(name):
            self._name_above = name
        if passage.section is Section.GEAR:
            self._note_gear(text)
        if passage.section in OF_FIGURES and _HAS_A_TOTAL.search(text.lower()) and len(text) <= limits.TEXT:
            return self._without_totals(text)
        return text

    def _read_armour(self, text: str) -> bool:
        found = "/" in text and _ARMOUR.fullmatch(text)
        if not found or self.reading.armour or found["name"].lower().endswith("soak"):
            return False
        if sort_of_gear(found["name"]) != "armour" and "mob" not in found["rest"].lower():
            return False
        figures = re.findall(r"(?:mob|hard)[a-z ]*:? ?[+-]?\d+", found["rest"], re.IGNORECASE)
        figures = figures or [f"mobility {cell}" for cell in re.findall(r"\t *(-\d)\b", found["rest"])[:1]]
        fighting.read_armour(self.reading, f"{found['name']} ({', '.join([found['soak'], *figures])})")
        return True

    def _note_gear(self, text: str) -> None:
        for name in re.split(r"[,;\t]", text.rpartition(":")[2] or text):
            name = name.strip(" .:")
            if len(name.split()) <= 4 and not re.search(r"\d", name) and sort_of_gear(name):
                self.reading.notes.append(as_a_note(name))

    def _without_totals(self, text: str) -> str:
        """Reads each total, the first time that the sheet gives it, and takes it out of the text."""
        if not self.reading.has(traits.SOAKS[Harm.LETHAL]):
            if soak := _SOAK.search(text):
                fighting.read_total(self.reading, f"Soak {soak[1].replace('+', '')}")
                text = _cut(text, soak)
            elif both := _SOAK_AND_HARDNESS.search(text):
                for trait in traits.SOAKS.values():
                    self.reading.rate(trait, both[1])
                self.reading.rate(traits.HARDNESS, both[2])
                text = _cut(text, both)
        for pattern, trait in _TOTALS.items():
            if not self.reading.has(trait) and (found := re.search(pattern, text, re.IGNORECASE)):
                self.reading.rate(trait, found[1])
                text = _cut(text, found)
        if self.reading.has(traits.ATTACK) and (extra := _EXTRA.search(text)):
            self.reading.rate(traits.EXTRA, "1")
            text = _cut(text, extra)
        return _POOL.sub(self._read_pool, text)

    def _read_pool(self, pool: re.Match[str]) -> str:
        """Keeps a quick character's pool as a trait of that name, which can then be rolled alone."""
        name = trait_names.exact_name(pool[1]) or trait_names.capitalised(pool[1].strip())
        if self.reading.has(name) or name.lower() in ("join battle", "roll", "cost", "damage"):
            return pool[0]
        self.reading.rate(name, pool[2])
        return ""


def _cut(text: str, found: re.Match[str]) -> str:
    return f"{text[: found.start()]}, {text[found.end() :]}".strip(" ,;")
