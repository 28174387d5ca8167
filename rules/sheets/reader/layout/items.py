"""Splits a passage into a run of items: each some words, their rating, and whatever qualifies it."""

from dataclasses import dataclass, field

from rules.characters.traits import FIGHT_FIGURES, KNOWN_BY_KEY
from rules.sheets.format.dots import DotStyle
from rules.sheets.reader.layout.headings import WORDS_OVER_TRAITS
from rules.sheets.reader.layout.tokens import Kind, Token, normalise, tokens_of
from rules.sheets.trait_names import abbreviated_name, could_be_home_made, exact_name

# What sheets put beside a favoured trait.
MARKS = {"x", "c", "f", "s", "y", "yes", "caste", "favored", "favoured", "fav", "supernal"}
_PUNCTUATION = (Kind.COLON, Kind.COMMA, Kind.GAP)
_FILLERS = {"and", "dot", "dots", "/", *MARKS}
_CLUTTER = {*_FILLERS, *WORDS_OVER_TRAITS, "martial", "arts"}
_CLUTTER |= {key for key, name in KNOWN_BY_KEY.items() if name not in FIGHT_FIGURES}


def are_clutter(words: list[str]) -> bool:
    """Tells whether the words are only headings, marks and names of traits, which aren't worth a note."""
    return _CLUTTER.issuperset(map(str.lower, words))


@dataclass
class Item:
    start: int
    label: str = ""  # the last one before it on its line, as in `Physical: Strength 3`
    words: list[str] = field(default_factory=list)
    aside: str = ""  # between its words and its rating, as in `Craft (Fire) 3`
    rating: Token | None = None
    after: list[Token] = field(default_factory=list)
    runs_on: bool = False  # no punctuation parts it from the item before
    added: bool = False  # it follows a plus sign
    counted: bool = False  # it follows a number of its own, as in `5 motes`
    text: str = ""

    @property
    def name(self) -> str:
        return " ".join(self.words)

    @property
    def bare_name(self) -> str:
        """Returns the name without what may stand beside one: marks, a caste, or traits with no rating."""
        if len(self.words) < 2:
            return self.name
        words = list(self.words)
        while len(words) > 1 and words[-1].lower() in _FILLERS:
            words.pop()
        for size in 2, 1:
            ending = " ".join(words[-size:])
            if (exact_name(ending) or abbreviated_name(ending)) and are_clutter(words[:-size]):
                return ending
        while len(words) > 1 and words[0].lower() in _FILLERS:
            words.pop(0)
        return " ".join(words)

    @property
    def is_prose(self) -> bool:
        small_words = [word for word in self.words if word.islower() and word not in _FILLERS]
        if not small_words or are_clutter(self.words):
            return False
        ends_with_a_trait = self.words[-1][0].isupper() and exact_name(self.words[-1])
        if ends_with_a_trait and len(self.words) > 1 and self.words[-2] in small_words:
            return not could_be_home_made(self.name)
        return len(self.words) > 4 and len(small_words) > 2

    @property
    def is_closed(self) -> bool:
        """Tells whether the next word starts another item."""
        return self.rating is not None or bool(self.after)

    @property
    def ends_with_plus(self) -> bool:
        return bool(self.after) and self.after[-1].kind is Kind.PLUS


def items_of(text: str, style: DotStyle, ratings_first: bool) -> list[Item]:
    text = normalise(text)
    tokens = tokens_of(text, style)
    if ratings_first:
        tokens = _with_ratings_last(tokens)
    items = [Item(0)]
    punctuation: Kind | None = None  # since the last word or rating
    for token in _without_marks(tokens):
        item = items[-1]
        if token.kind is Kind.COLON:
            item.counted = False
        # A slash before the rating is part of the name.
        if token.kind in _PUNCTUATION or (token.kind is Kind.SLASH and item.is_closed):
            is_gap_after_colon = punctuation is Kind.COLON and token.kind is Kind.GAP
            if not is_gap_after_colon:
                punctuation = token.kind
            continue
        if token.kind is Kind.SLASH:
            if item.words:
                item.words.append("/")
        elif token.kind is Kind.WORD:
            _add_word(items, token, punctuation)
        elif punctuation is Kind.COMMA and item.is_closed:
            items.append(Item(token.start, item.label, after=[token]))
        else:
            if item.runs_on and punctuation is Kind.COMMA:
                item.counted = True
            _add_to(item, token)
        punctuation = None
    ends = [*(item.start for item in items[1:]), len(text)]
    for item, end in zip(items, ends, strict=True):
        item.text = text[item.start : end].strip(" \t,;/")
    return [item for item in items if item.words or item.is_closed or item.aside]


def _without_marks(tokens: list[Token]) -> list[Token]:
    """Drops each mark that stands between a name and its rating, such as the F in `Strength | F | ●●●`."""
    kept: list[Token] = []
    for token in tokens:
        if token.is_rating and len(kept) > 1:
            words = [each for each in kept[-4:] if each.kind is not Kind.GAP][-2:]
            if [each.kind for each in words] == [Kind.WORD, Kind.WORD] and words[1].text.lower() in MARKS:
                kept[-4:] = [each for each in kept[-4:] if each is not words[1]]
        kept.append(token)
    return kept


def _add_word(items: list[Item], word: Token, punctuation: Kind | None) -> None:
    item = items[-1]
    if punctuation is Kind.COLON and item.words and not item.is_closed:  # the words so far were a label
        item.label = item.name
        item.words = [word.text]
        item.aside = ""
    elif item.is_closed or (punctuation and item.words) or item.aside:
        new = Item(word.start, item.label, [word.text])
        new.runs_on = punctuation is None
        new.counted = new.runs_on and item.rating is not None and not item.words
        new.added = item.ends_with_plus
        items.append(new)
    else:
        item.words.append(word.text)


def _add_to(item: Item, token: Token) -> None:
    could_be_a_mark = item.rating and item.rating.text in ("*", "**", "x", "X", "■") and not item.after
    if could_be_a_mark and token.is_rating and not token.bracketed and not token.text.startswith("+"):
        item.rating = token  # as in `Archery * 3`
    elif item.is_closed:
        item.after.append(token)
    elif token.is_rating:
        item.rating = token
    elif token.kind is Kind.ASIDE:
        item.aside = f"{item.aside}, {token.text}".removeprefix(", ")
    elif token.kind is Kind.FIGURE or (token.kind is Kind.PLUS and item.words):
        item.after.append(token)


def _with_ratings_last(tokens: list[Token]) -> list[Token]:
    """Puts `●●● Strength ●● Wits` in the usual order, with each name before its rating."""
    if not (tokens and tokens[0].is_rating):
        return tokens
    if len(tokens) > 1 and tokens[0].kind is Kind.NUMBER and tokens[1].text in ("mote", "motes"):  # a price
        return tokens
    ordered: list[Token] = []
    waiting: list[Token] = []
    for token in tokens:
        named = bool(ordered) and ordered[-1].kind in (Kind.WORD, Kind.ASIDE)
        if named and token.kind is not Kind.WORD:
            ordered += waiting
            waiting = []
        if token.is_rating:
            waiting.append(token)
        else:
            ordered.append(token)
    return ordered + waiting
