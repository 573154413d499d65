"""Boards as text, for tests that read as pictures. Rows are parted by any white space."""

from xdemineur_py.core.board import Board
from xdemineur_py.core.game import Game
from xdemineur_py.core.layout import Layout
from xdemineur_py.core.position import Position
from xdemineur_py.core.rules import Action, Move, Rules

# By look: the numbers, covered, flag, question mark, mine, exploded mine, wrong flag.
SYMBOLS = "012345678.F?*X#"


def layout(picture):
    rows = picture.split()
    return Layout.from_mask(len(rows[0]), len(rows), bytes(c == "*" for c in "".join(rows)))


def layout_of(columns, rows, mines):
    mines = set(mines)
    return Layout.from_mask(columns, rows, bytes(at in mines for at in range(columns * rows)))


def looks(picture):
    return bytes(map(SYMBOLS.index, "".join(picture.split())))


def position(picture, mines):
    rows = picture.split()
    return Position.from_looks(Board(len(rows[0]), len(rows), mines), looks(picture))


def game(picture, **rules):
    return Game.replayed(layout(picture), Rules(**rules))


def play(game, action, column, row, time_ms=0):
    move = Move(time_ms, Action[action.upper()], game.board.square(column, row))
    return game.apply(move)


def shown(game):
    """The field as the player sees it, its rows parted by spaces."""
    text, columns = "".join(SYMBOLS[look] for look in game.looks), game.board.columns
    return " ".join(text[at : at + columns] for at in range(0, len(text), columns))
