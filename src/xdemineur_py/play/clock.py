"""The time played."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

_STAMP_WRAP = 1 << 32
_NO_STAMP = 0  # CurrentTime, which is what events made up by other programs carry.
_LONGEST_DELAY_MS = 30_000  # A stamp further ahead than this has jumped, as some do on a suspend.


def monotonic_ms() -> int:
    """Setting the date does not move this clock, and suspending the machine stops it."""
    return time.monotonic_ns() // 1_000_000


def soonest(*delays_ms: int | None) -> int | None:
    return min((delay for delay in delays_ms if delay is not None), default=None)


def stamp_gap(earlier: int, later: int) -> int:
    """Milliseconds between two of the X server's timestamps, which wrap. It may be negative."""
    return (later - earlier + _STAMP_WRAP // 2) % _STAMP_WRAP - _STAMP_WRAP // 2


class Clock:
    """Counts from input to input by the server's stamps, so a slow link costs the player nothing.

    The local clock covers the rest: the time since the last input, and inputs with no stamp.
    """

    def __init__(self, played_ms: int = 0) -> None:
        self.running = False
        self._played_ms = played_ms  # As of the mark.
        self._mark_local = 0
        self._mark_stamp: int | None = None
        self._input_stamp: int | None = None

    @property
    def played_ms(self) -> int:
        if self.running and self._input_stamp is None:
            return self._played_ms + monotonic_ms() - self._mark_local
        return self._played_ms

    @contextmanager
    def at(self, stamp: int) -> Iterator[None]:
        """Hold the clock at the moment of an input while that input is handled."""
        self._input_stamp = None if stamp == _NO_STAMP else stamp
        if self.running:
            self._played_ms += self._since_mark()
        self._mark()
        try:
            yield
        finally:
            self._input_stamp = None

    def start(self) -> None:
        if not self.running:
            self.running = True
            self._mark()

    def stop(self) -> None:
        self._played_ms = self.played_ms
        self.running = False

    def stop_at_last_input(self) -> None:
        """For when the player was cut off at some unknown moment since."""
        self.running = False

    def _since_mark(self) -> int:
        local_ms = monotonic_ms() - self._mark_local
        if self._mark_stamp is None or self._input_stamp is None:
            return local_ms
        stamped_ms = stamp_gap(self._mark_stamp, self._input_stamp)
        return stamped_ms if 0 <= stamped_ms <= local_ms + _LONGEST_DELAY_MS else local_ms

    def _mark(self) -> None:
        self._mark_local, self._mark_stamp = monotonic_ms(), self._input_stamp
