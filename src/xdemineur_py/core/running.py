"""The figures of a game after each of its moves, at no more cost than playing it once."""

from array import array
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, pairwise
from math import hypot

from xdemineur_py.core.board import Square
from xdemineur_py.core.game import Game, State
from xdemineur_py.core.layout import Layout, squares_with
from xdemineur_py.core.position import COVERED
from xdemineur_py.core.record import GameRecord
from xdemineur_py.core.rules import Action
from xdemineur_py.core.statistics import Statistics

_NO_TASK = -1


def running_statistics(record: GameRecord) -> Iterator[Statistics]:
    """What `statistics` would give after the first move, after the second, and so on."""
    game, path = Game.replayed(record.layout, record.rules), record.path
    task_of = _tasks_by_square(record.layout)
    left = Counter(task for task in task_of if task != _NO_TASK)
    travelled = [*accumulate((hypot(b.x - a.x, b.y - a.y) for a, b in pairwise(path)), initial=0.0)]
    solved = clicks = effective = 0
    flagged = set[Square]()
    for move in record.moves:
        changed = game.apply(move)
        for square in changed:
            if (task := task_of[square]) != _NO_TASK and game.looks[square] < COVERED:
                left[task] -= 1
                solved += not left[task]
        clicks += 1
        if move.action is Action.GIVEN:
            clicks, effective, flagged = 0, 0, set()
        elif changed and move.action is Action.FLAG:
            effective += move.square not in flagged and record.layout.is_mine(move.square)
            flagged.add(move.square)
        elif changed and (move.action.uncovers or move.action is Action.CHORD):
            effective += game.state is not State.LOST or move.action is Action.CHORD
        points = bisect_right(path, move.time_ms, key=lambda point: point.time_ms)
        travel = travelled[max(points - 1, 0)] if path else None
        time_ms = move.time_ms + game.penalty_ms
        yield Statistics(time_ms, len(left), solved, clicks, effective, not flagged, travel)


def _tasks_by_square(layout: Layout) -> "array[Square]":
    """Each unit of 3BV, named by one of its squares: an opening's zeros, or a lone number."""
    swept = bytearray([COVERED]) * layout.board.squares
    task_of = array("i", [_NO_TASK]) * layout.board.squares
    for opening in layout.openings(swept):
        zeros = array("i", (square for square in opening if not layout.numbers[square]))
        for square in zeros:
            task_of[square] = zeros[0]
    for square in squares_with(COVERED, swept):
        if not layout.is_mine(square):
            task_of[square] = square
    return task_of
