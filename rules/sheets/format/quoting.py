"""Puts a value in double quotes, as a spreadsheet would, so that it is read back exactly as it stands."""

import re

# A phone curls the quotes that somebody types.
QUOTED = r'(?:(?:"[^"]*+")++|["“„][^"“”„]*+["“”])'
PLAIN_WORDS = re.compile(r"[^\W\d_]{2,}(?:[ '-][^\W\d_]+)*")


def in_quotes(text: str) -> str:
    doubled = text.replace('"', '""')
    return f'"{doubled}"'


def quoted_if_needed(text: str) -> str:
    if PLAIN_WORDS.fullmatch(text):
        return text
    return in_quotes(text)


def is_quoted(value: str) -> bool:
    return bool(re.fullmatch(QUOTED, value.strip()))


def unquote(value: str) -> str:
    if is_quoted(value):
        return value.strip()[1:-1].replace('""', '"')
    return value.strip()
