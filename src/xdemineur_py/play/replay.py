"""Watching a finished game."""

from bisect import bisect_right
from collections.abc import Callable

from xdemineur_py.core.game import Game, State
from xdemineur_py.core.statistics import Statistics, clicks, statistics
from xdemineur_py.play.clock import monotonic_ms
from xdemineur_py.play.scene import Scene
from xdemineur_py.play.wording import seconds
from xdemineur_py.store.entry import Entry

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)


class Replay(Scene):
    """It plays the moves onto a game of its own, so the record is never touched."""

    def __init__(self, record: Entry, wake: Callable[[], None]) -> None:
        self._record, self._no_guess = record.game, record.no_guess
        self._first_step = len(record.game.moves) - clicks(record.game)
        super().__init__(self._game_at(self._first_step), wake)
        self.playing = True
        self.speed: float = 1
        self._cue(0)

    @property
    def time_ms(self) -> int:
        return self._played_ms + self.game.penalty_ms

    @property
    def due_ms(self) -> int | None:
        if not self.playing:
            return None
        wait_ms = 1000 - self.time_ms % 1000
        if not self._at_end:
            wait_ms = min(wait_ms, self._record.moves[self._step].time_ms - self._played_ms)
        return int(wait_ms / self.speed) + 1

    @property
    def progress(self) -> float:
        """From 0 to 1."""
        return self._played_ms / self._record.played_ms if self._record.played_ms else self._at_end

    @property
    def message(self) -> str:
        if self.game.state.over or self.notice:
            return super().message
        done, total = (steps - self._first_step for steps in (self._step, len(self._record.moves)))
        state = f"playing at {self.speed:g}x" if self.playing else f"paused, {self.speed:g}x"
        if self._at_end:
            state = "where the game was given up"
        clock = f", {seconds(self.time_ms)} s" if not self.playing else ""
        return f"Replay: move {done} of {total}{clock}, {state}.\n{super().message}".strip()

    def toggle_playing(self) -> None:
        if self._at_end:
            self.seek(0)
        self._cue(self._played_ms)
        self.playing = not self.playing

    def change_speed(self, steps: int) -> None:
        self._cue(self._played_ms)
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + steps, 0), len(SPEEDS) - 1)]

    def step(self, moves: int) -> None:
        self.playing = False
        self._show(self._step + moves)
        self._cue(self.game.played_ms)

    def seek(self, progress: float) -> None:
        played_ms = round(min(max(progress, 0), 1) * self._record.played_ms)
        self._show(self._steps_by(played_ms) if progress > 0 else 0)
        self._cue(played_ms)

    def taken_over(self) -> Entry:
        """A game to play on from this step; from the end, with the last move undone."""
        game = self._game_at(max(self._step - self.game.state.over, self._first_step))
        entry = Entry(game, known=True)
        entry.no_guess = self._no_guess and game.state is State.RUNNING  # From its first square.
        return entry

    def advance(self) -> None:
        if self.playing:
            self._show(self._steps_by(self._played_ms))
            if self._at_end:
                self.step(0)
        super().advance()

    @property
    def _step(self) -> int:
        return len(self.game.moves)

    @property
    def _at_end(self) -> bool:
        return self._step == len(self._record.moves)

    @property
    def _played_ms(self) -> int:
        elapsed = (monotonic_ms() - self._cued_at) * self.speed if self.playing else 0
        return min(self._cued_ms + int(elapsed), self._record.played_ms)

    def _cue(self, played_ms: int) -> None:
        self._cued_ms, self._cued_at = played_ms, monotonic_ms()

    def _steps_by(self, played_ms: int) -> int:
        return bisect_right(self._record.moves, played_ms, key=lambda move: move.time_ms)

    def _game_at(self, step: int) -> Game:
        return Game.replayed(self._record.layout, self._record.rules, self._record.moves[:step])

    def _show(self, step: int) -> None:
        step = min(max(step, self._first_step), len(self._record.moves))
        if step == self._step:
            return
        if step < self._step:
            self.game = self._game_at(step)
        for move in self._record.moves[self._step : step]:
            self.game.apply(move)
        self._clear_remarks()
        self._position_changed()
        self.cursor_shown = step > self._first_step
        if self.cursor_shown:
            self.cursor = self._wanted_in_view = self.game.moves[-1].square

    def _final_statistics(self) -> Statistics:
        return statistics(self.game)
