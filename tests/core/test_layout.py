from random import Random

import pytest
from hypothesis import given

from tests import pictures
from tests.core.strategies import layouts
from tests.pictures import layout_of
from xdemineur_py.core.layout import Layout
from xdemineur_py.core.position import COVERED, FLAG, QUESTION, UNFLAGGED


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


def flooded_by_hand(layout, looks, start):
    opened, pending = set(), [start]
    while pending:
        square = pending.pop()
        if square not in opened and looks[square] in UNFLAGGED:
            opened.add(square)
            pending += () if layout.numbers[square] else layout.board.neighbours(square)
    return opened


@pytest.mark.parametrize("size", [(60, 60), (16, 200), (1500, 2), (3000, 1), (3, 900)], ids=str)
def test_a_wide_opening_stops_at_numbers_flags_and_what_is_uncovered(size):
    widest = 0
    for seed in range(25):
        random, squares = Random(seed), size[0] * size[1]
        rarity = random.choice([14, 20, 50, 1000])
        layout = layout_of(*size, random.sample(range(squares), squares // rarity))
        looks = bytearray([COVERED]) * squares
        for square in random.sample(range(squares), random.choice([2, 30, 900])):
            looks[square] = random.choice([FLAG, QUESTION, layout.numbers[square]])
        start = random.choice([at for at in range(squares) if not layout.numbers[at]])
        looks[start] = COVERED
        expected = flooded_by_hand(layout, looks, start)
        after = [layout.numbers[at] if at in expected else look for at, look in enumerate(looks)]
        opened = layout.flood(looks, start)
        assert (sorted(opened), len(opened)) == (sorted(expected), len(expected))
        assert list(looks) == after
        assert start in opened
        assert next(layout.mines()) not in opened
        widest = max(widest, len(opened))
    assert widest > 1000


def test_a_layout_shows_the_numbers_that_are_its_own():
    layout = pictures.layout("*.. ...")
    assert layout.shows(pictures.looks(".1F ?.0"))
    assert not layout.shows(pictures.looks(".2. ..."))
    assert not layout.shows(pictures.looks("0.. ..."))
