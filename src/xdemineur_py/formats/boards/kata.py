"""The programming kata's field: a line `ROWS COLUMNS`, a plain grid, and perhaps `0 0`."""

import re

from xdemineur_py.formats.boards.grid import meaning
from xdemineur_py.formats.errors import FormatError, require_size
from xdemineur_py.formats.lines import Line, lines
from xdemineur_py.formats.source import PADDING, Source
from xdemineur_py.formats.values import BoardFile
from xdemineur_py.language import _

_SIZE = "([0-9]{1,9})[ \t,;\"']+([0-9]{1,9})"
_HEADER = f"^{_SIZE}$"


def recognises(source: Source) -> bool:
    # Above two mines, "2 2" is no size but a true row of a plain grid.
    top = re.sub("[ \t,;\"']", "", "/".join(line.text for line in source.head)).lower()
    return source.begins_with(_HEADER) and not re.search("(?:^|/)22/[*xm💣]{2}(?:/|$)", top)


def read(source: Source) -> BoardFile:
    header = next(source.lines_from(_HEADER))
    rows, columns = map(int, re.findall("[0-9]+", header.text))
    require_size(columns, rows, header.place)
    body: list[Line] = []
    for line in lines(source.text):
        size = re.fullmatch(_SIZE, line.text.strip(PADDING + ",;"))
        if line.number <= header.number or (size and size.groups() == ("0", "0")):
            continue
        if size and len(body) >= rows:
            raise FormatError(_("a second size line; a file holds one board"), line.place)
        body.append(line)
    grid = meaning.layout_grid(body)
    if grid is None:
        raise FormatError(_("the size line has no grid below it"), header.place)
    if (grid.rows, grid.columns) != (rows, columns):
        cause = _('the size line gives rows and columns, so for this grid it is "{rows} {columns}"')
        raise FormatError(cause.format(rows=grid.rows, columns=grid.columns), header.place)
    layout = meaning.checked_layout(grid)
    return BoardFile(layout.board, layout)
