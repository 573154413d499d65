"""Starting a game in the window or the terminal."""

import os

from xdemineur_py.cli import choices
from xdemineur_py.cli.exits import BAD_FILE, NO_INPUT, ExitError, warn
from xdemineur_py.cli.files import label, read_game_file, stored_game
from xdemineur_py.cli.geometry import Geometry
from xdemineur_py.cli.options import Options, is_game_id
from xdemineur_py.core.game import Game
from xdemineur_py.formats.values import ReplayFile
from xdemineur_py.play.app import App
from xdemineur_py.play.front import Front
from xdemineur_py.play.waiter import Waiter

_NOTHING_TO_RESUME = "there is no unfinished game to resume"


def play(options: Options) -> None:
    in_terminal = "terminal" in options or _has_only_a_terminal(options)
    preferences, geometry = choices.chosen_preferences(options), choices.chosen_geometry(options)
    default = choices.TERMINAL_BOARD if in_terminal else choices.WINDOW_BOARD
    dealer = choices.chosen_dealer(options, geometry, preferences.board or default)
    record = _record(options["replay"]) if "replay" in options else None
    if "resume" in options:
        _check_resumable()
    front = _terminal() if in_terminal else _window(options, geometry)

    waiter = Waiter()
    waiter.hear_signals()
    app = App(dealer, preferences, waiter.wake, warn)
    try:
        if record:
            app.watch(record, only=True)
        if "resume" in options and not app.try_resume():
            raise ExitError(NO_INPUT, _NOTHING_TO_RESUME)
        front.run(app, waiter)
    finally:
        app.close()


def _has_only_a_terminal(options: Options) -> bool:
    no_display = "display" not in options and not os.environ.get("DISPLAY")
    return no_display and os.isatty(0) and os.isatty(1)


def _terminal() -> Front:
    from xdemineur_py.terminal.front import TerminalFront

    return TerminalFront()


def _window(options: Options, geometry: Geometry) -> Front:
    from xdemineur_py.x11.front import WindowFront

    return WindowFront(options.get("display") or os.environ.get("DISPLAY", ""), geometry.placement)


def _check_resumable() -> None:
    from xdemineur_py.store import database, saved_games

    if not saved_games.count_resumable(database.PATIENCE):
        raise ExitError(NO_INPUT, _NOTHING_TO_RESUME)


def _record(wanted: str | bool) -> Game:
    if isinstance(wanted, bool):
        return stored_game(None)[0]
    if is_game_id(wanted):
        return stored_game(int(wanted))[0]
    content = read_game_file(wanted)
    if not isinstance(content, ReplayFile):
        raise ExitError(BAD_FILE, f"{label(wanted)}: a board, not a replay; play it with -board")
    return content.game
