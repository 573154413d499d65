"""Where the player's files are: in the XDG base directories, on macOS too.

A user with no home has none. The places are strings, because pathlib would delay the first frame.
"""

import os


def preferences() -> str | None:
    base = _base_folder("XDG_CONFIG_HOME", ".config")
    return base and os.path.join(base, "xdemineur", "preferences.toml")


def database() -> str | None:
    base = data_home()
    return base and os.path.join(base, "xdemineur", "games.sqlite3")


def data_home() -> str | None:
    return _base_folder("XDG_DATA_HOME", ".local/share")


def home() -> str | None:
    found = os.path.expanduser("~")
    return None if found == "~" else found


def _base_folder(variable: str, default: str) -> str | None:
    if (named := os.environ.get(variable, "")).strip():
        return named
    base = home()
    return base and os.path.join(base, default)
