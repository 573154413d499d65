"""The one X resource that the game reads."""

import re

from xdemineur_py.store.preferences import MAX_SCALE

_NORMAL_DPI = 96


def scale_from_resources(resources: bytes) -> float:
    """From `Xft.dpi`, to the nearest quarter."""
    found = re.findall(rb"(?m)^[ \t]*Xft[.*]dpi[ \t]*:[ \t]*([0-9]{1,5}(?:\.[0-9]+)?)", resources)
    dpi = float(found[-1]) if found else _NORMAL_DPI
    return min(max(round(dpi / _NORMAL_DPI * 4) / 4, 1), MAX_SCALE)
