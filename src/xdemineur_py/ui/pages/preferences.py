"""Settings > Preferences, built from the table of settings."""

from functools import partial
from typing import Any

from xdemineur_py.core.board import LEVELS, Board
from xdemineur_py.ui.pages.page import Page
from xdemineur_py.store.preferences import CUSTOM, MAX_NAME, SETTINGS, Setting
from xdemineur_py.ui.pages.rows import Control, Controls, Kind, Row, Text, Tone, button

_DIGITS = 7


class PreferencesPage(Page):
    title = "Preferences"
    _problem = ""

    def build(self) -> list[Row]:
        values = self._values()
        rows = [self._row(key, setting, values[key]) for key, setting in SETTINGS.items()]
        return [*rows, Text(self._problem, Tone.ERROR), self.closing_row()]

    def _values(self) -> dict[str, Any]:
        """What is in force, which options may have set for this run alone."""
        preferences, board = self.app.preferences, self.app.session.game.board
        level = next((name for name, level in LEVELS.items() if level == board), CUSTOM)
        if preferences.difficulty == CUSTOM and preferences.board == board:
            level = CUSTOM
        shown = {"difficulty": level, "name": preferences.player}
        return preferences._asdict() | board._asdict() | shown

    def _row(self, key: str, setting: Setting, value: Any) -> Controls:
        def choose(choice: object) -> None:
            self._change(key, choice)

        if isinstance(value, bool):
            check = button(setting.label, partial(choose, not value), Kind.CHECK, on=value)
            return Controls([check], "")
        if setting.choices:
            radios = [
                button(str(choice), partial(choose, choice), Kind.RADIO, on=choice == value)
                for choice in setting.choices
            ]
            return Controls(radios, setting.label)
        if setting.step:
            field = Control(Kind.FIELD, str(value), lambda text: choose(_whole(text)))
            field = field._replace(width=_DIGITS, tentative=True)  # A new size ends the game.
            less = button("-", partial(choose, value - setting.step))
            more = button("+", partial(choose, value + setting.step))
            return Controls([field, less, more], setting.label)
        field = Control(Kind.FIELD, value, lambda text: choose(text.strip()), width=MAX_NAME)
        return Controls([field], setting.label)

    def _change(self, key: str, value: object) -> None:
        try:
            changes = {key: SETTINGS[key].checked(value)}
        except ValueError as error:
            self._problem = f"{SETTINGS[key].label} {error}."
            return
        self._problem = ""
        if key in Board._fields or (key == "difficulty" and value == CUSTOM):
            board = self._custom_board(key, changes[key])
            if fault := board.fault():
                self._problem = f"Not changed: {fault}."
                return
            changes = {"difficulty": CUSTOM, **board._asdict()}
        self.app.change_preferences(**changes)

    def _custom_board(self, key: str, value: int) -> Board:
        board, saved = self.app.session.game.board, self.app.preferences
        if key == "difficulty":
            remembered = Board(saved.columns, saved.rows, saved.mines)
            return board if remembered.fault() or remembered in LEVELS.values() else remembered
        board = board._replace(**{key: value})
        if key != "mines" and board.mines >= board.squares:  # So that any size can be typed first.
            return board._replace(mines=max(board.squares // 5, 1))
        return board


def _whole(text: str) -> int | None:
    return int(text) if text.strip().isdecimal() else None
