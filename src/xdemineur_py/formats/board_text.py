"""Boards as text: the plain grid, and .board with its keys and its two sections."""

import re
from typing import NamedTuple

from xdemineur_py.core.board import Board
from xdemineur_py.formats import sections
from xdemineur_py.formats.errors import FormatError, require_playable
from xdemineur_py.formats.grid import Grid
from xdemineur_py.formats.text import Line, lines, quoted
from xdemineur_py.formats.values import BoardFile

_PADDING = " \t,;\"'\xa0\ufeff"  # What editors and spreadsheets leave around a key or a heading.
_COUNTS = ("columns", "rows", "mines")
# "Mines = 10", or a key and its count in two cells.
_COUNT_WITHOUT_COLON = re.compile(
    f"(?i)[{_PADDING}]*({'|'.join(_COUNTS)})[ \"']*[=,;\t][{_PADDING}]*([0-9]+)[{_PADDING}]*"
)


class _Parts(NamedTuple):
    keys: dict[str, Line]  # Each with its value as the text.
    preamble: list[Line]  # Above the first section: the whole of a plain grid.
    sections: dict[str, list[Line]]  # Each begins with its heading.


def read_board_text(text: str) -> BoardFile:
    parts = _split(text)
    real, view = _grids(parts)
    grid = real or view
    if grid is None:
        raise FormatError("no grid of squares")
    counts = _counts(parts)
    for section in filter(None, [real, view]):
        _check_counts(parts.keys, counts, columns=section.columns, rows=section.rows)
    layout = sections.checked_layout(real) if real else None
    if layout:
        board = layout.board
        _check_counts(parts.keys, counts, mines=board.mines)
        if view:
            sections.check_view_against(layout, view)
    else:
        board = _board_of_view(grid, parts.keys, counts)
    return BoardFile(board, layout, view.values if view else None)


def _split(text: str) -> _Parts:
    parts = _Parts({}, [], {})
    current = parts.preamble
    for line in lines(text):
        if count := _COUNT_WITHOUT_COLON.fullmatch(line.text):
            line = Line(line.number, ":".join(count.groups()))
        if heading := _heading(line):
            if heading in parts.sections:
                raise FormatError(f"a second [{heading}]; a file holds one board", line.place)
            current = parts.sections[heading] = [line]
        elif ":" not in line.text or not _take_key(line, parts):
            current.append(line)
    return parts


def _heading(line: Line) -> str | None:
    if "[" not in line.text:
        return None
    match = re.fullmatch(r"\[ *(real|view) *\]", line.text.strip(_PADDING).lower())
    return match[1] if match else None


def _take_key(line: Line, parts: _Parts) -> bool:
    """Whether the line is a key, known or not. Above the sections, it may yet be a title."""
    name, value = (half.strip(_PADDING) for half in line.text.split(":", 1))
    name = re.sub("[ -]", "_", name.lower())
    if name not in _COUNTS:
        return bool(parts.sections) and name.isidentifier() and bool(name.strip("012345678ufxm_"))
    value = value.partition("#")[0].strip(_PADDING)
    earlier = parts.keys.setdefault(name, Line(line.number, value))
    if earlier.text != value:
        cause = f"{name} is {quoted(value)}, but {quoted(earlier.text)} on {earlier.place}"
        raise FormatError(cause, line.place)
    return True


def _grids(parts: _Parts) -> tuple[Grid | None, Grid | None]:
    if not parts.sections:
        return sections.layout_grid(parts.preamble, titled=True), None
    for line in parts.preamble:
        if "*" in line.text and not line.text.strip("*.012345678" + _PADDING):
            raise FormatError("a row of squares outside [real] and [view]", line.place)
    grids = {}
    for name, (heading, *body) in parts.sections.items():
        grids[name] = sections.layout_grid(body) if name == "real" else sections.view_grid(body)
        if grids[name] is None:
            raise FormatError(f"[{name}] has no rows", heading.place)
    return grids.get("real"), grids.get("view")


def _counts(parts: _Parts) -> dict[str, int]:
    return {
        name: _count(name, value)
        for name, value in parts.keys.items()
        # Above a plain grid, "Mines: my best board" is a title.
        if parts.sections or not value.text[:1].isalpha()
    }


def _count(name: str, value: Line) -> int:
    # A spreadsheet may write 1000 as "1000.0". "1.000" could be either, so it is refused.
    match = re.fullmatch(r"\+?([0-9]{1,9})(?:[.,]00?)?", value.text)
    if not match:
        cause = f"{name} must be a whole number of 1 to 9 digits, not {quoted(value.text)}"
        raise FormatError(cause, value.place)
    return int(match[1])


def _check_counts(keys: dict[str, Line], counts: dict[str, int], **found: int) -> None:
    for name, count in found.items():
        if counts.get(name, count) != count:
            raise FormatError(
                f"{name} is {counts[name]}, but the grid has {count}", keys[name].place
            )


def _board_of_view(view: Grid, keys: dict[str, Line], counts: dict[str, int]) -> Board:
    if "mines" not in counts:
        raise FormatError('a [view] without a [real] needs a line such as "mines: 10"')
    board = Board(view.columns, view.rows, counts["mines"])
    require_playable(board, keys["mines"].place)
    sections.check_view_alone(board, view)
    return board
