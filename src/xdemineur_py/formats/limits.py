"""How large a file may be. The size of a field has its limit in the core."""

from xdemineur_py.core.board import MAX_SQUARES
from xdemineur_py.formats.errors import FormatError

MAX_BYTES = 16 * 2**20  # The largest field in both sections of a .board fits, even as emoji.
MAX_LINES = 2 * MAX_SQUARES + 1000  # So does a field of one column.
MAX_TEXT_LINES = 10_000  # Titles and comments.
MAX_BUTTON_EVENTS = 500_000


def require_within_limit(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise FormatError(f"larger than the limit of {MAX_BYTES // 2**20} MiB")
