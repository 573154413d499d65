"""Gathers pasted text, so that its letters are not taken for commands.

Most terminals put a paste between two marks. Where one does not, a board still gives itself away:
its first few characters come at once, and are nothing that a player would type.
"""

import re

from xdemineur_py.formats.limits import MAX_BYTES
from xdemineur_py.ui.events import Paste

START_MARK = b"\x1b[200~"
_END_MARK = b"\x1b[201~"
_BOARD_START = re.compile(rb"xdm|https?://|\d+x\d", re.IGNORECASE)  # A code, a link, a game ID.
_NOT_TEXT = re.compile(rb"[^\s -~]")  # A code that was copied from the screen has line ends in it.
SILENCE_MS = 500  # It ends a paste that has no marks.


def starts_a_board(data: bytes) -> bool:
    return bool(_BOARD_START.match(data))


class PasteBuffer:
    def __init__(self, *, marked: bool) -> None:
        self.marked = marked
        self.complete = False
        self._data = bytearray()

    def take(self, data: bytes) -> bytes:
        """Returns what is not part of the paste, or may yet prove to be its end mark."""
        pasted, rest = self._up_to_mark(data) if self.marked else self._up_to_a_key(data)
        self._data += pasted[
            : MAX_BYTES + 1 - len(self._data)
        ]  # Enough to know that it is too much.
        return rest

    def event(self, encoding: str) -> Paste:
        if len(self._data) > MAX_BYTES:
            return Paste("", too_large=True)
        text = self._data.decode(encoding, "replace")
        return Paste(text if "\n" in text else text.replace("\r", "\n"))  # Terminals send Return.

    def _up_to_mark(self, data: bytes) -> tuple[bytes, bytes]:
        pasted, mark, rest = data.partition(_END_MARK)
        self.complete = bool(mark)
        last = data.rfind(_END_MARK[:1])
        if not mark and last >= 0 and _END_MARK.startswith(data[last:]):
            return data[:last], data[last:]
        return pasted, rest

    def _up_to_a_key(self, data: bytes) -> tuple[bytes, bytes]:
        key = _NOT_TEXT.search(data)
        self.complete = bool(key)
        return (data[: key.start()], data[key.start() :]) if key else (data, b"")
