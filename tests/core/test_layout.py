from hypothesis import given

from tests import pictures
from tests.core.strategies import layouts
from xdemineur_py.core.layout import Layout


def test_numbers_do_not_wrap_round_the_edges():
    layout = pictures.layout("...* .... *...")
    assert layout.numbers == pictures.looks("001* 1111 *100")


def test_a_square_can_have_eight_mines_around_it():
    assert pictures.layout("*** *.* ***").numbers == pictures.looks("*** *8* ***")


@given(layouts())
def test_each_number_counts_the_mines_around_it(layout):
    mines = {*layout.mines()}
    assert len(mines) == layout.board.mines
    for square in {*range(layout.board.squares)} - mines:
        assert layout.numbers[square] == len(mines.intersection(layout.board.neighbours(square)))


@given(layouts())
def test_a_layout_comes_back_from_its_mask(layout):
    assert Layout.from_mask(*layout.board[:2], layout.mask) == layout
