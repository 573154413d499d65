"""What the loop asks of the window and of the terminal. Neither ever sees the application."""

from typing import NamedTuple, Protocol

from xdemineur_py.ui.events import Event
from xdemineur_py.ui.frame import Frame
from xdemineur_py.ui.viewport import Room


class CannotOpenError(Exception):
    """The display or the terminal cannot be used. The message is ready to print."""


class DisconnectedError(Exception):
    """The display or the terminal went away. The message says which."""


class Clipboard(Protocol):
    def copy(self, text: str) -> bool:
        """False where other programs could not get it, as on an untrusted connection."""

    def paste(self) -> None:
        """Ask for its text, which comes later as a `Paste` event."""


class Traits(NamedTuple):
    """What differs between front ends, as far as the application cares."""

    keys_first: bool = False  # The cursor shows from the start.
    local: bool = False  # Following the pointer costs no network traffic.
    dpi_scale: float | None = None  # None where the drawing cannot be zoomed.
    clipboard: Clipboard | None = None


class FrontEnd(Protocol):
    """Making one only checks that it can be used. It first shows itself when it is given a frame.

    No method waits, and any but `close` may raise DisconnectedError.
    """

    @property
    def traits(self) -> Traits: ...

    @property
    def due_ms(self) -> int | None:
        """How soon it needs a turn even if its descriptors stay quiet; 0 if it holds input."""

    def descriptors(self) -> tuple[list[int], list[int]]:
        """Those to wait on for reading, and for writing."""

    def room(self, frame: Frame) -> Room:
        """The space that this frame's field gets. The frame's own viewport may not fit it yet."""

    def next_event(self, frame: Frame) -> Event | None:
        """None when there is no more for now. The frame is up to date, but perhaps not drawn."""

    def draw(self, frame: Frame) -> bool:
        """Send what has changed. False until the player can see the field for the first time."""

    def hear(self, signal: int) -> None:
        """SIGWINCH or SIGCONT has come."""

    def suspend(self) -> None:
        """The process is about to stop for SIGTSTP."""

    def wake(self) -> None:
        """It runs again. The application counts as hidden until a `Visibility` event says not."""

    def warn(self, message: str) -> None:
        """Put a line on standard error, now or as soon as that makes no mess."""

    def close(self) -> None: ...
