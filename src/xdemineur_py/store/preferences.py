"""The player's preferences. A new one needs a field in `Preferences` and a line in `SETTINGS`."""

from collections.abc import Callable
from typing import Any, NamedTuple

from xdemineur_py.core.board import LEVELS, MAX_SQUARES, Board
from xdemineur_py.core.rules import Logic, Mode, Rules, Start
from xdemineur_py.formats.text import printable

MAX_NAME = 40
MAX_SCALE = 4
THEMES = ("classic", "dark", "contrast")
CUSTOM = "custom"
AUTO = "auto"
ANY = "any"
MAX_URL = 200
_SYNONYMS = {"beginner": "easy", "intermediate": "medium", "expert": "hard"}


class Preferences(NamedTuple):
    difficulty: str | None = None  # None leaves the board to the front end.
    columns: int = 30
    rows: int = 16
    mines: int = 99
    start: str = Start.CLEAR
    no_guess: bool = False
    question_marks: bool = True
    win_by_flags: bool = True
    pause_on_focus: bool = True
    touch: bool = False
    hold_ms: int = 400
    theme: str = THEMES[0]
    scale: float | str = AUTO
    name: str = ""  # Empty stands for the login name.
    mode: str = Mode.CLASSIC
    logic: str = ANY  # Any other implies `no_guess`.
    chord_on_click: bool = True
    record_path: str = AUTO  # Then only on a local display.
    scoreboard: str = ""  # The address of one.

    @property
    def board(self) -> Board | None:
        if self.difficulty == CUSTOM:
            return Board(self.columns, self.rows, self.mines)
        return LEVELS.get(self.difficulty or "")

    @property
    def player(self) -> str:
        from getpass import getuser

        try:
            return self.name or printable(getuser())[:MAX_NAME]
        except (KeyError, OSError):  # A user with no name, as in a container.
            return ""

    @property
    def rules(self) -> Rules:
        return self.rules_for(Mode(self.mode))

    @property
    def logic_level(self) -> Logic | None:
        return None if self.logic == ANY else Logic(self.logic)

    def rules_for(self, mode: Mode) -> Rules:
        # Where mines are laid again, a win by flags could end the game's replay early.
        by_flags = self.win_by_flags and mode is Mode.CLASSIC
        return Rules(Start(self.start), win_by_flags=by_flags, mode=mode)


class Setting(NamedTuple):
    """How a preference is checked, and how the Preferences page offers it."""

    label: str
    expected: str
    accepts: Callable[[Any], bool]
    choices: tuple[float | str, ...] = ()
    step: int = 0

    def checked(self, value: object) -> Any:
        if isinstance(value, str) and self.choices:
            value = value.strip().lower()
            value = _SYNONYMS.get(value, value)
        if not self.accepts(value):
            raise ValueError(f"must be {self.expected}")
        return value


def _switch(label: str) -> Setting:
    return Setting(label, "true or false", lambda value: isinstance(value, bool))


def _choice(label: str, *choices: str) -> Setting:
    expected = f"{', '.join(choices[:-1])} or {choices[-1]}"
    return Setting(label, expected, lambda value: value in choices, choices)


def _number(label: str, low: int, high: int, step: int = 1) -> Setting:
    expected = f"a whole number from {low} to {high}"
    return Setting(label, expected, lambda n: type(n) is int and low <= n <= high, step=step)


def _is_scale(value: Any) -> bool:
    return value == AUTO or (type(value) in (int, float) and 1 <= value <= MAX_SCALE)


def _is_name(value: object) -> bool:
    return isinstance(value, str) and len(value) <= MAX_NAME and printable(value) == value


def _is_scoreboard(value: object) -> bool:
    if not isinstance(value, str) or len(value) > MAX_URL or printable(value) != value:
        return False
    return not value or (value.lower().startswith(("http://", "https://")) and " " not in value)


LEVEL = _choice("Level", *LEVELS)
SETTINGS = {
    "difficulty": _choice("Board", *LEVELS, CUSTOM),
    "columns": _number("Columns", 1, MAX_SQUARES),
    "rows": _number("Rows", 1, MAX_SQUARES),
    "mines": _number("Mines", 1, MAX_SQUARES - 1),
    "start": _choice("First uncover", *map(str, Start)),
    "no_guess": _switch("Deal boards that need no guess"),
    "question_marks": _switch("Use question marks"),
    "win_by_flags": _switch("Win by flagging every mine"),
    "pause_on_focus": _switch("Pause when focus leaves"),
    "touch": _switch("Touch mode"),
    "hold_ms": _number("Hold time, ms", 100, 3000, step=50),
    "theme": _choice("Theme", *THEMES),
    "scale": Setting("Scale", f"auto or 1 to {MAX_SCALE}", _is_scale, (AUTO, 1, 1.5, 2, 3, 4)),
    "name": Setting("Your name", f"text of at most {MAX_NAME} characters", _is_name),
    "mode": _choice("Mode", *map(str, Mode)),
    "logic": _choice("Logic", ANY, *map(str, Logic)),
    "chord_on_click": _switch("Chord with button 1"),
    "record_path": _choice("Record the pointer", AUTO, "on", "off"),
    "scoreboard": Setting(
        "Scoreboard", "an address that starts with http:// or https://", _is_scoreboard
    ),
}
