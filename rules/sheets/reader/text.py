"""Reads a sheet that is text, whether typed, pasted or uploaded, by running the stages in order."""

import re
from collections.abc import Collection

from rules.characters.reserves import Track
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import quote
from rules.sheets.reader.layout.headings import Section, is_trait_group
from rules.sheets.reader.layout.rows import arrange, puts_ratings_first
from rules.sheets.reader.layout.sections import Passage, passages_of
from rules.sheets.reader.layout.tokens import DotStyle, normalise
from rules.sheets.reader.markup.lines import Line, plain_lines
from rules.sheets.reader.meaning import identity, specialties, weapons
from rules.sheets.reader.meaning.charms import CharmReader
from rules.sheets.reader.meaning.choosing import Chooser
from rules.sheets.reader.meaning.fields import ABOUT_THE_CHARACTER, Field, read_field, split_fields
from rules.sheets.reader.meaning.leftovers import Leftovers
from rules.sheets.reader.meaning.mentions import Trust
from rules.sheets.reader.meaning.ranked import take_ranked
from rules.sheets.reader.meaning.ratings import RatingReader, may_rate_a_trait
from rules.sheets.reading import Reading

NOTES_MARK = "--- Notes: nothing below this line is read ---"
_NOTES_MARK = re.compile(r"^[- *#]{0,9}Notes: nothing below this line is read[- *]*$\n?", re.MULTILINE)
_ABOUT_OTHERS = (Section.CHARMS, Section.COMPANION, Section.GEAR, Section.COMBAT)


def read_sheet(
    text: str, *, typed: bool = False, spreadsheet: bool = False, on_the_sheet: Collection[str] = ()
) -> Reading:
    """Reads a sheet, and refuses one in which nothing can be read.

    `on_the_sheet` names the traits that the character has already, if the text is to add to them.
    """
    limits.at_most(len(text), limits.SHEET_BYTES, "characters in a sheet")
    text, *notes = _NOTES_MARK.split("\n".join(text.splitlines()), maxsplit=1)
    reading = Reading(typed)
    lines = arrange(plain_lines(text, spreadsheet))
    _PassageReader(reading, lines).read_all(on_the_sheet)
    if reading.is_empty:
        raise Refusal(_nothing_read(reading))
    reading.notes += "".join(notes).splitlines()
    return reading


def read_typed(text: str | None, on_the_sheet: Collection[str] = ()) -> Reading:
    """Reads what was typed into a command's box, which may have been left out."""
    if text is None or not text.strip():
        return Reading(typed=True)
    return read_sheet(text, typed=True, on_the_sheet=on_the_sheet)


def _nothing_read(reading: Reading) -> str:
    if reading.warnings:
        return next(iter(reading.warnings)).removesuffix(" That part is in the notes.")
    what = "that"
    if reading.notes:
        what = quote(reading.notes[0])
    return (
        f"I found no traits in {what}. Write them like Dexterity 4, Melee 3,"
        f" with ratings from 0 to {limits.RATING}."
    )


