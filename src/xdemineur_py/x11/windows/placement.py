"""What the command line asks of the window."""

from typing import NamedTuple

_FARTHEST = 16_000  # The protocol's coordinates are 16 bits.


class Offset(NamedTuple):
    pixels: int
    from_far_edge: bool

    def resolved(self, length: int, screen_length: int) -> int:
        pixels = min(max(self.pixels, -_FARTHEST), _FARTHEST)
        return screen_length - length - pixels if self.from_far_edge else pixels


class Placement(NamedTuple):
    x: Offset
    y: Offset

    @property
    def gravity(self) -> int:
        """The corner that a window manager keeps in place when it adds its frame."""
        north_west, to_east, to_south = 1, 2, 6
        return north_west + to_east * self.x.from_far_edge + to_south * self.y.from_far_edge


class WindowOptions(NamedTuple):
    placement: Placement | None = None
    name: str | None = None  # The first string of WM_CLASS.
    title: str | None = None  # In place of the whole title.
    iconic: bool = False
