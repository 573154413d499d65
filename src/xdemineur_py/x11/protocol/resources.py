"""The one X resource that the game reads."""

import re

from xdemineur_py.store.preferences import MAX_SCALE

_NORMAL_DPI = 96
# Every way to write a name that matches Xft.dpi, and its value.
_DPI = rb"(?m)^[ \t]*(?:[.*]*(Xft|\?)|\*)([.*]*)(?<=[.*])([dD])pi[ \t]*:[ \t]*(\d{1,5}(?:\.\d+)?)"


def scale_from_resources(resources: bytes) -> float:
    """From `Xft.dpi`, to the nearest quarter."""
    found = re.findall(_DPI, resources) if resources else []
    dpi = float(max(reversed(found), key=_precedence)[-1]) if found else _NORMAL_DPI
    return min(max(round(dpi / _NORMAL_DPI * 4) / 4, 1), MAX_SCALE)


def _precedence(line: tuple[bytes, ...]) -> tuple[int, bool, bool]:
    """As in Xlib: `Xft` beats `?` beats nothing, a name beats a class, and a dot beats a star."""
    program, binding, initial, _value = line
    return len(program), initial == b"d", b"*" not in binding