class _PassageReader:
    """Hands each passage to the reader for its section."""

    def __init__(self, reading: Reading, lines: list[Line]) -> None:
        self.reading = reading
        self.lines = lines
        self.whole_text = normalise("\n".join(line.text for line in lines))
        self.leftovers = Leftovers()
        self.style = DotStyle.of(self.whole_text)
        out_of_five = len(re.findall(r"\b[0-5] ?/ ?5\b", self.whole_text)) >= 3
        self.ratings = RatingReader(
            reading, self.leftovers, self.style, puts_ratings_first(lines), out_of_five
        )
        self.charms = CharmReader(reading, self.leftovers)
        # In a section of specialties, the last Ability that stood alone on a line.
        self.listed_ability: str | None = None
        self.other_scale = False

    def read_all(self, on_the_sheet: Collection[str]) -> None:
        passages = passages_of(self.lines)
        for passage in passages:
            self._read(passage)
        if not self.reading.typed:
            self._doubt_other_editions()
        if self.other_scale:
            self.reading.warn(weapons.OTHER_SCALE)
        chooser = Chooser(self.reading, self.leftovers, on_the_sheet, self.other_scale)
        chooser.choose(self.ratings.mentions)
        chooser.choose_tracks(self.ratings.tracks)
        self._work_out_experience()
        self._check_against_log()
        identity.settle(self.reading, passages, self.leftovers, self._first_rated_line())
        self.reading.notes += self.leftovers.notes(self.lines)

    def _doubt_other_editions(self) -> None:
        if self.other_scale:
            self._doubt("Soak", "Aggravated Soak", "Health")  # even a bare one is on that scale
        if "guile" in self.whole_text.lower():
            self._doubt("Resolve")  # beside Guile, it is the third edition's figure and not the Attribute

    def _first_rated_line(self) -> int:
        """The number of the first line to rate a known trait other than Essence, or else one past every line."""
        for mention in self.ratings.mentions:
            if mention.known and mention.name != "Essence":
                return mention.passage.line.number
        return len(self.whole_text)

    def _work_out_experience(self) -> None:
        experience = self.ratings.experience
        if "xp" not in self.reading.tracks and {"whole", "spent"} <= experience.keys():
            unspent = experience["whole"] - experience["spent"]
            with self.reading.or_note(f"XP {unspent}"):
                self.reading.add_track(Track("XP", unspent))

    def _check_against_log(self) -> None:
        for name, raised in self.ratings.raised.items():
            rating = self.reading.traits.get(name, 0)
            if len(raised) == 1 and int(raised) > rating and not self.reading.typed:
                self.reading.warn(
                    f"{name} is read as {rating}, though a line in the notes raises it to {raised}."
                )

    def _doubt(self, *names: str) -> None:
        for mention in self.ratings.mentions:
            if mention.name in names:
                mention.trust = Trust.DOUBTFUL
                mention.of_another_edition = True

    def _read(self, passage: Passage) -> None:
        for heading in passage.headings:
            self.leftovers.place_under(passage, heading.line)
        if passage.section is not Section.CHARMS:
            self.charms.end_section()
        if passage.section is not Section.SPECIALTIES:
            self.listed_ability = None
        if passage.is_heading or (passage.section is Section.TRAITS and is_trait_group(passage.text)):
            self.leftovers.use(passage)
            return
        if passage.is_remark:
            self.leftovers.keep(passage, passage.line.kept)
            return
        text = self._read_ranked(passage, self._read_fields(passage))
        if not text.strip(" \t,;"):
            return
        if passage.section is Section.CHARMS and text == passage.text and self.charms.read(passage):
            return
        if passage.section is Section.SPECIALTIES:
            text = self._read_specialties(passage, text)
        elif self._read_weapon(passage, text):
            return
        self._read_ratings(passage, text)

    def _read_fields(self, passage: Passage) -> str:
        """Reads the labelled values in a passage, and returns the rest of it."""
        fields, rest = split_fields(passage.text)
        unread = []
        for field in fields:
            if not self._read_field(passage, field):
                unread.append(field)
        about_the_character = any(field.label in ABOUT_THE_CHARACTER for field in fields)
        if len(unread) < len(fields):
            self.leftovers.use(passage)
        elif not about_the_character or passage.section is Section.CHARMS:
            return passage.text
        for field in unread:
            self.leftovers.keep(passage, field.text)
        return rest

    def _read_field(self, passage: Passage, field: Field) -> bool:
        is_quoted = field.value.startswith('"')
        of_something_else = passage.section in _ABOUT_OTHERS and not self.reading.typed and not is_quoted
        if of_something_else and field.label in (*ABOUT_THE_CHARACTER, "aspect"):
            if passage.section is Section.CHARMS and field.label == "name":
                field = Field("charm", field.value, field.text)
            else:
                return False
        try:
            return read_field(self.reading, field)
        except Refusal as refusal:
            self.reading.object_to(refusal)
            return False

    def _read_ranked(self, passage: Passage, text: str) -> str:
        """Reads ranked characteristics, and returns the rest."""
        if passage.section not in (Section.TRAITS, Section.UNKNOWN) and not self.reading.typed:
            return text
        found, rest = take_ranked(text, self.reading.typed)
        if found:
            self.reading.ranks += found
            self.leftovers.use(passage)
        return rest

    def _read_specialties(self, passage: Passage, text: str) -> str:
        """Reads specialties, and returns the rest, which may be ratings if the section has no clear end."""
        text = normalise(text)
        lone_ability = specialties.trait_with_specialties(text.strip(" \t:"))
        if lone_ability:
            self.listed_ability = lone_ability
            self.leftovers.use(passage)
            return ""
        ability = self.listed_ability
        if passage.beside_traits:
            ability = self.ratings.last_ability
        listed = specialties.read_list(text, ability, self.style)
        for specialty in listed.specialties:
            try:
                self.reading.add_specialty(specialty)
                self.leftovers.use(passage)
            except Refusal as refusal:
                self.reading.object_to(refusal)
                self.leftovers.keep(passage, text)
        return ", ".join(listed.unread)

    def _read_weapon(self, passage: Passage, text: str) -> bool:
        """Returns whether the text is a weapon. If not, notes whether it has another edition's figures."""
        if passage.section is not Section.COMPANION:
            weapon = weapons.weapon_on_line(text)
            if weapon:
                self.reading.weapons.append(weapon)
                self.leftovers.use(passage)
                return True
        if passage.section is not Section.CHARMS and weapons.is_on_another_scale(text):
            self.other_scale = True
        return False

    def _read_ratings(self, passage: Passage, text: str) -> None:
        if passage.section is Section.TRAITS or may_rate_a_trait(passage, text):
            self.ratings.read(passage, text)
        else:
            self.leftovers.keep(passage, text.strip(" \t,;"))
