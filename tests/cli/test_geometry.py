import pytest
from hypothesis import given
from hypothesis import strategies as st

from xdemineur_py.cli.geometry import parse_geometry


@pytest.mark.parametrize(
    ("text", "geometry"),
    [
        ("30x16", (30, 16, None)),
        ("=30X16", (30, 16, None)),
        ("20", (20, None, None)),
        ("x10", (None, 10, None)),
        ("+10+20", (None, None, ((10, False), (20, False)))),
        ("-0-0", (None, None, ((0, True), (0, True)))),
        ("12x5+-3-4", (12, 5, ((-3, False), (4, True)))),
    ],
)
def test_the_forms_of_x(text, geometry):
    assert parse_geometry(text) == geometry


@pytest.mark.parametrize("text", ["", "=", "x", "junk", "30x", "30x16+", "3.5x4", "٣x٣", "1+2+3+4"])
def test_anything_else_is_no_geometry(text):
    assert parse_geometry(text) is None


@given(st.text("0123456789xX+-= ") | st.text())
def test_any_text_is_a_geometry_with_some_part_or_none(text):
    assert parse_geometry(text) != (None, None, None)
