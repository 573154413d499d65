"""Sleeping until there is something to do, for both front ends."""

import os
import select
import signal
from collections.abc import Sequence
from contextlib import suppress

_ENDINGS = (signal.SIGHUP, signal.SIGINT, signal.SIGTERM)
_HEARD = (*_ENDINGS, signal.SIGTSTP, signal.SIGCONT, signal.SIGWINCH)


class SignalledError(Exception):
    """A signal asked the game to end."""

    def __init__(self, number: int) -> None:
        self.number = number


class Waiter:
    def __init__(self) -> None:
        self._bell, self._rope = os.pipe()
        os.set_blocking(self._bell, False)
        os.set_blocking(self._rope, False)

    def hear_signals(self) -> None:
        """From now on signals arrive through `wait`, never in the middle of a move or a request."""
        signal.set_wakeup_fd(self._rope, warn_on_full_buffer=False)
        for number in _HEARD:
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
                signal.signal(number, lambda *_: None)

    def wake(self) -> None:
        """End the wait. Any thread may call this."""
        with suppress(BlockingIOError):
            os.write(self._rope, b"\0")

    def wait(self, read: Sequence[int], write: Sequence[int], timeout_ms: int | None) -> set[int]:
        """Returns the signals that came, or raises for one that ends the game."""
        timeout = None if timeout_ms is None else max(timeout_ms, 0) / 1000
        ready, _, _ = select.select([self._bell, *read], write, [], timeout)
        signals = set(os.read(self._bell, 4096)) if self._bell in ready else set()
        for number in _ENDINGS:
            if number in signals:
                raise SignalledError(number)
        return signals

    def suspend(self) -> None:
        """Do what Ctrl-Z would have done unheard. Returns when the job is continued."""
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)


def soonest(*delays_ms: int | None) -> int | None:
    return min((delay for delay in delays_ms if delay is not None), default=None)
