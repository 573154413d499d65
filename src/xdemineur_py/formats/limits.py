"""How large a file may be. The size of a field has its limit in the core."""

from xdemineur_py.core.board import MAX_SQUARES, Board
from xdemineur_py.formats.errors import FormatError
from xdemineur_py.language import _

MAX_BYTES = 16 * 2**20  # The largest field in both sections of a .board fits, even as emoji.
MAX_LINES = 2 * MAX_SQUARES + 1000  # So does a field of one column.
MAX_TEXT_LINES = 10_000  # Titles and comments.
MAX_BUTTON_EVENTS = 500_000
MAX_PATH_POINTS = 500_000  # A longer path is thinned when it is written.
_MAX_SIDE = 255  # Where a format gives each side one byte.


def require_within_limit(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise FormatError(
            _("larger than the limit of {limit} MiB").format(limit=MAX_BYTES // 2**20)
        )


def require_byte_sides(board: Board, extension: str) -> None:
    if max(board.columns, board.rows) > _MAX_SIDE:
        cause = _("{extension} holds at most {limit} columns and rows, not {board}")
        raise FormatError(cause.format(extension=extension, limit=_MAX_SIDE, board=board))
