"""What the window and the terminal have in common, as the command line sees them."""

from typing import TYPE_CHECKING, Protocol

from xdemineur_py.play.waiter import Waiter

if TYPE_CHECKING:
    from xdemineur_py.play.app import App


class CannotOpenError(Exception):
    """The display or the terminal cannot be used. The message is ready to print."""


class DisconnectedError(Exception):
    """The display or the terminal went away."""


class Front(Protocol):
    """Making one checks that it can be used, before any saved game is taken over."""

    def run(self, app: "App", waiter: Waiter) -> None:
        """Play until the player quits."""
