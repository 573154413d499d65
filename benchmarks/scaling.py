"""How time and memory grow with the field: python -m benchmarks.scaling"""

import os
import tracemalloc
from collections.abc import Callable, Iterator
from itertools import pairwise
from random import Random
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks.tables import markdown
from xdemineur_py.core.board import Board
from xdemineur_py.core.deal import lay
from xdemineur_py.core.game import Game
from xdemineur_py.core.position import COVERED
from xdemineur_py.core.rules import Action, Move, Rules, Start
from xdemineur_py.store import saved_games
from xdemineur_py.store.database import PATIENCE
from xdemineur_py.store.entry import Entry

Step = Callable[[], object]

SIDES = 100, 316, 1000  # Each has ten times the squares of the one before.
_RUNS = 3


def steps(side: int) -> Iterator[tuple[str, Step]]:
    """The life of a game with so few mines that its first uncover opens nearly all of it."""
    squares = side * side
    crowded, sparse = Board(side, side, squares // 5), Board(side, side, squares // 100)
    yield "Laying", lambda: lay(crowded, 0, Start.CLEAR, Random(1).getrandbits)

    game = Game.replayed(lay(sparse, 0, Start.CLEAR, Random(1).getrandbits), Rules())
    entry = Entry(game)
    yield "Opening", lambda: game.apply(Move(0, Action.UNCOVER, 0))
    yield "Saving", lambda: saved_games.save(entry, PATIENCE)

    flag = Move(1, Action.FLAG, game.looks.rindex(COVERED))
    yield "One move, saved", lambda: (game.apply(flag), saved_games.save(entry, PATIENCE))
    yield "Resuming", lambda: saved_games.resume(saved_games.unfinished(PATIENCE), PATIENCE)


def milliseconds(step: Step) -> float:
    started = process_time()
    step()
    return (process_time() - started) * 1000


def peak_kilobytes(step: Step) -> float:
    tracemalloc.start()
    step()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1000


def costs(side: int, gauge: Callable[[Step], float], runs: int) -> dict[str, float]:
    lives = [{name: gauge(step) for name, step in steps(side)} for _ in range(runs)]
    return {name: min(life[name] for life in lives) for name in lives[0]}


def table(title: str, gauge: Callable[[Step], float], runs: int) -> str:
    columns = [costs(side, gauge, runs) for side in SIDES]
    rows = []
    for name in columns[0]:
        figures = [column[name] for column in columns]
        growth = ", ".join(f"{larger / smaller:.1f}x" for smaller, larger in pairwise(figures))
        rows.append((name, *(f"{figure:,.1f}" for figure in figures), growth))
    return markdown((title, *(f"{side}x{side}" for side in SIDES), "Growth"), rows)


def main() -> None:
    with TemporaryDirectory() as scratch:
        os.environ["XDG_DATA_HOME"] = scratch
        print(table("CPU time, ms", milliseconds, _RUNS), end="\n\n")
        print(table("Python's peak memory, kB", peak_kilobytes, 1))


if __name__ == "__main__":
    main()
