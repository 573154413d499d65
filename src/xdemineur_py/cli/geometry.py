"""X geometry strings: `[=][COLUMNSxROWS][{+-}X{+-}Y]`."""

import re
from typing import NamedTuple

from xdemineur_py.x11.windows.placement import Offset, Placement

_NUMBER = r"\d{1,100}"
_SIZE = f"=?({_NUMBER})?(?:[xX]({_NUMBER}))?"
_PLACE = f"([-+])([-+]?{_NUMBER})(?:([-+])([-+]?{_NUMBER}))?"


class Geometry(NamedTuple):
    columns: int | None = None
    rows: int | None = None
    placement: Placement | None = None


def parse_geometry(text: str) -> Geometry | None:
    sized = re.match(_SIZE, text.strip(), re.ASCII)
    assert sized  # All of it may be left out.
    columns, rows = sized.groups()
    size = Geometry(int(columns) if columns else None, int(rows) if rows else None)
    if not (rest := sized.string[sized.end() :]):
        return size if columns or rows else None
    if not (placed := re.fullmatch(_PLACE, rest, re.ASCII)):
        return None
    x_sign, x, y_sign, y = placed.groups()
    offsets = Offset(int(x), x_sign == "-"), Offset(int(y or 0), y_sign == "-")
    return size._replace(placement=Placement(*offsets))
