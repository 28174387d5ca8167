"""Reads a sheet that is text, whether typed, pasted or uploaded, by running the stages in order."""

import re

from rules.characters.reserves import Track
from rules.core.errors import Refusal
from rules.sheets.format.dots import DotStyle
from rules.sheets.format.text import split_notes
from rules.sheets.reader.layout.headings import Section, is_trait_group
from rules.sheets.reader.layout.rows import arrange, puts_ratings_first
from rules.sheets.reader.layout.sections import Passage, passages_of
from rules.sheets.reader.layout.tokens import normalise
from rules.sheets.reader.markup.lines import Line, plain_lines
from rules.sheets.reader.meaning import identity, specialties, weapons
from rules.sheets.reader.meaning.charms import CharmReader
from rules.sheets.reader.meaning.choosing import Chooser
from rules.sheets.reader.meaning.fields import read_fields, read_if_quoted
from rules.sheets.reader.meaning.leftovers import Leftovers
from rules.sheets.reader.meaning.mentions import Trust
from rules.sheets.reader.meaning.ranked import ranked_in
from rules.sheets.reader.meaning.ratings import RatingReader, may_rate_a_trait
from rules.sheets.reading import Reading


def read_sheet(text: str, spreadsheet: bool = False) -> Reading:
    """Reads somebody else's kind of sheet, and refuses one in which nothing can be read."""
    lines, notes = split_notes(text)
    reading = Reading()
    # What is in quotes is taken as it stands, so those lines are read before any markup is taken out.
    lines = ["" if read_if_quoted(reading, line) else line for line in lines]
    _PassageReader(reading, arrange(plain_lines("\n".join(lines), spreadsheet))).read_all()
    reading.require_something()
    reading.notes += notes
    return reading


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

    def read_all(self) -> None:
        passages = passages_of(self.lines)
        for passage in passages:
            self._read(passage)
        self._doubt_other_editions()
        if self.other_scale:
            self.reading.warn(weapons.OTHER_SCALE)
        chooser = Chooser(self.reading, self.leftovers, self.other_scale)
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
            if len(raised) == 1 and int(raised) > rating:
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
        text = read_fields(self.reading, passage, self.leftovers)
        if not text.strip(" \t,;"):
            return
        if passage.section in (Section.TRAITS, Section.UNKNOWN) and (ranks := ranked_in(text)):
            self.reading.ranks += ranks
            self.leftovers.use(passage)
            return
        if passage.section is Section.CHARMS and text == passage.text and self.charms.read(passage):
            return
        if passage.section is Section.SPECIALTIES:
            text = self._read_specialties(passage, text)
        elif self._read_weapon(passage, text):
            return
        self._read_ratings(passage, text)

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
