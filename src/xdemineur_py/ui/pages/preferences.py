"""Settings > Preferences, built from the table of settings."""

from collections.abc import Callable
from functools import partial
from typing import Any

from xdemineur_py.core.board import LEVELS, Board
from xdemineur_py.language import _
from xdemineur_py.store.preferences import CUSTOM, SETTINGS
from xdemineur_py.ui.games import Games
from xdemineur_py.ui.pages.page import Page, tabs
from xdemineur_py.ui.pages.preference_texts import PREFERENCES, value_wording
from xdemineur_py.ui.rows import WIDTH, Control, Controls, Kind, Row, Text, Tone, button
from xdemineur_py.ui.text.wrapping import padded, wrap

GROUPS = {
    _("Board"): ("difficulty", *Board._fields),
    _("Rules"): ("start", "no_guess", "logic", "mode", "win_by_flags"),
    _("Controls"): ("question_marks", "chord_on_click", "pause_on_focus", "touch", "hold_ms"),
    _("Looks"): ("theme", "scale"),
    _("Player"): ("name", "record_path", "scoreboard"),
}
_DIGITS = 7
_TEXT_WIDTH = 40
_INDENT = "  "


class PreferencesPage(Page):
    title = _("Preferences")

    def __init__(self, games: Games, close: Callable[[], None], *, custom: bool = False) -> None:
        """`custom` opens it on the fields of a board's size."""
        super().__init__(close)
        self._games, self._settings = games, games.services.settings
        self._group = next(iter(GROUPS))
        self._numbers: dict[str, str] = {}  # Typed, and held back until all of them are.
        self._problem = ""
        if custom:
            self.go(next(spot for spot in self.spots if self.control(spot).kind is Kind.FIELD))

    def build(self) -> list[Row]:
        values = self._values()
        rows: list[Row] = [tabs(GROUPS, self._group, self._turn_to), Text()]
        for key in GROUPS[self._group]:
            rows.append(self._controls(key, values[key]))
            lines = wrap(self._explanation(key, values[key], len(rows) - 1), WIDTH - len(_INDENT))
            if lines:
                rows += [*(Text(_INDENT + line, Tone.FAINT) for line in lines), Text()]
        return [*rows, *self._remark(), self.closing_row()]

    def confirm(self) -> None:
        typed, self._numbers = self._numbers, {}
        if typed:
            self._change({key: _whole(text) for key, text in typed.items()})

    def retract(self) -> None:
        self._numbers = {}

    def _hold_back(self, key: str, text: str) -> None:
        self._numbers[key] = text

    def _turn_to(self, group: str) -> None:
        self._group, self._problem = group, ""

    def _values(self) -> dict[str, Any]:
        """What is in force, which options may have set for this run alone."""
        preferences, board = self._settings.current, self._games.dealer.board
        level = next(name for name, in_force in self._games.choices.items() if in_force)
        if preferences.difficulty == CUSTOM and preferences.board == board:
            level = CUSTOM
        no_guess = preferences.no_guess or preferences.logic_level is not None
        shown = {"difficulty": level, "name": preferences.player, "no_guess": no_guess}
        return preferences._asdict() | board._asdict() | shown

    def _controls(self, key: str, value: Any) -> Controls:
        setting, label = SETTINGS[key], PREFERENCES[key].label

        def choice(text: str, chosen: object, kind: Kind, *, on: bool = False) -> Control:
            return button(text, partial(self._change, {key: chosen}), kind, on=on)

        if isinstance(value, bool):
            return Controls([choice(label, not value, Kind.CHECK, on=value)])
        if setting.choices:
            controls = [
                choice(value_wording(key, it).label, it, Kind.RADIO, on=it == value)
                for it in setting.choices
            ]
        elif setting.step:
            text = self._numbers.get(key, str(value))
            controls = [
                Control(
                    Kind.FIELD, text, partial(self._hold_back, key), width=_DIGITS, tentative=True
                ),
                choice("-", value - setting.step, Kind.BUTTON),
                choice("+", value + setting.step, Kind.BUTTON),
            ]
        else:
            field = Control(Kind.FIELD, value, lambda text: self._change({key: text.strip()}))
            controls = [field._replace(width=_TEXT_WIDTH, longest=setting.longest)]
        return Controls(controls, label)

    def _explanation(self, key: str, value: object, row: int) -> str:
        """Of several values, the one in focus: it can be read before it is chosen."""
        choices = SETTINGS[key].choices
        if not choices:
            return PREFERENCES[key].explanation
        if self.wanted_focus and self.wanted_focus[0] == row:
            value = choices[min(self.wanted_focus[1], len(choices) - 1)]
        return value_wording(key, value).explanation

    def _remark(self) -> list[Row]:
        """Its line is always there, and as wide, so that the dialog keeps its size."""
        waiting = _("A change waits for the next game.") if self._games.change_waits else ""
        tone = Tone.ERROR if self._problem else Tone.HEADING
        lines = wrap(self._problem or waiting, WIDTH) or [""]
        return [Text(padded(line, WIDTH), tone) for line in lines]

    def _change(self, changes: dict[str, Any]) -> None:
        self._problem = self._fault_in(changes)
        if self._problem:
            return
        if changes.keys() & Board._fields or changes.get("difficulty") == CUSTOM:
            board = self._custom_board(changes)
            if fault := board.fault():
                self._problem = _("Not changed: {cause}.").format(cause=fault)
                return
            changes = {"difficulty": CUSTOM, **board._asdict()}
        self._settings.change(**changes)

    def _fault_in(self, changes: dict[str, Any]) -> str:
        for key, value in changes.items():
            if not SETTINGS[key].accepts(value):
                label, expected = PREFERENCES[key].label, SETTINGS[key].expected
                return _("{label} must be {expected}.").format(label=label, expected=expected)
        return ""

    def _custom_board(self, changes: dict[str, Any]) -> Board:
        board, saved = self._games.dealer.board, self._settings.current
        if "difficulty" in changes:
            remembered = Board(saved.columns, saved.rows, saved.mines)
            return board if remembered.fault() or remembered in LEVELS.values() else remembered
        board = board._replace(**changes)
        if "mines" not in changes and board.mines >= board.squares:  # Any size can come first.
            return board._replace(mines=max(board.squares // 5, 1))
        return board


def _whole(text: str) -> int | None:
    return int(text) if text.strip().isdecimal() else None
