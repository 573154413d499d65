"""Rows of one-character symbols, as people type them and as spreadsheets save them.

A line is first reduced to its symbols. Only the whole grid can tell whether its empty cells are
squares or padding, and whether a line that is no row is a title or a row with a slip in it.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from xdemineur_py.core.board import MAX_SQUARES, Square
from xdemineur_py.formats.errors import FormatError, counted
from xdemineur_py.formats.text import Line, quoted

EMPTY = " "  # The symbol of a spreadsheet's empty cell.
BLANKS = ".0-_"  # The ways to write a square that has nothing to show.

# Quotes, byte-order marks, and the marks that make an emoji of a digit.
_DECORATION = "[\"'\ufeff\u200b\ufe0e\ufe0f\u20e3]"
_ROW_LIKE = frozenset("0123456789.-_*xXMUF?@#")
_PLAIN_LINE = re.compile(r"[!#-&(-+\--:<-~]+")  # ASCII without separators or quotes.


class Grid(NamedTuple):
    columns: int
    values: bytes  # One for each square.
    line_numbers: Sequence[int]  # One for each row.

    @property
    def rows(self) -> int:
        return len(self.line_numbers)

    def place(self, square: Square) -> str:
        row, column = divmod(square, self.columns)
        return f"line {self.line_numbers[row]}, square {column + 1}"


def read_grid(lines: Iterable[Line], alphabet: Mapping[str, int], titled: bool) -> Grid | None:
    """The grid in these lines, if any. Comments may be anywhere, titles only above it."""
    rows, others = _sort_out(lines, frozenset([*alphabet, EMPTY]))
    rows = _settle_empty_cells(rows, others)
    width = len(rows[0].text) if rows else None
    titles_end = (rows[0].number if rows else float("inf")) if titled else 0
    for line in others:
        may_be_text = line.number < titles_end or _symbols(line).startswith("#")
        if not may_be_text or _resembles_row(line, width):
            raise _not_a_row(line, alphabet)
    if not rows:
        return None
    _require_rectangle(rows, alphabet)
    values = "".join(row.text for row in rows).translate(str.maketrans(dict(alphabet)))
    return Grid(len(rows[0].text), values.encode("latin-1"), [row.number for row in rows])


def _cells(line: Line) -> list[str]:
    """What stands between the separators. Spaces separate only where nothing else does."""
    text = re.sub(_DECORATION, "", line.text).replace("…", "...")
    separator = "[,;]" if "," in text or ";" in text else "\t"
    cells = [cell.strip() for cell in re.split(separator, text, maxsplit=MAX_SQUARES)]
    filled = [cell for cell in cells if cell]
    if len(filled) == 1 and len(filled[0]) > 1:
        return filled[0].split(maxsplit=MAX_SQUARES)
    return cells


def _symbols(line: Line) -> str:
    return "".join(_cells(line))


def _row(line: Line) -> str | None:
    """One symbol for each square, or None if the squares are not evenly separated."""
    if _PLAIN_LINE.fullmatch(line.text):
        return line.text
    cells = _cells(line)
    if len(cells) == 1:
        return cells[0]
    if any(len(cell) > 1 for cell in cells):
        return None
    return "".join(cell or EMPTY for cell in cells)


def _sort_out(lines: Iterable[Line], known: frozenset[str]) -> tuple[list[Line], list[Line]]:
    """The rows, reduced to their symbols, and the other lines as they are."""
    rows, others, squares = [], [], 0
    for line in lines:
        row = _row(line)
        if row is None or not known.issuperset(row):
            others.append(line)
        elif row:
            rows.append(line if row == line.text else Line(line.number, row))
            squares += len(row.strip())
        if squares > MAX_SQUARES:
            raise FormatError(f"more than the limit of {MAX_SQUARES:,} squares", line.place)
    return _without_rules(rows, others), others


def _without_rules(rows: list[Line], others: list[Line]) -> list[Line]:
    """Drop a title's underline, and comments of nothing but "#", where they cannot be rows."""
    width = next((len(row.text) for row in rows if row.text.strip("#-_ ")), None)
    if width is None:
        return rows
    if others and others[0].number < rows[0].number and _is_underline(rows, width):
        rows = rows[1:]
    return [row for row in rows if len(row.text) == width or row.text.strip("#")]


def _is_underline(rows: list[Line], width: int) -> bool:
    first = rows[0].text
    if not re.fullmatch("-+|_+", first) or any(first[0] in row.text for row in rows[1:]):
        return False
    if len(first) == width:
        raise FormatError("this may be a row or the title's underline; remove one", rows[0].place)
    return True


def _settle_empty_cells(rows: list[Line], others: list[Line]) -> list[Line]:
    """Keep the empty cells if they are squares, and drop them if they only surround the grid."""
    filled = [row for row in rows if not row.text.isspace()]
    if not filled or not any(EMPTY in row.text for row in rows):
        return filled
    if _empty_cells_are_padding(filled):
        return [Line(row.number, row.text.strip()) for row in filled]
    if rows[0].text.isspace() and any(line.number < filled[0].number for line in others):
        cause = 'empty cells beside a title may be a row or a gap; remove them or write "." in them'
        raise FormatError(cause, rows[0].place)
    # A stray tab on a blank line is no row of squares.
    return [row for row in rows if len(row.text) == len(filled[0].text) or row.text.strip()]


def _empty_cells_are_padding(filled: list[Line]) -> bool:
    """They are if the grid is whole without them, and has another way to write a blank."""
    texts = [row.text for row in filled]
    if not any(EMPTY in text for text in texts):
        return True
    if any(EMPTY in text.strip() for text in texts):
        return False
    indents = {len(text) - len(text.lstrip()) for text in texts}
    return len(indents) == 1 and any(blank in text for text in texts for blank in BLANKS + "UF")


def _resembles_row(line: Line, width: int | None) -> bool:
    """Whether a line is more likely a mistyped row than a title or a comment."""
    cells, symbols = _cells(line), _symbols(line)
    if len(symbols) > MAX_SQUARES:
        return True
    if cells[0] == "#" and any(len(cell) > 1 for cell in cells):
        return False
    row_like = sum(symbol in _ROW_LIKE for symbol in symbols)
    if width is None:
        return 2 * row_like >= len(symbols)
    if abs(len(_row(line) or symbols) - width) > 1 + width // 10:
        return 4 * sum(map(symbols.count, ".*")) >= 3 * len(symbols)
    letters = {symbol for symbol in symbols if symbol.isalpha() and symbol not in _ROW_LIKE}
    return symbols != "#" and (2 * row_like >= len(symbols) or len(letters) < 2)


def _not_a_row(line: Line, alphabet: Mapping[str, int]) -> FormatError:
    for symbol in _symbols(line):
        if symbol not in alphabet and not symbol.isspace():
            shown = quoted(symbol) if symbol.isprintable() else f"U+{ord(symbol):04X}"
            return FormatError(f"{shown} is not a square, in {quoted(line.text)}", line.place)
    return FormatError(f"the squares of {quoted(line.text)} are not evenly separated", line.place)


def _require_rectangle(rows: list[Line], alphabet: Mapping[str, int]) -> None:
    width = len(rows[0].text)
    for row in rows:
        if len(row.text) != width:
            cause = f"{counted(len(row.text), 'square')}, but the first row has {width:,}"
            raise FormatError(cause, row.place)
        if EMPTY in row.text and EMPTY not in alphabet:
            raise FormatError("an empty cell, which may be covered or a zero", row.place)
    if width * len(rows) > MAX_SQUARES:
        raise FormatError(f"more than the limit of {MAX_SQUARES:,} squares", rows[-1].place)
