"""The figures of a game after each of its moves, at no more cost than playing it once."""

from array import array
from collections import Counter
from collections.abc import Iterator

from xdemineur_py.core.board import Square
from xdemineur_py.core.game import Game, State
from xdemineur_py.core.layout import Layout, squares_with
from xdemineur_py.core.position import COVERED
from xdemineur_py.core.record import GameRecord
from xdemineur_py.core.statistics import Clicks, Statistics, Travel, tasks

_NO_TASK = -1


def running_statistics(record: GameRecord) -> Iterator[Statistics]:
    """What `statistics` would give after the first move, after the second, and so on."""
    game = Game.replayed(record.layout, record.rules)
    clicks, travel = Clicks(record.layout), Travel(record.path)
    task_of = _tasks_by_square(record.layout)
    left = Counter(task for task in task_of if task != _NO_TASK)
    solved = at_start = 0
    for move in record.moves:
        changed = game.apply(move)
        for square in changed:
            if (task := task_of[square]) != _NO_TASK and game.looks[square] < COVERED:
                left[task] -= 1
                solved += not left[task]
        clicks.add(move, wasted=not changed, fatal=game.state is State.LOST)
        if not clicks.count:
            at_start = solved
        time_ms, path = move.time_ms + game.penalty_ms, travel.until(move.time_ms)
        yield clicks.statistics(time_ms, len(left), solved, at_start, path)


def _tasks_by_square(layout: Layout) -> "array[Square]":
    """Each unit of 3BV, named by one of its squares: an opening's zeros, or a lone number."""
    openings, lone_numbers = tasks(layout)
    task_of = array("i", [_NO_TASK]) * layout.board.squares
    for zeros in openings:
        for square in zeros:
            task_of[square] = zeros[0]
    for square in squares_with(1, lone_numbers.to_bytes(layout.board.squares)):
        task_of[square] = square
    return task_of
