from hypothesis import given
from hypothesis import strategies as st

from xdemineur_py.core.board import Board
from xdemineur_py.x11.drawing.palettes import PALETTES
from xdemineur_py.x11.windows.arrangement import WantedSize, arrange, natural_size

PALETTE = PALETTES["classic"]
boards = st.builds(Board, st.integers(1, 120), st.integers(1, 120), st.just(1))
wishes = st.builds(WantedSize, boards, st.integers(21, 84), st.booleans())


@given(wishes)
def test_at_its_natural_size_the_whole_field_shows_at_the_wished_pitch(wish):
    at = arrange(wish, PALETTE, *natural_size(wish, PALETTE))
    assert at.field[2:] == (wish.board.columns * wish.pitch, wish.board.rows * wish.pitch)
    assert not at.vertical_bar
    assert not at.horizontal_bar


@given(wishes, st.integers(1, 4000), st.integers(1, 4000))
def test_at_any_size_squares_never_shrink_and_what_is_hidden_has_a_bar(wish, width, height):
    at = arrange(wish, PALETTE, width, height)
    assert wish.pitch <= at.pitch <= 84
    assert min(at.field[2:]) >= 1
    assert bool(at.horizontal_bar) == (at.field.width < wish.board.columns * at.pitch)
    assert bool(at.vertical_bar) == (at.field.height < wish.board.rows * at.pitch)
    if min(width, height) >= 300:
        assert at.field_frame.right <= width
        assert at.panel.bottom <= at.field_frame.y < at.field_frame.bottom <= at.status.y
        assert at.status.bottom <= height
