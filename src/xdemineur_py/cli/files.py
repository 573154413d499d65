"""Files named on the command line, with their faults turned into exit statuses."""

from typing import TYPE_CHECKING

from xdemineur_py.cli.exits import BAD_FILE, NO_INPUT, ExitError
from xdemineur_py.formats.errors import FormatError
from xdemineur_py.formats.values import BoardFile, ReplayFile

if TYPE_CHECKING:
    from xdemineur_py.core.statistics import Result
    from xdemineur_py.store.entry import Entry


def label(name: str) -> str:
    return "standard input" if name == "-" else name


def read_game_file(name: str) -> BoardFile | ReplayFile:
    from xdemineur_py.formats.read import MAX_BYTES, read

    try:
        with open(0 if name == "-" else name, "rb", closefd=name != "-") as file:
            return read(file.read(MAX_BYTES + 1), name)
    except OSError as error:
        raise ExitError(NO_INPUT, f"{label(name)}: {error.strerror}") from error
    except FormatError as error:
        raise ExitError(BAD_FILE, f"{label(name)}: {error}") from error


def stored_game(result_id: int | None) -> "tuple[Entry, Result]":
    from xdemineur_py.store import database, history

    with database.reading() as db:
        found = history.finished_game(db, result_id)
    if found:
        return found
    if result_id is None:
        raise ExitError(NO_INPUT, "the history has no game with a layout and moves yet")
    raise ExitError(NO_INPUT, f"the history has no game {result_id} with a layout and moves")
