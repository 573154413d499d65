"""Until connection.py imports it from its new place."""

from xdemineur_py.x11.colours import Colours

__all__ = ["Colours"]
