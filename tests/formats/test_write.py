import csv

import pytest

from tests import pictures
from tests.formats.games import result_of
from xdemineur_py.formats.errors import FormatError
from xdemineur_py.formats.write import GAME_FORMATS, board_text, history_csv


@pytest.fixture
def lost():
    game = pictures.game("*.* ...")
    pictures.play(game, "uncover", 1, 0)
    pictures.play(game, "flag", 0, 1, 100)
    pictures.play(game, "uncover", 2, 0, 2000)
    return game


def test_a_board_with_its_view(lost):
    assert GAME_FORMATS[".board"](lost, result_of(lost)).decode() == (
        "# MINESWEEPER-BOARD v0.1\n# Render: ascii\n"
        "rows: 2\ncolumns: 3\nmines: 2\ngame_mode: classic\n\n"
        "[real]\n*2*\n121\n\n[view]\n@2X\n#UU\n"
    )


def test_a_no_guess_layout_alone(lost):
    text = board_text(lost.layout, None, no_guess=True)
    assert text.endswith("game_mode: classic_no_guess\n\n[real]\n*2*\n121\n")


def test_the_plain_grid_and_mbf(lost):
    assert GAME_FORMATS[".txt"](lost, result_of(lost)) == b"*.*\n...\n"
    assert GAME_FORMATS[".mbf"](lost, result_of(lost)) == b"\3\2\0\2\0\0\2\0"


def test_a_field_too_wide_for_mbf():
    game = pictures.game("*" + "." * 255)
    with pytest.raises(FormatError, match="at most 255 columns and rows, not 256x1/1"):
        GAME_FORMATS[".mbf"](game, result_of(game))


def test_the_history(lost):
    imported = result_of(lost, id=2, won=True, player="山田, Jr", statistics=None)
    assert history_csv([result_of(lost), imported]).decode().split("\r\n") == [
        "\ufeffid,finished_utc,player,columns,rows,mines,no_guess,won,ranked,time_ms,hints,"
        "3bv,3bv_solved,3bv_per_second,clicks,efficiency",
        "1,2023-11-14 22:13:20,Zoé,3,2,2,no,no,yes,2000,0,4,1,0.500,3,0.333",
        '2,2023-11-14 22:13:20,"山田, Jr",3,2,2,no,yes,yes,2000,0,,,,,',
        "",
    ]


@pytest.mark.parametrize(
    ("player", "cell"),
    [
        *((f"{sign}1", f"'{sign}1") for sign in "=+-@\uff1d"),
        ("\t=1", "' =1"),
        ("\x1b=1", "'=1"),
        ("a;=1", "a;'=1"),
        ('Anne-Marie "A+"', 'Anne-Marie "A+"'),
    ],
)
def test_a_name_is_never_a_formula(lost, player, cell):
    text = history_csv([result_of(lost, player=player)]).decode()
    assert next(csv.DictReader(text.splitlines()))["player"] == cell
