import shlex

import pytest

from tests.program import XDEMINEUR
from tests.terminal.table import OPENED
from tests.terminals import RETURN

COMMAND = shlex.join([*XDEMINEUR, "-terminal"])


def test_without_a_display_it_plays_medium_in_the_terminal(start):
    start(*XDEMINEUR).wait_for("xdémineur 16x16/40")


@pytest.mark.parametrize(
    ("options", "board"),
    [
        ("-difficulty easy", "8x8/10"),
        ("-difficulty=hard", "30x16/99"),
        ("--difficulty hard", "30x16/99"),
        ("--difficulty=easy", "8x8/10"),
        ("-geometry 12x1 -m 3", "12x1/3"),
    ],
)
def test_board_options(play, options, board):
    assert f"xdémineur {board}" in play(*options.split()).text


def test_hard_fits_80x24(play):
    table = play("-difficulty", "hard")
    x, y = table.corner()
    assert table.lines[y + 16][x - 1 :].rstrip() == f"└{'─' * 60}┘"


def test_a_board_on_standard_input_leaves_the_keyboard_working(start, board_file):
    table = start("sh", "-c", f'cat "$0" | {COMMAND} -board -', board_file())
    table.wait_for("6x4/2")
    table.send(RETURN)
    table.wait_for_field(OPENED)


@pytest.mark.parametrize(
    ("kind", "reason"),
    [
        ("dumb", 'TERM is "dumb", which cannot move its cursor'),
        ("no-such-kind", 'TERM is "no-such-kind", which is unknown'),
        (None, "TERM is not set"),
    ],
)
def test_an_unusable_terminal_is_refused(start, kind, reason):
    table = start(*XDEMINEUR, "-terminal", env={"TERM": kind})
    assert table.wait_for_exit() == 71
    assert table.text.startswith(f"Error: Can't use the terminal: {reason}")
    assert b"\x1b" not in table.output


def test_output_that_is_no_terminal_is_refused(start):
    table = start("sh", "-c", f"{COMMAND} >/dev/null")
    assert table.wait_for_exit() == 71
    assert "standard output is not a terminal" in table.text


def test_the_game_shows_where_no_file_can_be_written(start):
    table = start("sh", "-c", 'ulimit -f 0; exec "$@"', "sh", *XDEMINEUR, "-terminal")
    table.wait_for("Q Exit")
    table.send("\r")
    table.wait_for("Not saved")
