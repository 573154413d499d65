"""The bottom line: the keys that are worth a prompt now. Each also takes a click."""

from collections.abc import Sequence

from xdemineur_py.language import _
from xdemineur_py.terminal.spans import BOLD, Line, Span, joined, length
from xdemineur_py.ui.events import Event, Key, Run
from xdemineur_py.ui.frame import Item

_GAP = Span("  ")
_ALWAYS_SHOWN = {"F1": _("Help"), "Q": _("Exit")}  # How to learn the rest, and how to leave.


def key_entry(key: str, label: str, click: Event | None = None) -> Line:
    if not key:
        return [Span(f"[{label}]", click=click)]
    return [Span(key, BOLD, click), Span(f" {label}", click=click)]


def key_line(optional: Sequence[Line], needed: Sequence[Line], room: int) -> Line:
    """With as many of the first optional entries as fit."""
    line = joined([*optional, *needed], _GAP)
    return key_line(optional[:-1], needed, room) if optional and length(line) > room else line


def help_and_exit() -> Line:
    return joined([key_entry(key, label, Key(key)) for key, label in _ALWAYS_SHOWN.items()], _GAP)


def game_keys(offers: Sequence[Item], room: int) -> Line:
    offered = [
        key_entry(offer.key, offer.label, Run(offer.command))
        for offer in offers
        if offer.key not in (*_ALWAYS_SHOWN, "F10")
    ]
    menus = key_entry("F10", _("Menus"), Key("F10"))
    return key_line([*offered, menus], [help_and_exit()], room)
