"""Which menu is open and which of its commands is chosen. Front ends only draw this."""

from collections.abc import Callable

from xdemineur_py.play.commands import COMMANDS, Command, When

TITLES = tuple(dict.fromkeys(command.menu for command in COMMANDS if command.menu))


class Menus:
    def __init__(self, mode: Callable[[], When], run: Callable[[Command], None]) -> None:
        self.opened: int | None = None  # An index into TITLES.
        self.chosen: int | None = None  # An index into `items`.
        self._mode = mode
        self._run = run

    @property
    def items(self) -> list[Command]:
        if self.opened is None:
            return []
        title, mode = TITLES[self.opened], self._mode()
        return [command for command in COMMANDS if command.menu == title and mode in command.when]

    def open(self, index: int, chosen: int | None = 0) -> None:
        self.opened, self.chosen = index % len(TITLES), chosen

    def close(self) -> None:
        self.opened = self.chosen = None

    def run_chosen(self) -> None:
        items, chosen = self.items, self.chosen
        self.close()
        if chosen is not None:
            self._run(items[chosen])

    def key(self, key: str) -> bool:
        """Says whether the key was for the open menu."""
        if self.opened is None:
            return False
        if key in ("Left", "A", "Right", "D"):
            self.open(self.opened + (1 if key in ("Right", "D") else -1))
        elif key in ("Down", "S"):
            self.chosen = 0 if self.chosen is None else (self.chosen + 1) % len(self.items)
        elif key in ("Up", "W"):
            self.chosen = ((self.chosen or 0) - 1) % len(self.items)
        elif key in ("Return", "Space"):
            self.run_chosen()
        elif key in ("Escape", "F10"):
            self.close()
        else:
            return False
        return True
