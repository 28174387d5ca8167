"""What a card is. A control carries the move that it makes, so a card says both what shows and what works."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum
from hashlib import blake2s
from typing import Concatenate, ParamSpec, TypeVar

from rules.core.errors import Refusal
from rules.core.records import Played
from rules.table.game import Game

ONE_PAGE = 3_400  # characters that fit on a page, with room for a footer and for emoji
# Discord's limits.
MENU_LENGTH = 25
ROWS = 5
BUTTONS_A_ROW = 5
# What a sent form says besides its boxes.
UPLOADED = "uploaded text"
SEATS_HERE = "seats here"  # their ids, a line each; none at all means everyone

P = ParamSpec("P")
T = TypeVar("T")
Move = Callable[[Game], Played]


def does(move: Callable[Concatenate[Game, P], T], *args: P.args, **kwargs: P.kwargs) -> Callable[[Game], T]:
    """Returns a move with everything filled in but the game."""
    return lambda game: move(game, *args, **kwargs)


class Tone(Enum):
    PLAIN = 0x8A8F98
    WAITING = 0xD9A521
    GOOD = 0x3BA55D
    BAD = 0xD8474B


class Secret(str):
    """A line for the GM's eyes only."""


def secret_if(hidden: bool, *lines: str) -> list[str]:
    """Returns the lines, marked as the GM's alone if `hidden`."""
    if hidden:
        return [Secret(line) for line in lines]
    return list(lines)


@dataclass(frozen=True)
class Source:
    """The address from which a card can be drawn again: the name of a view, and its arguments as text."""

    view: str
    arg: str = ""
    revision: int = 0

    @property
    def record(self) -> str:
        """The id of the record that it shows, if it is a record's view. That starts the argument."""
        return self.arg.partition("|")[0]


@dataclass(frozen=True)
class Button:
    label: str  # unique on its card, with its scope
    move: Move
    primary: bool = False
    secret: bool = False
    for_all: bool = False  # works after a redrawing too: many press it at once, and its move refuses a repeat
    hint: str = ""  # shown under it in a menu
    replaces_card: bool = False  # the card that its move answers with takes this one's place
    then: Source | None = None  # or else this view does, on a private card
    scope: str = ""


@dataclass(frozen=True)
class Menu:
    """Options to choose one from. Any past Discord's limit are reached through its last option."""

    label: str
    options: Sequence["Option"]
    secret: bool = False
    start: int = 0  # the first option that is shown


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    default: str = ""
    required: bool = True
    long: bool = False
    choices: Sequence[str] = ()  # to choose among, in place of typing
    several: bool = False  # those that are chosen come a line each
    example: str = ""  # shown in it while it is empty
    upload: bool = False  # it takes a sheet's file. What is said in it is the file's name


@dataclass(frozen=True)
class Form:
    """A button that asks for some text first."""

    label: str
    fields: Sequence[Field]
    read: Callable[[dict[str, str]], Move]  # runs on a thread of its own, since a pasted sheet takes a while
    allowed: Callable[[Game], object]  # refuses whoever couldn't submit it, before they fill it in
    secret: bool = False
    replaces_card: bool = False
    for_all: bool = False  # works after a redrawing too, so its move must get the latest records itself
    scope: str = ""
    primary: bool = False
    hint: str = ""
    then: Source | None = None
    asks_who_is_here: bool = False  # Discord is asked, since only it knows who is in a private thread

    def move_for(self, sent: dict[str, str]) -> Move:
        """Returns the move for a sent form. Choices come as keys, a line each, and may no longer be on offer."""
        said = dict(sent)
        for box in self.fields:
            if box.choices:
                keys = sent.get(box.name, "").splitlines()
                chosen = [choice for choice in box.choices if choice_key(choice) in keys]
                if len(chosen) < len(keys) or (box.required and not chosen):
                    raise Refusal(
                        "What you chose is no longer on offer, so nothing happened. Open the form again."
                    )
                said[box.name] = "\n".join(chosen)
        return self.read(said)


class Opens(StrEnum):
    """Where a link's card appears."""

    HERE = "page"  # in place of this one, if it is private
    APART = "apart"
    FORM = "dialog"  # the card is only a form, which opens with up-to-date text


@dataclass(frozen=True)
class Link:
    """A button that shows another card, or another page, to whoever presses it."""

    label: str
    to: Source
    page: int = 0
    secret: bool = False
    opens: Opens = Opens.HERE
    primary: bool = False
    hint: str = ""
    scope: str = ""


