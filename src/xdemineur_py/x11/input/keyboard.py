"""From key events to the key names of the table of commands, under any layout."""

from collections.abc import Sequence
from typing import NamedTuple

from xdemineur_py.play.clock import stamp_gap
from xdemineur_py.x11.input import keysyms
from xdemineur_py.x11.protocol.server import Server
from xdemineur_py.x11.protocol.values import Event, Held

_SHORTEST_REPEAT_DELAY_MS = 100
# By key code, for a keyboard that has no Latin layout at all.
_LETTER_AT = dict(
    (*enumerate("QWERTYUIOP", 24), *enumerate("ASDFGHJKL", 38), *enumerate("ZXCVBNM", 52))
)
_ALWAYS_A_LETTER = 41  # F on a US keyboard.


class Key(NamedTuple):
    name: str
    text: str
    repeated: bool


class Keyboard:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._accent = ""
        self._down: Event | None = None  # The press that began the latest stroke.
        self._up: Event | None = None
        self.refresh()

    def refresh(self) -> None:
        self._keysyms, self._modifiers = self._server.keysyms(), self._server.modifiers()

    @property
    def ready(self) -> bool:
        return self._modifiers.arrived

    def release(self, event: Event) -> None:
        self._up = event

    def press(self, event: Event) -> Key | None:
        repeated = self._is_repeat(event)
        if not repeated:
            self._down = event
        symbols = self._keysyms.wait()
        if event.state & self._mask(symbols, keysyms.ALT_OR_SUPER):
            return None  # These belong to the window manager.
        keysym = self._keysym(symbols, event)
        if keysym in keysyms.ACCENTS:
            self._accent = keysyms.ACCENTS[keysym]
        text = keysyms.character(keysym)
        name = keysyms.NAMES.get(keysym) or self._latin(symbols, event, text)
        if not name:
            return None
        if event.state & Held.CONTROL and len(name) == 1:
            return Key(f"Ctrl-{name}", "", repeated)
        if name == "Tab" and event.state & Held.SHIFT:
            name = "Shift-Tab"
        return Key(name, self._typed(text, event.state), repeated)

    def _is_repeat(self, event: Event) -> bool:
        """The server repeats a held key as a release and a press at the same moment."""
        down, up = self._down, self._up
        if not (down and up and down.detail == up.detail == event.detail):
            return False
        held_ms = stamp_gap(down.time, up.time)
        return stamp_gap(up.time, event.time) <= 1 and held_ms >= _SHORTEST_REPEAT_DELAY_MS

    def _keysym(self, symbols: dict[int, Sequence[int]], event: Event) -> int:
        # The columns come in pairs, plain and shifted: first layout, second layout, AltGr.
        columns = [*symbols.get(event.detail, ()), *[0] * 6]
        first, second, third = columns[0:2], columns[2:4], columns[4:6]
        pair = first
        if event.state & (Held.SECOND_GROUP | self._mask(symbols, keysyms.ALT_GR)):
            pair = next((it for it in (second, third) if it[0] and it != first), first)
        shifted = bool(event.state & Held.SHIFT)
        if pair[1] in keysyms.KEYPAD and event.state & self._mask(symbols, keysyms.NUM_LOCK):
            shifted = not shifted
        return pair[shifted] or pair[0]

    def _latin(self, symbols: dict[int, Sequence[int]], event: Event, text: str) -> str:
        # Greek and Hebrew have ASCII punctuation on letter keys, so another key tells the script.
        sample = event._replace(detail=_ALWAYS_A_LETTER, state=event.state & Held.SECOND_GROUP)
        if (text + keysyms.character(self._keysym(symbols, sample))).isascii() or not text:
            return text.upper()
        for other in map(keysyms.character, symbols[event.detail]):
            if other.isascii() and other.isalpha():
                return other.upper()
        return _LETTER_AT.get(event.detail, text)

    def _typed(self, text: str, state: int) -> str:
        if state & Held.CAPS_LOCK:
            text = text.lower() if state & Held.SHIFT else text.upper()
        accent, self._accent = self._accent, ""
        if accent and text.isalpha():
            from unicodedata import normalize

            return normalize("NFC", text + accent)[0]
        return text

    def _mask(self, symbols: dict[int, Sequence[int]], wanted: Sequence[int]) -> int:
        return sum(
            1 << bit
            for bit, keycodes in enumerate(self._modifiers.wait())
            if any(keysym in wanted for code in keycodes for keysym in symbols.get(code, ()))
        )
