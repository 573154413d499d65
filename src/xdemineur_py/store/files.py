"""Where the player's files are, and how one is replaced without ever being half written."""

import os
from contextlib import suppress
from pathlib import Path

from platformdirs.unix import Unix  # The XDG directories, on macOS too.


def preferences_path() -> Path:
    return Unix("xdemineur").user_config_path / "preferences.toml"


def database_path() -> Path:
    return Unix("xdemineur").user_data_path / "games.sqlite3"


def data_home() -> Path:
    return Unix().user_data_path


def write_atomically(path: Path, data: bytes) -> None:
    target = Path(os.path.realpath(path))  # A symbolic link stays one.
    if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
        # A rename would swap a device for a file, or override a read-only mode.
        target.write_bytes(data)
        return
    draft = target.with_name(f".xdemineur-{os.urandom(6).hex()}")
    try:
        with draft.open("xb") as file:
            with suppress(FileNotFoundError):
                draft.chmod(target.stat().st_mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
