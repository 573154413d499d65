"""Setting up the game that the options ask for, and handing it to a front end."""

from collections.abc import Callable

from xdemineur_py.cli import choices
from xdemineur_py.cli.exits import BAD_FILE, NO_INPUT, ExitError, warn
from xdemineur_py.cli.files import label, read_game_file, stored_game
from xdemineur_py.cli.options import Options, is_game_id
from xdemineur_py.formats.values import ReplayFile
from xdemineur_py.play.app import App
from xdemineur_py.play.front import Front
from xdemineur_py.play.waiter import Waiter
from xdemineur_py.store.entry import Entry
from xdemineur_py.x11.windows.placement import Placement

_NOTHING_TO_RESUME = "there is no unfinished game to resume"


def play(
    options: Options, open_front: Callable[[Placement | None], Front], *, in_terminal: bool
) -> None:
    preferences, geometry = choices.chosen_preferences(options), choices.chosen_geometry(options)
    default = choices.TERMINAL_BOARD if in_terminal else choices.WINDOW_BOARD
    dealer = choices.chosen_dealer(options, geometry, preferences.board or default)
    record = _record(options["replay"]) if "replay" in options else None
    if "resume" in options:
        _check_resumable()
    front = open_front(geometry.placement)

    waiter = Waiter()
    waiter.hear_signals()
    app = App(dealer, preferences, waiter.wake, warn)
    try:
        if record:
            app.watch(record, only=True)
        if "resume" in options and not app.resume_latest():
            raise ExitError(NO_INPUT, _NOTHING_TO_RESUME)
        front.run(app, waiter)
    finally:
        app.close()


def _check_resumable() -> None:
    from xdemineur_py.store import database, saved_games

    if not saved_games.unfinished(database.PATIENCE):
        raise ExitError(NO_INPUT, _NOTHING_TO_RESUME)


def _record(wanted: str | bool) -> Entry:
    if isinstance(wanted, bool):
        return stored_game(None)[0]
    if is_game_id(wanted):
        return stored_game(int(wanted))[0]
    content = read_game_file(wanted)
    if not isinstance(content, ReplayFile):
        raise ExitError(BAD_FILE, f"{label(wanted)}: a board, not a replay; play it with -board")
    return Entry(content.game)
