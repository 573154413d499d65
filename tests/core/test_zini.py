from random import Random

import ms_toollib
import pytest

from tests import pictures
from tests.core.test_statistics import toollib_rows
from xdemineur_py.core.board import Board
from xdemineur_py.core.deal import lay
from xdemineur_py.core.rules import Start
from xdemineur_py.core.zini import zini


@pytest.mark.parametrize(("picture", "clicks"), [("*...", 1), ("..*..", 2), ("... .*. ...", 5)])
def test_zini_chords_where_that_pays(picture, clicks):
    assert zini(pictures.layout(picture)) == clicks


@pytest.mark.parametrize(
    "board", [(9, 3, 3), (8, 8, 10), (16, 16, 40), (30, 16, 99), (16, 30, 200)]
)
def test_zini_agrees_with_ms_toollib(board):
    bits = Random(1).getrandbits
    for _ in range(30):
        layout = lay(Board(*board), 0, Start.SAFE, bits)
        assert zini(layout) == ms_toollib.cal_zini(toollib_rows(layout))


def test_a_field_past_the_limit_has_no_zini():
    assert zini(pictures.layout("*" + "." * 9_999)) == 1
    assert zini(pictures.layout("*" + "." * 10_000)) is None
