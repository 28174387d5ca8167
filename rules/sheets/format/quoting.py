"""A value in double quotes is taken as it stands. Its signs are hidden from the stages that look for markup."""

import re

QUOTED = r'(?:"[^"\n]{0,1000}+")++'
_AFTER_A_LABEL = re.compile(rf"(?<=[:=]) ?{QUOTED}")
_PRIVATE_USE = 0xF0000  # a plane of Unicode in which no character means anything
_SIGN = re.compile(r"[^\w\U0000fffe-\U0010ffff]|_")
_HIDDEN = re.compile("[\U000f0000-\U000ffffd]")


def hide(text: str) -> str:
    return _SIGN.sub(lambda sign: chr(_PRIVATE_USE + ord(sign[0])), text)


def unhide(text: str) -> str:
    return _HIDDEN.sub(lambda sign: chr(ord(sign[0]) - _PRIVATE_USE), text)


def hide_quoted_values(text: str) -> str:
    return _AFTER_A_LABEL.sub(_hide_inside, text)


def _hide_inside(value: re.Match[str]) -> str:
    space, _, rest = value[0].partition('"')
    return f'{space}"{hide(rest[:-1])}"'


def in_quotes(text: str) -> str:
    """As a spreadsheet would write it."""
    doubled = text.replace('"', '""')
    return f'"{doubled}"'


def unquote(value: str) -> str:
    text = unhide(value.strip())
    if re.fullmatch(QUOTED, text):
        return text[1:-1].replace('""', '"')
    return text
