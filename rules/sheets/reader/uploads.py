"""Chooses the reader for a file or a paste."""

import json
import re
from pathlib import PurePath

from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import quote
from rules.sheets.format.text import is_export, read_export, split_sheets
from rules.sheets.reader.anathema import ROOT, parse_xml, read_anathema
from rules.sheets.reader.blocks import stat_blocks
from rules.sheets.reader.builders import read_json
from rules.sheets.reader.markup.html import is_page
from rules.sheets.reader.text import MOST_ENTRIES, read_sheet
from rules.sheets.reading import Reading

ACCEPTED = (
    "A sheet can be text, Markdown, wiki markup, HTML, CSV or TSV, a builder's JSON, or Anathema's .ecg."
)
_XML = re.compile(rf"\s*(?:<\?xml|<!DOCTYPE|<!ENTITY|<{ROOT})", re.IGNORECASE)
_JSON = re.compile(r'\s*[{\[][\s{\[]*"[^"\n]*"\s*:')


def read_upload(text: str, filename: str) -> list[Reading]:
    """Reads each of the characters in a file. One that has no name takes the file's."""
    readings = _read_by_kind(text, filename)
    readings[0].title = readings[0].title or PurePath(filename).stem.replace("_", " ")[: limits.NAME]
    return readings


def _read_by_kind(text: str, filename: str) -> list[Reading]:
    suffix = PurePath(filename).suffix.lower()
    if suffix == ".json" or _JSON.match(text):
        return _read_json(text, filename)
    if suffix in (".ecg", ".xml") or (_XML.match(text) and not is_page(text)):
        root = parse_xml(text)
        if root.tag != ROOT:
            raise Refusal(f"{quote(filename)} is XML, but not from Anathema. {ACCEPTED}")
        return [read_anathema(root)]
    sheets = split_sheets(text)
    if len(sheets) == 1:
        if is_export(sheets[0]):
            return [read_export(sheets[0])]
        sheets = stat_blocks(text)
    limits.at_most(len(sheets), limits.SHEETS_IN_A_FILE, "characters' sheets in one file")
    spreadsheet = suffix in (".csv", ".tsv")
    total = sum(len(each) + 1 for each in sheets)
    shares = [MOST_ENTRIES * (len(each) + 1) // total for each in sheets]
    return [read_pasted(each, spreadsheet, share) for each, share in zip(sheets, shares, strict=True)]


def read_pasted(text: str, spreadsheet: bool = False, most_entries: int = MOST_ENTRIES) -> Reading:
    """Reads a sheet that is text: strictly if it is one of our exports, and otherwise by guessing."""
    if is_export(text):
        return read_export(text)
    return read_sheet(text, spreadsheet, most_entries)


def _read_json(text: str, filename: str) -> list[Reading]:
    if "Dramaturge table" in text[:100]:
        raise Refusal(f"{quote(filename)} is a table's export, which goes to /table import.")
    try:
        saved = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{quote(filename)} is malformed JSON: {error}. Save it again.") from None
    readings = read_json(saved)
    if not readings or not all(each.traits for each in readings):
        raise Refusal(
            f'{quote(filename)} is JSON, but I found no traits in it, such as "strength": 3. {ACCEPTED}'
        )
    return readings
