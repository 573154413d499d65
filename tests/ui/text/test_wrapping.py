import pytest

from xdemineur_py.ui.text.wrapping import cells, wrap, wrapped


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
    assert wrapped(message.splitlines(), 30, lines) == shown


def test_wide_characters_take_two_cells_and_accents_none():
    assert (cells("李e\u0301"), wrap("李李李 a", 5)) == (3, ["李李", "李 a"])


def test_a_no_break_space_holds_its_neighbours_together():
    assert wrap("Gagné encore\xa0!", 13) == ["Gagné", "encore\xa0!"]
