"""How long a no-guess layout takes, beside Simon Tatham's Mines."""

import os
import resource
import shutil
import subprocess
from collections.abc import Iterator
from random import Random
from time import process_time

from benchmarks.solver.table import Row, against_peer
from xdemineur_py.core.board import Board
from xdemineur_py.core.rules import Start
from xdemineur_py.solver.noguess import lay_no_guess

PEER = "sgt-mines"

# The board, how many layouts, and the most times the peer's time that they may take.
CASES = (Board(30, 16, 99), 200, 2), (Board(30, 16, 170), 200, 5), (Board(100, 100, 2000), 20, 10)


def rows() -> Iterator[Row]:
    for board, count, most in CASES:
        ours_ms, failures = _ours(board, count)
        figure = f"No-guess {board}, mean of {count}"
        row = against_peer(figure, ours_ms, PEER, _peer_ms(board, count), most)
        yield row._replace(met=f"NO: {failures} not found") if failures else row


def _ours(board: Board, count: int) -> tuple[float, int]:
    """The mean time from a random first square, as the peer picks one, and the failures."""
    started, failures = process_time(), 0
    for seed in range(count):
        random = Random(seed)
        first = random.randrange(board.squares)
        failures += lay_no_guess(board, first, Start.CLEAR, random.getrandbits) is None
    return (process_time() - started) * 1000 / count, failures


def _peer_ms(board: Board, count: int) -> float | None:
    program = shutil.which(PEER, path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
    if program is None:
        return None
    # The difference leaves out the time that it takes to start.
    seconds = _peer_seconds(program, board, count + 1) - _peer_seconds(program, board, 1)
    return seconds * 1000 / count


def _peer_seconds(program: str, board: Board, count: int) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [program, "--generate", str(count), f"{board.columns}x{board.rows}n{board.mines}"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
