"""A layout as one number: a bit for each square along the rows, the first on top."""

from xdemineur_py.core.layout import Layout
from xdemineur_py.formats.errors import FormatError, require_playable
from xdemineur_py.language import _


def packed(layout: Layout, spare_bits: int = 0) -> int:
    return int(layout.mask.translate(bytes.maketrans(b"\0\1", b"01")), 2) << spare_bits


def unpacked(columns: int, rows: int, number: int, spare_bits: int = 0) -> Layout:
    """The spare bits follow the last square, to fill a character."""
    if number % 2**spare_bits:
        cause = _("a mine lies past the last square of a field of {columns}x{rows}")
        raise FormatError(cause.format(columns=columns, rows=rows))
    digits = f"{number >> spare_bits:0{columns * rows}b}".encode()
    layout = Layout.from_mask(columns, rows, digits.translate(bytes.maketrans(b"01", b"\0\1")))
    require_playable(layout.board)
    return layout
