from collections import Counter
from math import comb
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xdemineur_py.core.board import Board
from xdemineur_py.core.deal import lay, opening_square
from xdemineur_py.core.rules import Start


@pytest.mark.parametrize(
    ("seed", "board", "first", "start", "mines"),
    [
        (1, (8, 8, 10), 0, "clear", [12, 15, 17, 26, 32, 48, 57, 60, 62, 63]),
        (1, (8, 8, 10), 27, "safe", [8, 12, 15, 17, 26, 32, 48, 57, 60, 63]),
        (2026, (12, 1, 2), 5, "clear", [1, 8]),
        (7, (4, 4, 10), 0, "clear", [2, 3, 6, 7, 8, 9, 11, 13, 14, 15]),
        (7, (4, 4, 14), 5, "clear", [0, 1, 2, 3, 4, 6, 7, 8, 9, 11, 12, 13, 14, 15]),
    ],
)
def test_a_seed_gives_the_same_layout_in_every_release(seed, board, first, start, mines):
    assert [*lay(Board(*board), first, Start(start), Random(seed).getrandbits).mines()] == mines


def test_later_games_go_on_from_the_seed_in_every_release():
    board, bits = Board(30, 16, 99), Random(42).getrandbits
    for first, sum_of_mines in [(327, 22292), (473, 23853), (472, 22088)]:
        assert opening_square(board, bits) == first
        assert sum(lay(board, first, Start.OPENED, bits).mines()) == sum_of_mines


@given(st.integers(2, 7), st.integers(1, 7), st.sampled_from(Start), st.data())
def test_the_first_uncover_is_safe_and_an_opening_where_there_is_room(columns, rows, start, data):
    board = Board(columns, rows, data.draw(st.integers(1, columns * rows - 1)))
    first = data.draw(st.integers(0, board.squares - 1))
    layout = lay(board, first, start, Random(data.draw(st.integers())).getrandbits)
    assert layout.board == board
    assert not layout.is_mine(first)
    if start is not Start.SAFE and board.mines < board.squares - len(board.neighbours(first)):
        assert layout.numbers[first] == 0


@pytest.mark.parametrize(
    ("mines", "start", "free"), [(2, Start.SAFE, 8), (6, Start.SAFE, 8), (3, Start.CLEAR, 5)]
)
def test_every_layout_that_keeps_the_rule_is_as_likely_as_any_other(mines, start, free):
    bits, each, kinds = Random(3).getrandbits, 300, comb(free, mines)
    seen = Counter(lay(Board(3, 3, mines), 0, start, bits) for _ in range(each * kinds))
    chi_squared = sum((count - each) ** 2 / each for count in seen.values())
    assert len(seen) == kinds
    assert chi_squared < {10: 27.9, 28: 55.5}[kinds]  # Passed by 999 fair samples in 1000.


@pytest.mark.parametrize("mines", [1, 2500, 5000, 7500, 9991, 9999])
def test_any_density_is_laid_in_draws_linear_in_the_squares(mines):
    random, draws = Random(5), []

    def bits(count):
        draws.append(count)
        return random.getrandbits(count)

    assert lay(Board(100, 100, mines), 5050, Start.CLEAR, bits).board.mines == mines
    assert len(draws) < 15_000


def test_the_game_opens_in_a_corner_when_only_a_corner_has_room():
    board, bits = Board(4, 4, 12), Random(1).getrandbits
    assert {opening_square(board, bits) for _ in range(200)} == {0, 3, 12, 15}
