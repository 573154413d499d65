"""Files named on the command line, with their faults turned into exit statuses."""

import errno
import os
import re

from xdemineur_py.cli.exits import BAD_FILE, NO_INPUT, ExitError
from xdemineur_py.formats.errors import FormatError
from xdemineur_py.formats.limits import MAX_BYTES
from xdemineur_py.formats.values import BoardFile, ReplayFile
from xdemineur_py.language import _

_NO_SUCH_FILE = (errno.ENOENT, errno.ENOTDIR, errno.ENAMETOOLONG)
_LONGEST_LABEL = 60


def label(name: str) -> str:
    """What to call it in a message. A board code can be thousands of characters long."""
    if name == "-":
        return _("standard input")
    is_long_text = len(name) > _LONGEST_LABEL and not os.path.lexists(name) and _is_board(name)
    return name[:_LONGEST_LABEL] + "..." if is_long_text else name


def failure(status: int, name: str, cause: object) -> ExitError:
    return ExitError(status, _("{name}: {cause}").format(name=label(name), cause=cause))


def read_game_file(name: str, mines: int | None = None) -> BoardFile | ReplayFile:
    """A file, "-", FILE:N of a set, or a board code, link or game ID. A file of that name wins.

    `mines` is the total for a position that gives none.
    """
    from xdemineur_py.formats.table import read

    try:
        data, path, number = _contents(name)
        return read(data, path, number=number, mines=mines)
    except OSError as error:
        raise failure(NO_INPUT, name, error.strerror) from error
    except FormatError as error:
        raise failure(BAD_FILE, name, error) from error


def _contents(name: str) -> tuple[bytes, str, int]:
    """The bytes, the name of the file that they came from, and which game of it is meant."""
    try:
        return _bytes_of(name), name, 1
    except OSError as error:
        if error.errno not in _NO_SUCH_FILE:
            raise
        numbered = re.fullmatch("(.+):([0-9]{1,9})", name, re.DOTALL)
        if numbered and (numbered[1] == "-" or os.path.lexists(numbered[1])):
            return _bytes_of(numbered[1]), numbered[1], int(numbered[2])
        if _is_board(name):
            return os.fsencode(name), "", 1
        raise


def _bytes_of(path: str) -> bytes:
    with open(0 if path == "-" else path, "rb", closefd=path != "-") as file:
        return file.read(MAX_BYTES + 1)


def _is_board(name: str) -> bool:
    from xdemineur_py.formats.table import is_one_line_board

    return is_one_line_board(name)
