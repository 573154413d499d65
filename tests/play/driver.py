"""A front end with no looks: it feeds an App as the real ones do, turn by turn."""

import threading

from tests import pictures
from xdemineur_py.play.app import App
from xdemineur_py.play.dealer import Dealer, Fixed
from xdemineur_py.store.preferences import Preferences
from xdemineur_py.ui.gestures import Gesture

# Uncovering 0 shows 01....., and then 3 and 6 win.
FIELD = "..*.*.."


class Rigged(Dealer):
    """Deals a layout that the test knows, as if by chance."""

    def __init__(self, picture):
        self._layout = pictures.layout(picture)
        super().__init__(self._layout.board)

    def lay(self, first, start):
        return self._layout

    def opening_square(self):
        return 0


def fixed(picture, view=None):
    layout = pictures.layout(picture)
    return Dealer(layout.board, fixed=Fixed(layout, view and pictures.looks(view)))


class Driver:
    def __init__(self, dealer=FIELD, **preferences):
        self.warnings = []
        self._woken = threading.Event()
        dealer = Rigged(dealer) if isinstance(dealer, str) else dealer
        self.app = App(dealer, Preferences(**preferences), self._woken.set, self.warnings.append)
        self.turn()

    @property
    def session(self):
        return self.app.session

    @property
    def game(self):
        return self.app.scene.game

    @property
    def shown(self):
        return pictures.shown(self.game)

    @property
    def message(self):
        return self.app.scene.message

    @property
    def tiles(self):
        columns, rows, _ = self.game.board
        return [tile for row in range(rows) for tile in self.app.scene.tiles(row, range(columns))]

    def turn(self):
        self.app.advance()
        while self.app.settle():
            self.app.advance()
        return self

    def until(self, condition):
        self.turn()
        while not condition(self):
            self.hear_answer()
        return self

    def hear_answer(self):
        assert self._woken.wait(30), "the solver never woke the loop"
        self._woken.clear()
        return self.turn()

    def perform(self, gesture, *squares):
        for square in squares:
            self.session.perform(gesture, square)
            self.turn()
        return self

    def click(self, *squares):
        return self.perform(Gesture.CLICK, *squares)

    def mark(self, *squares):
        return self.perform(Gesture.MARK, *squares)

    def press(self, keys):
        for key in keys.split():
            self.app.key(key, " " if key == "Space" else key.lower() if len(key) == 1 else "")
            self.turn()
        return self

    def type(self, text):
        for letter in text:
            self.app.key("Space" if letter == " " else letter.upper(), letter)
        return self.turn()

    def hint(self):
        hints = self.game.hints
        return self.press("H").until(lambda _: self.game.hints > hints)

    def quit(self):
        self.press("Ctrl-Q").app.close()
        return self
