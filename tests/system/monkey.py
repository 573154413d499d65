"""Random input for a window: pointer, keys, focus and size."""

from contextlib import suppress
from random import Random

from Xlib.error import XError

# No digits: typed into the preferences, they would ask for boards that do need more memory.
_KEYS = """
    Up Down Left Right Return space f h o p r t q w Tab BackSpace Home End Prior Next minus
    Escape Escape Escape F1 F2 F4 F5 F10 Control_L+r Shift_L+Tab
"""


class Monkey:
    def __init__(self, game, seed):
        self._game, self._desktop = game, game.desktop
        self._random = Random(seed)
        self._other = self._desktop.other_window(1390, 990, 10, 10)
        self._held = set()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._other.destroy()

    def act(self, times):
        """A keystroke or a click counts once, though it goes both down and up."""
        weights = {
            self._move: 35,
            self._click: 20,
            self._hold_or_let_go: 8,
            self._turn_wheel: 5,
            self._type: 27,
            self._shift_focus: 3,
            self._resize: 2,
        }
        for action in self._random.choices([*weights], [*weights.values()], k=times):
            action()

    def _move(self):
        """Over the main window or the dialog, or just outside."""
        windows = [it for it in self._desktop.root.query_tree().children if it != self._other]
        across, down = self._random.uniform(-0.02, 1.02), self._random.uniform(-0.02, 1.02)
        window = windows[-1] if self._random.random() < 0.8 else self._game.window
        with suppress(XError):  # The dialog may close at any moment.
            left, top, width, height = self._desktop.place(window)
            self._desktop.move(left + int(across * width), top + int(down * height))

    def _click(self):
        button = self._random.choice((1, 1, 1, 2, 3, 3))
        self._desktop.click(button)
        self._held.discard(button)

    def _hold_or_let_go(self):
        if self._held and self._random.random() < 0.8:
            self._desktop.release(self._held.pop())
        else:
            button = self._random.randint(1, 3)
            self._desktop.press(button)
            self._held.add(button)

    def _turn_wheel(self):
        self._desktop.click(self._random.randint(4, 7))

    def _type(self):
        self._desktop.keys(self._random.choice(_KEYS.split()))

    def _shift_focus(self):
        self._desktop.focus(self._other if self._random.random() < 0.2 else self._game.window)

    def _resize(self):
        width, height = self._random.randint(1, 1300), self._random.randint(1, 900)
        self._game.window.configure(width=width, height=height)
