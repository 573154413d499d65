"""Cuts the bytes from a terminal into events, however a slow link has split them.

The Escape key sends the byte that every arrow key begins with, and no wait is long enough to tell
them apart on every link. So when that byte comes alone, the terminal is asked for its status. Its
answer queues behind whatever it has sent already: the rest of an arrow key always comes first.

A tmux or mosh on this side of the link answers for the terminal, too soon. So an Escape that would
quit also waits out a grace, as does any Escape from a terminal that has never answered.
"""

import codecs
import re
from collections.abc import Callable, Iterator, Mapping

from xdemineur_py.play.clock import monotonic_ms
from xdemineur_py.terminal.events import Event, Key, character_key, sequence_event

GRACE_MS = 1500

_ESC = b"\x1b"
_ANSWER = b"\x1b[0n"
_ESCAPE = Key("Escape")
_UNFINISHED = re.compile(rb"\x1b(\[M.{0,2}|\[\[|[\[O][0-?]{0,32})?", re.DOTALL)
_SEQUENCE = re.compile(rb"\x1b(\[M...|\[\[[A-E]|[\[O][0-?]{0,32}[$@-~]?)", re.DOTALL)


class Decoder:
    def __init__(
        self,
        encoding: str,
        known_keys: Mapping[bytes, Key],
        ask_status: Callable[[], None],
        escape_is_harmless: Callable[[], bool],
        now: Callable[[], int] = monotonic_ms,
    ) -> None:
        self.unanswered = 0
        self._characters = codecs.getincrementaldecoder(encoding)("ignore")
        self._known_keys = known_keys
        self._ask_status = ask_status
        self._escape_is_harmless = escape_is_harmless
        self._now = now
        self._pending = b""
        self._answers = False  # The terminal has been known to.
        self._alone_since: int | None = None  # Of the Escape byte that is pending.
        self._vouched_for = False  # An answer came right behind that byte.
        self._just_escaped = False

    def ask(self) -> None:
        """Do this once at the start, to learn whether the terminal answers."""
        self.unanswered += 1
        self._ask_status()

    @property
    def due_ms(self) -> int | None:
        """How soon the pending byte will count as the Escape key."""
        if self._alone_since is None or (self._answers and not self._vouched_for):
            return None
        if self._vouched_for and self._escape_is_harmless():
            return 0
        return max(self._alone_since + GRACE_MS - self._now(), 0)

    def events(self, data: bytes) -> Iterator[Event]:
        """Act on each before taking the next, since that may change what Escape would do."""
        if data:
            late_rest = self._just_escaped and data.startswith(b"[")
            self._pending += _ESC + data if late_rest else data
            self._just_escaped = False
        while self._pending and not _UNFINISHED.fullmatch(self._pending):
            yield from self._next_events()
        if self._pending != _ESC:
            self._alone_since, self._vouched_for = None, False
        elif self._alone_since is None:
            self._alone_since = self._now()
            if not self._vouched_for:
                self.ask()
        if self.due_ms == 0:
            self._cut(1)
            self._just_escaped = True
            yield _ESCAPE

    def _next_events(self) -> list[Event]:
        pending = self._pending
        if pending.startswith((_ANSWER, _ESC + _ANSWER)):
            self._pending = pending.replace(_ANSWER, b"", 1)
            self._answers, self._vouched_for = True, not pending.startswith(_ANSWER)
            self.unanswered -= 1
            return []
        if not pending.startswith(_ESC):
            return [*map(character_key, self._characters.decode(self._cut(1)))]
        if known := next(filter(pending.startswith, self._known_keys), None):
            return [self._known_keys[self._cut(len(known))]]
        if sequence := _SEQUENCE.match(pending):
            event = sequence_event(self._cut(sequence.end()))
            return [event] if event else []
        # Escape and then another key looks just like that key with Alt, which must not quit.
        self._cut(1)
        return [_ESCAPE] if self._pending == _ESC or self._escape_is_harmless() else []

    def _cut(self, count: int) -> bytes:
        taken, self._pending = self._pending[:count], self._pending[count:]
        self._alone_since, self._vouched_for = None, False
        return taken
