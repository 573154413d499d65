"""Another player's progress through a layout, second by second. It holds none of their moves."""

from bisect import bisect_right
from typing import NamedTuple

from xdemineur_py.core.game import Game
from xdemineur_py.core.record import GameRecord


class Lead(NamedTuple):
    """The player's, negative when behind: in time if both won, and else in safe squares."""

    amount: int
    by_time: bool


class Race:
    """Making one plays the rival's game once, so it may be slow."""

    def __init__(self, record: GameRecord) -> None:
        self.rival = record.facts.player
        game = Game.replayed(record.layout, record.rules)
        self._safe = game.safe_left
        self._times_ms, self._uncovered = [0], [0]
        for move in record.moves:
            game.apply(move)
            if self.uncovered(game) > self._uncovered[-1]:
                self._times_ms.append(game.played_ms + game.penalty_ms)
                self._uncovered.append(self.uncovered(game))
        self._won = game.state.won

    def uncovered(self, game: Game) -> int:
        return self._safe if game.state.won else self._safe - game.safe_left

    def shares(self, game: Game, time_ms: int) -> tuple[float, float]:
        """The player's and the rival's, from 0 to 1."""
        rival = self._uncovered[bisect_right(self._times_ms, time_ms) - 1]
        return self.uncovered(game) / self._safe, rival / self._safe

    def due_ms(self, time_ms: int) -> int | None:
        """How soon the rival uncovers more."""
        later = bisect_right(self._times_ms, time_ms)
        return self._times_ms[later] - time_ms if later < len(self._times_ms) else None

    def lead(self, game: Game) -> Lead:
        if self._won and game.state.won:
            return Lead(self._times_ms[-1] - game.played_ms - game.penalty_ms, by_time=True)
        return Lead(self.uncovered(game) - self._uncovered[-1], by_time=False)
