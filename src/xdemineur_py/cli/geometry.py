"""X geometry strings: `[=][COLUMNSxROWS][{+-}X{+-}Y]`."""

import re
from typing import NamedTuple

from xdemineur_py.x11.windows.placement import Offset, Placement

_NUMBER = "[0-9]{1,100}"
_GEOMETRY = (
    f"=?({_NUMBER})?(?:[xX]({_NUMBER}))?(?:([-+])([-+]?{_NUMBER})(?:([-+])([-+]?{_NUMBER}))?)?"
)


class Geometry(NamedTuple):
    columns: int | None = None
    rows: int | None = None
    placement: Placement | None = None


def parse_geometry(text: str) -> Geometry | None:
    match = re.fullmatch(_GEOMETRY, text.strip())
    if not match or not any(match.groups()):
        return None
    columns, rows, x_sign, x, y_sign, y = match.groups()
    size = Geometry(int(columns) if columns else None, int(rows) if rows else None)
    if not x:
        return size
    offsets = Offset(int(x), x_sign == "-"), Offset(int(y or 0), y_sign == "-")
    return size._replace(placement=Placement(*offsets))
