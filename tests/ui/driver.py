"""A front end with no looks: it feeds an App as the loop does, turn by turn."""

import threading

from tests import pictures
from tests.program import PATIENCE
from tests.timing import HELD_BACK
from xdemineur_py.cli.playing import assemble
from xdemineur_py.play.dealer import Dealer, Fixed
from xdemineur_py.store.preferences import Preferences
from xdemineur_py.ui.events import LEFT, Key, Pointer, Run, Stroke
from xdemineur_py.ui.front_end import Traits
from xdemineur_py.ui.gestures import Gesture
from xdemineur_py.ui.viewport import Room

# Uncovering 0 shows 01....., and then 3 and 6 win.
FIELD = "..*.*.."


class Rigged(Dealer):
    """Deals a layout that the test knows, as if by chance."""

    def __init__(self, picture):
        self._layout = pictures.layout(picture)
        super().__init__(self._layout.board)

    def lay(self, first, start):
        return self._layout if self.board == self._layout.board else super().lay(first, start)

    def opening_square(self, layout):
        return 0


def fixed(picture, view=None):
    layout = pictures.layout(picture)
    return Dealer(layout.board, fixed=Fixed(layout, view and pictures.looks(view)))


class Driver:
    """Each turn waits for the disk, and for the solver unless that is being held back."""

    def __init__(self, dealer=FIELD, traits=None, **preferences):
        self.traits, self.room = traits or Traits(), Room(1, 1000, 1000)
        self.warnings = []
        self.warn = self.warnings.append
        self.waits_for_the_disk = True
        self._woken, self._jobs = threading.Event(), []
        dealer = Rigged(dealer) if isinstance(dealer, str) else dealer
        self.app = assemble(dealer, Preferences(**preferences), self, self._woken.set)
        self.games, self.services = self.app.games, self.app.games.services
        self._follow_jobs(self.services.worker)
        self.turn()

    @property
    def match(self):
        return self.games.match

    @property
    def screen(self):
        return self.games.screen

    @property
    def game(self):
        return self.screen.game

    @property
    def frame(self):
        self.app.fit(self.room)
        return self.app.frame()

    @property
    def shown(self):
        return pictures.shown(self.game)

    @property
    def message(self):
        return "\n".join(self.frame.message)

    @property
    def offers(self):
        return [offer.command for offer in self.frame.offers]

    @property
    def tiles(self):
        field = self.frame.field
        return [tile for row in field.viewport.rows for tile in field.tiles(row)]

    def turn(self):
        while True:
            self._woken.clear()
            self.app.advance()
            self.app.fit(self.room)
            self.app.shown()
            self.app.save()
            if self.waits_for_the_disk:
                self.services.autosave.drain(PATIENCE)
            self._jobs = [job for job in self._jobs if job.pending]
            if self._jobs and all(go.is_set() for go in HELD_BACK):
                assert self._woken.wait(PATIENCE), "the worker never woke the loop"
            elif not self._woken.is_set():
                return self

    def until(self, condition):
        while not condition(self.turn()):
            assert self._woken.wait(PATIENCE), "the worker never woke the loop"
        return self

    def send(self, *events):
        for event in events:
            self.app.handle(event)
            self.turn()
        return self

    def run(self, commands):
        return self.send(*map(Run, commands.split()))

    def change(self, **preferences):
        self.services.settings.change(**preferences)
        return self.turn()

    def perform(self, gesture, *squares):
        for square in squares:
            if self.screen.takes_moves:
                self.screen.perform(gesture, square)
            self.turn()
        return self

    def click(self, *squares):
        return self.perform(Gesture.CLICK, *squares)

    def mark(self, *squares):
        return self.perform(Gesture.MARK, *squares)

    def mouse(self, square, button=LEFT):
        """Unlike `click`, through the pointer's events."""
        x, y = self.game.board.place(square)
        return self.send(Pointer(Stroke.PRESS, x, y, button), Pointer(Stroke.RELEASE, x, y, button))

    def press(self, keys):
        return self.send(
            *(
                Key(key, " " if key == "Space" else key.lower() if len(key) == 1 else "")
                for key in keys.split()
            )
        )

    def type(self, text):
        return self.send(*(Key("Space" if it == " " else it.upper(), it) for it in text))

    def hint(self):
        return self.press("H")

    def quit(self):
        self.app.handle(Key("Ctrl-Q"))
        self.app.close()
        return self

    def _follow_jobs(self, worker):
        make = worker.job

        def job(**options):
            self._jobs.append(make(**options))
            return self._jobs[-1]

        worker.job = job
        self._jobs += worker._awaited  # Those that began while the app was being put together.
