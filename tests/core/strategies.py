from hypothesis import strategies as st

from xdemineur_py.core.layout import Layout


@st.composite
def layouts(draw, side=7):
    columns, rows = draw(st.integers(2, side)), draw(st.integers(1, side))
    squares = columns * rows
    mines = draw(st.sets(st.integers(0, squares - 1), min_size=1, max_size=squares - 1))
    return Layout.from_mines(columns, rows, mines)
