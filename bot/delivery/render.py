"""Cards as Discord messages: pages, embeds, and controls that carry their own address."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import discord
from discord import ui

from bot.cards.kit.card import (
    MENU_LENGTH,
    Button,
    Card,
    Control,
    Field,
    Form,
    Link,
    Menu,
    Option,
    Source,
    choice_key,
    key_of,
)

EMBED_PAGE = 3_900
TEXT_PAGE = 1_900
# These start the values of a menu's options that make no move.
MORE = "more."  # it turns a long menu
OPENS = "opens."  # it is a link or a form

Message = dict[str, Any]  # keyword arguments for discord.py's many ways of sending and editing
NO_CONTROLS: Message = {"view": None}


@dataclass(frozen=True)
class Address:
    """A control's custom id. It needs nothing in memory, so it works after a restart."""

    table_id: str
    source: Source
    kind: str  # button, menu, form, submit, answer, or how a link opens
    key: str

    def __str__(self) -> str:
        source = self.source
        return f"{self.table_id}:{source.view}:{source.revision}:{self.kind}:{self.key}:{source.arg}"

    @classmethod
    def read(cls, custom_id: str) -> "Address":
        table_id, view, revision, kind, key, arg = custom_id.split(":", 5)
        return cls(table_id, Source(view, arg, int(revision)), kind, key)


def _length(text: str) -> int:
    """Returns a text's length as Discord has it, which counts some emoji as two characters."""
    return len(text.encode("utf-16-le")) // 2


