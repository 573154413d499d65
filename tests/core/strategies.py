from hypothesis import strategies as st

from tests.pictures import layout_of


@st.composite
def layouts(draw, side=7):
    columns, rows = draw(st.integers(2, side)), draw(st.integers(1, side))
    squares = columns * rows
    mines = draw(st.sets(st.integers(0, squares - 1), min_size=1, max_size=squares - 1))
    return layout_of(columns, rows, mines)
