import pytest

from xdemineur_py.play.wording import wrapped


@pytest.mark.parametrize(
    ("message", "lines", "shown"),
    [
        ("", 2, []),
        ("You won! Rank 1, a new best time.", 2, ["You won! Rank 1,", "a new best time."]),
        ("Lost.\n3BV 5", 2, ["Lost.", "3BV 5"]),
        ("Lost.\n3BV 5", 1, ["Lost. 3BV 5"]),
        ("word " * 20, 1, ["word word word word word..."]),
    ],
)
def test_a_message_fits_its_lines(message, lines, shown):
    assert wrapped(message, 30, lines) == shown
