import pytest

from xdemineur_py.x11.drawing import pictures
from xdemineur_py.x11.protocol.values import BitmapFormat


@pytest.mark.parametrize(
    ("high_bit_first", "high_byte_first", "data"),
    [
        (False, False, "03020000"),
        (False, True, "00000203"),
        (True, True, "c0400000"),
        (True, False, "000040c0"),
    ],
)
def test_bits_go_in_the_servers_order(high_bit_first, high_byte_first, data):
    form = BitmapFormat(4, 4, high_bit_first, high_byte_first)
    assert pictures.packed(["1100000001"], form).hex() == data


@pytest.mark.parametrize(
    "last", [pictures.NUMBERS[-1], pictures.SEGMENTS["-"], pictures.TICK, pictures.ASLEEP]
)
def test_each_sheet_holds_just_its_frames(last):
    rows = pictures.sheet_rows(last.sheet)
    assert (len(rows[0]), len(rows)) == (last.width, last.height * (last.frame + 1))


def test_zoom_repeats_pixels():
    assert pictures.zoomed(["10", "01"], 1.5) == ["110", "110", "001"]
