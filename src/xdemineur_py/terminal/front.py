"""Playing in a terminal: the loop, and the ways out of it."""

import curses
import os
import signal
import termios
from collections.abc import Iterator
from contextlib import contextmanager

from xdemineur_py.play.app import App
from xdemineur_py.play.front import DisconnectedError
from xdemineur_py.play.waiter import Waiter, soonest
from xdemineur_py.terminal.decoder import Decoder
from xdemineur_py.terminal.device import GONE, Device
from xdemineur_py.terminal.events import Key, terminfo_keys
from xdemineur_py.terminal.screen import Screen

_REDRAW, _SUSPEND = Key("Ctrl-L"), Key("Ctrl-Z")
_LAST_ANSWER_MS = 200


class TerminalFront:
    def __init__(self) -> None:
        self._device = Device()

    def run(self, app: App, waiter: Waiter) -> None:
        with _warnings_held(app):
            try:
                _Loop(self._device, app, waiter).run()
            except (curses.error, termios.error) as error:
                raise DisconnectedError(GONE) from error
            finally:
                self._device.give_back()


class _Loop:
    def __init__(self, device: Device, app: App, waiter: Waiter) -> None:
        self._device, self._app, self._waiter = device, app, waiter
        self._screen = Screen(app, device.open())
        # Whoever types past ASCII in the C locale most likely types UTF-8.
        encoding = "utf-8" if device.encoding == "ascii" else device.encoding
        keys = terminfo_keys()
        self._decoder = Decoder(encoding, keys, device.ask_status, lambda: not app.escape_quits)

    def run(self) -> None:
        app = self._app
        self._device.take()
        self._decoder.ask()
        while app.running:
            app.advance()
            self._screen.show()
            due_ms = 0 if app.settle() else soonest(app.due_ms, self._decoder.due_ms)
            self._obey(self._waiter.wait([self._device.input], [], due_ms))
            self._take_input()
        self._collect_answer()

    def _take_input(self) -> None:
        for event in self._decoder.events(self._device.read()):
            if not self._app.running:
                return
            if event == _REDRAW:
                self._device.fit()
            elif event == _SUSPEND:
                self._suspend(whole_job=True)
            else:
                self._screen.handle(event)

    def _obey(self, signals: set[int]) -> None:
        if signal.SIGTSTP in signals:
            self._suspend(whole_job=False)
        elif signal.SIGCONT in signals:
            self._device.take()
        elif signal.SIGWINCH in signals:
            self._device.fit()

    def _suspend(self, *, whole_job: bool) -> None:
        self._app.set_iconified(True)
        self._app.settle()
        self._device.give_back()
        if whole_job:  # Only now: once make has stopped, the shell draws its prompt.
            os.killpg(os.getpgrp(), signal.SIGTSTP)
        self._waiter.suspend()
        self._waiter.wait([], [], 0)  # A job that was continued only to be killed ends here.
        self._device.take()
        self._app.set_iconified(False)

    def _collect_answer(self) -> None:
        """One that is still on its way would be typed at the shell's prompt."""
        if self._decoder.unanswered > 0:
            self._waiter.wait([self._device.input], [], _LAST_ANSWER_MS)
            self._device.read()


@contextmanager
def _warnings_held(app: App) -> Iterator[None]:
    """On the game's screen they would make a mess, and then vanish with it."""
    held: list[str] = []
    warn, app.warn = app.warn, held.append
    try:
        yield
    finally:
        app.warn = warn
        for message in held:
            warn(message)
