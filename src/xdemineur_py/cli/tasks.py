"""Pick the task, and turn whatever goes wrong into a line and a status."""

import io
import os
import signal
import sys
from importlib import import_module

from xdemineur_py import __version__
from xdemineur_py.cli import exits
from xdemineur_py.cli.exits import ExitError, tell, warn
from xdemineur_py.cli.options import parse, usage
from xdemineur_py.formats.text import printable
from xdemineur_py.play.front import CannotOpenError, DisconnectedError
from xdemineur_py.play.waiter import SignalledError
from xdemineur_py.store.entry import StoreError, UnreadableError

_VERSION = f"""\
xdémineur {__version__}
Copyright (c) 2026 The xdemineur-py developers. Free software, under the MIT licence.
After the original xdémineur by Marc Baudoin."""

# Option: module and function. By name, so that a run imports only its own task.
_TASKS = {
    "scores": ("records", "print_scores"),
    "history": ("records", "print_history"),
    "export": ("records", "export"),
    "import-scores": ("records", "import_scores"),
    "generate": ("boards", "generate"),
    "analyze": ("boards", "print_analysis"),
}
_SIGNALLED = 128  # Plus the signal's number, as shells have it.


def run(arguments: list[str]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # For a name that the locale cannot spell.
    try:
        _dispatch(arguments)
        if sys.stdout:
            sys.stdout.flush()
    except ExitError as error:
        if error.status == exits.USAGE:
            tell(f"{printable(str(error))}\n{usage()}")
            return error.status
        return _failed(error.status, error)
    except CannotOpenError as error:
        tell(str(error))
        return exits.NO_DISPLAY
    except DisconnectedError as error:
        return _failed(exits.IO_ERROR, error)
    except UnreadableError as error:
        return _failed(exits.BAD_FILE, error)
    except StoreError as error:
        return _failed(exits.NO_INPUT, error)
    except SignalledError as error:
        hung_up = error.number == signal.SIGHUP
        return _failed(exits.IO_ERROR, "hung up") if hung_up else _SIGNALLED + error.number
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Or Python's last flush fails aloud.
        reader_left = isinstance(error, BrokenPipeError)
        return exits.IO_ERROR if reader_left else _failed(exits.IO_ERROR, error.strerror)
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        return _failed(exits.BUG, f"internal error: {error!r}; PYTHONDEVMODE=1 shows where")
    return 0


def _dispatch(arguments: list[str]) -> None:
    options = parse(arguments)
    if "help" in options:
        print(usage())
    elif "version" in options:
        print(_VERSION)
    else:
        tasks = (task for name, task in _TASKS.items() if name in options)
        module, function = next(tasks, ("starting", "start"))
        getattr(import_module(f"{__package__}.{module}"), function)(options)


def _failed(status: int, cause: object) -> int:
    warn(str(cause))
    return status
