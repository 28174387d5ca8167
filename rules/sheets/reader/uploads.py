"""Chooses the reader for a file or a paste."""

import json
import re
from pathlib import PurePath

from rules.core.errors import Refusal
from rules.core.text import quote
from rules.sheets.format.text import is_export, read_export
from rules.sheets.reader.anathema import ROOT, parse_xml, read_anathema
from rules.sheets.reader.markup.html import is_page
from rules.sheets.reader.text import read_sheet
from rules.sheets.reading import Reading

ACCEPTED = "A sheet can be text, Markdown, wiki markup, HTML, CSV or TSV, or an .ecg file from Anathema."
_XML = re.compile(rf"\s*(?:<\?xml|<!DOCTYPE|<!ENTITY|<{ROOT})", re.IGNORECASE)


def read_upload(text: str, filename: str) -> Reading:
    suffix = PurePath(filename).suffix.lower()
    if suffix == ".json" or _is_json(text):
        message = f"{quote(filename)} is JSON, which I can't read as a sheet. {ACCEPTED}"
        if "Dramaturge table" in text[:100]:
            message += " A table's export goes to /table import."
        raise Refusal(message)
    if suffix in (".ecg", ".xml") or (_XML.match(text) and not is_page(text)):
        root = parse_xml(text)
        if root.tag != ROOT:
            raise Refusal(f"{quote(filename)} is XML, but not from Anathema. {ACCEPTED}")
        return read_anathema(root)
    return read_pasted(text, spreadsheet=suffix in (".csv", ".tsv"))


def read_pasted(text: str, spreadsheet: bool = False) -> Reading:
    """Reads a sheet that is text: strictly if it is one of our exports, and otherwise by guessing."""
    if is_export(text):
        return read_export(text)
    return read_sheet(text, spreadsheet)


def _is_json(text: str) -> bool:
    if not re.match(r'\s*[{\[][\s{\[]*"', text):
        return False
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True
