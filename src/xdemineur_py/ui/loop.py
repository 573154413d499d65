"""The one loop: take the events, catch up, draw, hand the saving over, and sleep."""

import os
import select
import signal
from collections import deque
from collections.abc import Sequence
from contextlib import suppress

from xdemineur_py.play.clock import monotonic_ms, soonest
from xdemineur_py.ui.app import App
from xdemineur_py.ui.events import Visibility
from xdemineur_py.ui.frame import Frame
from xdemineur_py.ui.front_end import FrontEnd

_ENDINGS = (signal.SIGHUP, signal.SIGINT, signal.SIGTERM)
_HEARD = (*_ENDINGS, signal.SIGTSTP, signal.SIGCONT, signal.SIGWINCH)
_LONGEST_BATCH_MS = 50  # However much input there is, a frame is drawn this often.
_LONGEST_GRACE_MS = 200  # However many answers are awaited, one after another.


class SignalledError(Exception):
    """A signal asked the game to end."""

    def __init__(self, number: int) -> None:
        self.number = number


class Sleeper:
    """Waits on descriptors, until a deadline, a signal or another thread says that is enough."""

    def __init__(self) -> None:
        self.signals: deque[int] = deque()
        self._read_end, self._write_end = os.pipe()
        os.set_blocking(self._read_end, False)
        os.set_blocking(self._write_end, False)

    def hear_signals(self) -> None:
        """From now on a signal only joins `signals`, so none acts in the middle of a move."""
        signal.set_wakeup_fd(self._write_end, warn_on_full_buffer=False)
        for number in _HEARD:
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
                signal.signal(number, lambda heard, _: self.signals.append(heard))

    def wake(self) -> None:
        """Any thread may call this."""
        with suppress(BlockingIOError):
            os.write(self._write_end, b"\0")

    def sleep(self, read: Sequence[int], write: Sequence[int], timeout_ms: int | None) -> None:
        timeout = None if timeout_ms is None else max(timeout_ms, 0) / 1000
        if self._read_end in select.select([self._read_end, *read], write, [], timeout)[0]:
            os.read(self._read_end, 4096)


class EventLoop:
    def __init__(self, app: App, front: FrontEnd, sleeper: Sleeper) -> None:
        self._app, self._front, self._sleeper = app, front, sleeper
        self._grace_ends: int | None = None

    def run(self) -> None:
        """Until the player quits. Raises DisconnectedError or SignalledError."""
        while self._app.running:
            self.turn()

    def turn(self) -> None:
        app, front = self._app, self._front
        more = self._take_events()
        if not app.running:
            return
        app.advance()
        if grace_ms := self._grace_ms():  # An answer is about to come that belongs in this frame.
            self._sleeper.sleep([], [], grace_ms)
            return
        self._draw()
        due_ms = 0 if more else soonest(app.due_ms, front.due_ms)
        self._sleeper.sleep(*front.descriptors(), due_ms)

    def _take_events(self) -> bool:
        """Says whether it may have left some."""
        app, deadline = self._app, monotonic_ms() + _LONGEST_BATCH_MS
        self._obey_signals()
        while app.running and not self._grace_ms() and monotonic_ms() < deadline:
            event = self._front.next_event(self._frame())
            if event is None:
                return False
            app.handle(event)
            self._obey_signals()
        return True

    def _grace_ms(self) -> int:
        if not (wanted_ms := self._app.grace_ms):
            return 0
        self._grace_ends = self._grace_ends or monotonic_ms() + _LONGEST_GRACE_MS
        return max(min(wanted_ms, self._grace_ends - monotonic_ms()), 0)

    def _frame(self) -> Frame:
        frame = self._app.frame()
        return self._app.frame() if self._app.fit(self._front.room(frame)) else frame

    def _draw(self) -> None:
        self._grace_ends = None
        if self._front.draw(self._frame()):
            self._app.shown()
        self._app.save()

    def _obey_signals(self) -> None:
        signals = self._sleeper.signals
        while signals:
            if ending := next((number for number in _ENDINGS if number in signals), None):
                raise SignalledError(ending)
            number = signals.popleft()
            if number == signal.SIGTSTP:
                self._suspend()
            else:
                self._front.hear(number)

    def _suspend(self) -> None:
        """Do what Ctrl-Z would have done unheard, with the game paused and on the disk."""
        self._app.handle(Visibility(shown=False))
        self._draw()
        self._app.flush()
        self._front.suspend()
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)
        if not any(number in self._sleeper.signals for number in _ENDINGS):
            self._front.wake()  # Unless it was continued only to be killed.
