from hypothesis import given
from hypothesis import strategies as st

from xdemineur_py.core.board import Board
from xdemineur_py.ui.viewport import Viewport

BOARD = Board(100, 50, 1)
VIEW = Viewport(BOARD, pitch=20, width=210, height=100)


def test_squares_that_are_partly_in_view_count():
    view = VIEW.scrolled(30, 40)
    assert (view.columns, view.rows) == (range(1, 12), range(2, 7))


def test_a_point_finds_its_square_or_none():
    view = VIEW.scrolled(30, 40)
    assert [view.square_at(x, 0) for x in (-1, 9, 10, 209, 210)] == [None, 201, 202, 211, None]
    assert view.square_at(0, 100) is None


def test_scrolling_stops_at_the_edges():
    assert VIEW.scrolled(-5, -5) == VIEW
    assert VIEW.scrolled(10**6, 10**6)[-2:] == (2000 - 210, 1000 - 100)


def test_a_square_well_in_view_causes_no_scrolling():
    assert VIEW.showing(BOARD.square(5, 2)) == VIEW


def test_the_view_is_never_larger_than_the_field():
    small = Board(8, 8, 10)
    assert VIEW.scrolled(50, 50).fitted(small, 20, 999, 100) == (small, 20, 160, 100, 0, 0)


def test_a_new_pitch_keeps_the_square_at_the_top_left():
    assert VIEW.scrolled(200, 100).fitted(BOARD, 40, 210, 100).square_at(0, 0) == 510


@given(st.integers(1, 30), st.integers(30, 300), st.lists(st.integers(0, 4999), min_size=1))
def test_any_square_can_be_brought_wholly_into_view(pitch, side, squares):
    view = VIEW.fitted(BOARD, pitch, side, side)
    for square in squares:
        view = view.showing(square)
        column, row = BOARD.place(square)
        x, y = column * pitch - view.x, row * pitch - view.y
        assert view.square_at(x, y) == view.square_at(x + pitch - 1, y + pitch - 1) == square
        assert view.columns.stop <= BOARD.columns and view.rows.stop <= BOARD.rows