def _cut(text: str, limit: int) -> str:
    if _length(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def pages(card: Card) -> list[str]:
    size = EMBED_PAGE if card.title else TEXT_PAGE
    if sum(map(len, card.lines)) <= 2 * size:
        whole = "\n".join(card.lines).replace("\n\n\n", "\n\n").strip()
        if _length(whole) <= size:
            return [whole]

    done: list[list[str]] = [[]]
    filled = 0
    for line in card.lines:
        for piece in _wrap(line, size):
            if filled + _length(piece) >= size:
                done.append([])
                filled = 0
            done[-1].append(piece)
            filled += _length(piece) + 1
    texts = ["\n".join(page).strip() for page in done]
    return [text for text in texts if text] or [""]


def _wrap(line: str, size: int) -> Iterator[str]:
    start = 0
    while _length(line[start : start + size]) >= size:
        end = line.rfind(" ", start + 1, start + size // 2) + 1
        if end == 0:  # there is no space to break at
            end = start + size // 2
        yield line[start:end]
        start = end
    yield line[start:]


def messages(card: Card, table_id: str) -> list[Message]:
    """Returns one message if the card can be paged by buttons, or else one for each page."""
    if card.source:
        return [message(card, table_id)]
    return [message(replace(card, lines=[text]), table_id) for text in pages(card)]


def message(card: Card, table_id: str, page: int = 0) -> Message:
    texts = pages(card)
    page = min(page, len(texts) - 1)
    controls = list(card.controls)
    footer = card.footer
    if len(texts) > 1 and card.source:
        if page > 0:
            controls.append(Link("Previous page", card.source, page - 1))
        if page + 1 < len(texts):
            controls.append(Link("Next page", card.source, page + 1))
        footer = f"Page {page + 1} of {len(texts)}. {footer}"
    view = None
    if controls and card.source:
        view = _view(controls, table_id, card.source)
    if not card.title:
        return {"content": texts[page], "embed": None, "view": view}
    embed = discord.Embed(title=_cut(card.title, 256), description=texts[page], colour=card.tone.value)
    if footer:
        embed.set_footer(text=footer)
    return {"content": None, "embed": embed, "view": view}


def line(text: str) -> Message:
    return {"content": _cut(text, TEXT_PAGE), "embed": None, "view": None}


def pinging(content: Message, pings: dict[int, str], link: str = "") -> Message:
    """Adds a line for each thing that there is to say, which starts with those whom it is said to."""
    allowed = discord.AllowedMentions(
        everyone=False, roles=False, users=[discord.Object(user) for user in pings]
    )
    lines = []
    for text in dict.fromkeys(pings.values()):
        mentions = " ".join(f"<@{user}>" for user in pings if pings[user] == text)
        lines.append(f"{mentions} {text} {link}".strip())
    return content | {"content": "\n".join(lines), "allowed_mentions": allowed}


def button_to(link: Link | None, table_id: str) -> Message:
    if link is None:
        return {}
    return {"view": _view([link], table_id, link.to)}


def for_sending(content: Message) -> Message:
    """Leaves out the parts that are None. An edit takes None to clear a part, but a send doesn't."""
    return {name: value for name, value in content.items() if value is not None}


def _view(controls: list[Control], table_id: str, source: Source) -> ui.View:
    view = ui.View(timeout=None)
    menus = [each for each in controls if isinstance(each, Menu)]
    for number, menu in enumerate(menus):
        view.add_item(_select(menu, Address(table_id, source, "menu", str(number))))
    for control in controls:
        if not isinstance(control, Menu):
            view.add_item(_button(control, table_id, source))
    view.stop()  # so that discord.py doesn't keep it: listeners/controls.py hears every press
    return view


def _select(menu: Menu, address: Address) -> ui.Select[ui.View]:
    is_long = len(menu.options) > MENU_LENGTH
    end = menu.start + MENU_LENGTH - 1 if is_long else MENU_LENGTH
    options = []
    for each in menu.options[menu.start : end]:
        hint = _cut(each.hint, 100) or None
        value = key_of(each) if isinstance(each, Button) else OPENS + key_of(each)
        options.append(discord.SelectOption(label=_cut(each.label, 100), value=value, description=hint))
    if is_long:
        options.append(_turning_option(menu, end))
    return ui.Select(custom_id=str(address), placeholder=_cut(menu.label, 150), options=options)


def _turning_option(menu: Menu, shown: int) -> discord.SelectOption:
    key = f"{MORE}{choice_key(menu.label)}"
    if shown >= len(menu.options):
        return discord.SelectOption(label="Back to the first…", value=f"{key}.0")
    return discord.SelectOption(label=f"{len(menu.options) - shown} more…", value=f"{key}.{shown}")


def address_of(control: Option, table_id: str, source: Source) -> Address:
    if isinstance(control, Link):
        return Address(table_id, control.to, control.opens, str(control.page))
    kind = "form" if isinstance(control, Form) else "button"
    return Address(table_id, source, kind, key_of(control))


def _button(control: Option, table_id: str, source: Source) -> ui.Button[ui.View]:
    style = discord.ButtonStyle.primary if control.primary else discord.ButtonStyle.secondary
    address = address_of(control, table_id, source)
    return ui.Button(label=_cut(control.label, 80), style=style, custom_id=str(address))


def choices(token: str, labels: list[str]) -> ui.View:
    """Returns the buttons that answer a question, each known by its number, and Cancel."""
    view = ui.View(timeout=None)
    for number, label in enumerate(labels):
        address = Address("", Source("", token), "answer", str(number))
        view.add_item(ui.Button(label=label, style=discord.ButtonStyle.danger, custom_id=str(address)))
    cancel = Address("", Source("", token), "answer", "no")
    view.add_item(ui.Button(label="Cancel", style=discord.ButtonStyle.secondary, custom_id=str(cancel)))
    view.stop()
    return view


def modal(form: Form, table_id: str, source: Source) -> ui.Modal:
    # Phones keep a form's contents by its id, so its key is followed by a hash of those.
    key = f"{key_of(form)}.{choice_key(repr(form.fields))}"
    dialog = ui.Modal(title=_cut(form.label, 45), custom_id=str(Address(table_id, source, "submit", key)))
    for field in form.fields:
        dialog.add_item(ui.Label(text=field.label, component=_box(field)))
    dialog.stop()
    return dialog


def _box(field: Field) -> ui.Item[ui.Modal]:
    if field.upload:
        return ui.FileUpload(custom_id=field.name)
    if field.choices:
        return _choice_box(field)
    return _text_box(field)


def _text_box(field: Field) -> ui.Item[ui.Modal]:
    style = discord.TextStyle.paragraph if field.long else discord.TextStyle.short
    return ui.TextInput(
        custom_id=field.name,
        style=style,
        default=field.default or None,
        required=field.required,
        placeholder=field.example or None,
    )


def _choice_box(field: Field) -> ui.Item[ui.Modal]:
    options = [
        discord.SelectOption(
            label=_cut(choice, 100), value=choice_key(choice), default=choice in field.default.splitlines()
        )
        for choice in field.choices
    ]
    most = len(options) if field.several else 1
    return ui.Select(
        custom_id=field.name,
        options=options,
        required=field.required,
        min_values=int(field.required),
        max_values=most,
    )
