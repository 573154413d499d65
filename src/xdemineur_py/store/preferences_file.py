"""Reading and writing `preferences.toml`, which a person may have edited."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from xdemineur_py.core.board import Board
from xdemineur_py.formats.text import decode, printable
from xdemineur_py.store.files import preferences_path, write_atomically
from xdemineur_py.store.preferences import CUSTOM, SETTINGS, Preferences

if TYPE_CHECKING:
    from tomlkit import TOMLDocument

MAX_BYTES = 100_000


class PreferencesError(Exception):
    pass


def load(warn: Callable[[str], None]) -> Preferences:
    try:
        text = _read()
        written = _values(text) if text else {}
    except PreferencesError as error:
        warn(f"{error}; using the default preferences")
        return Preferences()
    values = {}
    for key, value in written.items():
        if setting := SETTINGS.get(key.lower()):
            try:
                values[key.lower()] = setting.checked(value)
            except ValueError as error:
                warn(f"{preferences_path()}: {key} {error}, not {_shown(value)}; using the default")
    if values.keys() & Board._fields and "difficulty" not in map(str.lower, written):
        values["difficulty"] = CUSTOM
    preferences = Preferences(**values)
    if preferences.board and (fault := preferences.board.fault()):
        warn(f"{preferences_path()}: columns, rows and mines: {fault}; using the default")
        return preferences._replace(difficulty=None)
    return preferences


def save(changes: Mapping[str, Any]) -> None:
    """Write these keys alone, so that all else in the file stays as it is now."""
    text = _edited(_read(), changes)
    path = preferences_path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, text.encode())
    except OSError as error:
        raise PreferencesError(f"{path}: {error.strerror}") from error


def _read() -> str:
    path = preferences_path()
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except OSError as error:
        raise PreferencesError(f"{path}: {error.strerror}") from error
    if len(data) > MAX_BYTES:
        raise PreferencesError(f"{path}: more than {MAX_BYTES:,} bytes")
    return decode(data)


def _values(text: str) -> dict[str, Any]:
    with _parsed(text) as document:
        return document.unwrap()


def _edited(text: str, changes: Mapping[str, Any]) -> str:
    with _parsed(text) as document:
        spelling = {key.lower(): key for key in document.unwrap()}
        for key, value in changes.items():
            document[spelling.get(key, key)] = value
        edited = document.as_string()
    return edited.replace("\r\n", "\n").replace("\n", "\r\n") if "\r\n" in text else edited


@contextmanager
def _parsed(text: str) -> Iterator["TOMLDocument"]:
    """tomlkit finds some faults only when the document is used."""
    import tomlkit.exceptions

    try:
        yield tomlkit.parse(text)
    except (tomlkit.exceptions.TOMLKitError, ValueError, RecursionError) as error:
        raise PreferencesError(f"{preferences_path()}: {printable(str(error))}") from error


def _shown(value: object) -> str:
    try:
        return f"{value!r:.40}"
    except ValueError:  # Python will not write out a number of thousands of digits.
        return "so large a number"
