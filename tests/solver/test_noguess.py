from random import Random

import ms_toollib
import pytest

from tests import pictures
from tests.solver.oracles import cleared_by_logic
from xdemineur_py.core.board import Board
from xdemineur_py.core.deal import kept_clear, lay
from xdemineur_py.core.position import MINE
from xdemineur_py.core.rules import Start
from xdemineur_py.solver import noguess
from xdemineur_py.solver.noguess import lay_no_guess

HARD = Board(30, 16, 99)


def assert_sound(layout, board, first, start):
    assert layout.board == board
    assert not any(map(layout.is_mine, kept_clear(board, first, start)))
    assert cleared_by_logic(layout, first)


def test_the_checker_refuses_layouts_that_need_a_guess():
    assert not cleared_by_logic(pictures.layout("...* ...."), 0)
    ordinary = (lay(HARD, 255, Start.CLEAR, Random(seed).getrandbits) for seed in range(10))
    assert sum(cleared_by_logic(layout, 255) for layout in ordinary) < 5


@pytest.mark.parametrize(
    ("board", "seeds"),
    [
        (Board(8, 8, 10), 60),
        (Board(9, 9, 35), 30),
        (HARD, 15),
        (Board(30, 16, 170), 6),
        (Board(30, 16, 300), 6),
        (Board(30, 16, 460), 6),
        (Board(50, 50, 500), 1),
        (Board(2, 30, 12), 12),
        (Board(12, 1, 1), 12),
        (Board(30, 16, 1), 3),
        (Board(30, 16, 479), 3),
        (Board(2, 1, 1), 3),
    ],
    ids=str,
)
def test_logic_alone_clears_the_layout(board, seeds):
    for seed in range(seeds):
        random = Random(seed)
        first, start = random.randrange(board.squares), list(Start)[seed % 3]
        assert_sound(lay_no_guess(board, first, start, random.getrandbits), board, first, start)


def test_ms_toollib_clears_it_too():
    for seed in range(30):
        layout = lay_no_guess(HARD, 255, Start.CLEAR, Random(seed).getrandbits)
        flat = [-1 if look == MINE else look for look in layout.numbers]
        assert ms_toollib.is_solvable([flat[at : at + 30] for at in range(0, 480, 30)], 8, 15)


def test_a_layout_is_repaired_and_not_dealt_again():
    moved = []
    for seed in range(20):
        dealt = lay(HARD, 255, Start.CLEAR, Random(seed).getrandbits)
        repaired = lay_no_guess(HARD, 255, Start.CLEAR, Random(seed).getrandbits)
        moved.append(len(set(dealt.mines()) - set(repaired.mines())))
    assert 0 < sum(moved) / len(moved) < 8


def test_the_seed_decides_the_layout():
    one, same, other = (
        lay_no_guess(HARD, 0, Start.CLEAR, Random(s).getrandbits) for s in (1, 1, 2)
    )
    assert one == same != other


def test_a_board_that_always_needs_a_guess_gives_none():
    assert lay_no_guess(Board(2, 2, 1), 0, Start.CLEAR, Random(0).getrandbits) is None


@pytest.mark.parametrize(("columns", "rows"), [(12, 1), (1, 7), (3, 3), (5, 4)])
def test_every_density_ends_in_a_verified_layout_or_none(monkeypatch, columns, rows):
    monkeypatch.setattr(noguess, "_LEAST_STEPS", 5000)
    found = 0
    for mines in range(1, columns * rows):
        board = Board(columns, rows, mines)
        for first in (0, board.squares // 2):
            if layout := lay_no_guess(board, first, Start.CLEAR, Random(mines).getrandbits):
                assert_sound(layout, board, first, Start.CLEAR)
                found += 1
    assert found >= 4
