"""How a file is refused."""

from xdemineur_py.core.board import Board
from xdemineur_py.language import _


class FormatError(ValueError):
    """Reads as "PLACE: CAUSE", or as the cause alone where the whole file is at fault."""

    def __init__(self, cause: str, place: str = "") -> None:
        super().__init__(_("{place}: {cause}").format(place=place, cause=cause) if place else cause)


def at_line(number: int) -> str:
    return _("line {number}").format(number=number)


def at_byte(offset: int) -> str:
    return _("byte {offset}").format(offset=offset)


def require_size(columns: int, rows: int, place: str = "") -> None:
    if fault := Board(columns, rows, 1).fault():
        raise FormatError(fault, place)


def require_playable(board: Board, place: str = "") -> None:
    require_size(board.columns, board.rows, place)
    if board.fault():
        cause = _("a field of {columns}x{rows} takes 1 to {most} mines, not {mines}")
        raise FormatError(cause.format(**board._asdict(), most=board.squares - 1), place)


def require_mines(stated: int, found: int, place: str = "") -> None:
    if stated != found:
        cause = _("the header gives {stated} mines, but the layout has {found}")
        raise FormatError(cause.format(stated=stated, found=found), place)