Option = Button | Form | Link
Control = Option | Menu
PLAY = Link("Play", Source("play"), opens=Opens.APART, primary=True)
MY_CHARACTER = Source("play", "y")  # a character's panel, where a GM would otherwise get the GM's
BACK = Link("Back", MY_CHARACTER)


def menu_of(label: str, options: Sequence[Option], secret: bool = False) -> list[Control]:
    """Returns a menu of the options, or no menu if there are none."""
    if not options:
        return []
    return [Menu(label, options, secret)]


def tick(label: str, chosen: bool, move: Move, hint: str = "") -> Button:
    """Returns a menu's option that is switched on and off by choosing it."""
    if chosen:
        return Button(f"✓ {label}", move, hint="Choose it again to take it off")
    return Button(label, move, hint=hint)


def key_of(control: Option) -> str:
    """Returns a short id made from the label, so that a control whose price has since changed is dead."""
    return choice_key(control.label + control.scope)


def choice_key(text: str) -> str:
    return blake2s(text.encode(), digest_size=6).hexdigest()


@dataclass(frozen=True)
class Card:
    """The text and controls of one message. With no title, it is sent as plain text."""

    title: str
    lines: Sequence[str]
    controls: Sequence[Control] = ()
    tone: Tone = Tone.PLAIN
    footer: str = ""
    private: bool = False
    source: Source | None = None
    mentions_commands: bool = False  # their names become clickable
    # Live cards only.
    step: str = ""  # when this changes, the card is posted anew and its old message shrinks to a line
    fleeting: bool = False  # its old message is deleted instead
    shows_the_news: bool = True  # or else the news of each move on it is a message of its own
    call: str = ""  # what to say when pinging those whom it newly waits on
    calls: dict[str, str] = field(default_factory=dict)  # the same, for deciders asked different things
    reactions: dict[str, Move] = field(default_factory=dict)
    other_spellings: dict[str, str] = field(default_factory=dict)  # emoji that count as one of those
    on_unreacting: dict[str, Move] = field(default_factory=dict)
    on_silence: Move | None = None  # what the turn timer does
    reminds: bool = False  # the timer only reminds, once, since nothing can be done without an answer

    @property
    def has_secrets(self) -> bool:
        if any(isinstance(line, Secret) for line in self.lines):
            return True
        return any(control.secret for control in self.controls)

    @property
    def picture(self) -> str:
        """A hash of all that its message shows. Its controls carry its revision, so that counts with them."""
        shown: list[object] = [self.title, *self.lines, self.tone, self.footer, *self.reactions]
        shown += [(control.label, self.source) for control in self.controls]
        shown += [(option.label, option.hint, option.scope) for option in self.options]
        return blake2s(repr(shown).encode(), digest_size=8).hexdigest()

    def in_public(self) -> "Card":
        """Returns the card without its secrets. A live card gains a link to them, for the GM."""
        if not self.has_secrets:
            return self
        lines = [line for line in self.lines if not isinstance(line, Secret)]
        controls = [control for control in self.controls if not control.secret]
        if self.source and self.source.view == "live":
            controls.append(Link("GM panel", replace(self.source, view="panel")))
        return replace(self, lines=lines, controls=controls)

    def seen_by(self, game: Game) -> "Card":
        """Returns a private copy for whoever is looking. Only the GM's keeps the secrets."""
        if self.has_secrets and not game.is_gm:
            return replace(self.in_public(), private=True)
        return replace(self, private=True)

    def with_menu_from(self, key: str, start: int) -> "Card":
        """Returns the card with one of its menus turned to a later option."""
        controls = []
        for control in self.controls:
            if (
                isinstance(control, Menu)
                and choice_key(control.label) == key
                and start < len(control.options)
            ):
                control = replace(control, start=start)
            controls.append(control)
        return replace(self, controls=controls)

    @property
    def options(self) -> Iterator[Option]:
        """All that can be pressed on it, or chosen from its menus."""
        for control in self.controls:
            if isinstance(control, Menu):
                yield from control.options
            else:
                yield control


def filled_in(card: Card, **typed: str | None) -> Card:
    """Returns a card's one form with what was typed in its command, since its address has no room for that."""
    (form,) = card.controls
    assert isinstance(form, Form)
    fields = [replace(each, default=typed.get(each.name) or each.default) for each in form.fields]
    return replace(card, controls=[replace(form, fields=fields)])
