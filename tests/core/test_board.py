import pytest
from hypothesis import given
from hypothesis import strategies as st

from xdemineur_py.core.board import Board, with_default_mines


@given(st.integers(1, 6), st.integers(1, 6))
def test_neighbours_are_the_squares_one_step_away(columns, rows):
    board = Board(columns, rows, 1)
    places = [(column, row) for row in range(rows) for column in range(columns)]
    for square, (column, row) in enumerate(places):
        near = [n for n, (c, r) in enumerate(places) if max(abs(c - column), abs(r - row)) == 1]
        assert [*board.neighbours(square)] == near
        assert (board.place(square), board.square(column, row)) == ((column, row), square)


@pytest.mark.parametrize(
    ("columns", "rows", "mines"),
    [(30, 16, 100), (16, 16, 53), (20, 10, 41), (13, 7, 18), (12, 1, 2)],
)
def test_the_default_mines_are_the_originals(columns, rows, mines):
    assert with_default_mines(columns, rows) == (columns, rows, mines)


@pytest.mark.parametrize("board", [(2, 1, 1), (12, 1, 11), (1000, 1000, 999_999)])
def test_a_playable_board_has_no_fault(board):
    assert Board(*board).fault() is None


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ((1, 1, 1), "too small"),
        ((-3, -3, 1), "too small"),
        ((1001, 1000, 1), "more than 1,000,000 squares"),
        ((8, 8, 0), "1 to 63 mines"),
        ((8, 8, 64), "1 to 63 mines"),
    ],
)
def test_a_fault_names_its_cause(board, cause):
    assert cause in Board(*board).fault()
