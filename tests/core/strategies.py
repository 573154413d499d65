from hypothesis import strategies as st

from tests.pictures import layout_of


@st.composite
def layouts(draw, longest_side=7):
    columns = draw(st.integers(1, longest_side))
    rows = draw(st.integers(2 if columns == 1 else 1, longest_side))
    squares = columns * rows
    most = draw(st.sampled_from([1 + squares // 8, squares - 1]))
    mines = draw(st.sets(st.integers(0, squares - 1), min_size=1, max_size=most))
    return layout_of(columns, rows, mines)
