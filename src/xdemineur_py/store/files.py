"""The player's files as paths, and how one is replaced without ever being half written."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from xdemineur_py.store import places


def preferences_path() -> Path | None:
    return _as_path(places.preferences())


def database_path() -> Path | None:
    return _as_path(places.database())


def data_home() -> Path | None:
    return _as_path(places.data_home())


def _as_path(place: str | None) -> Path | None:
    return Path(place) if place else None


def make_folder(path: Path) -> None:
    """Make it for its owner alone, and likewise those above it that are missing."""
    try:
        path.mkdir(0o700, exist_ok=True)
    except FileNotFoundError:
        if path.parent == path:
            raise
        make_folder(path.parent)
        path.mkdir(0o700, exist_ok=True)


def write_atomically(path: Path, data: bytes, mode: int = 0o666) -> None:
    """A file that exists keeps its mode. A new one gets `mode`, less the umask."""
    target = Path(os.path.realpath(path))  # A symbolic link stays one.
    if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
        # A rename would swap a device for a file, or override a read-only mode.
        target.write_bytes(data)
        return
    draft = target.with_name(f".xdemineur-{os.urandom(6).hex()}")
    with _signals_deferred():
        try:
            with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
                with suppress(FileNotFoundError):
                    draft.chmod(target.stat().st_mode)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()


@contextmanager
def _signals_deferred() -> Iterator[None]:
    """A signal that ends the process runs no `finally`, so it waits until the draft is gone."""
    import signal

    endings = signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM
    before = signal.pthread_sigmask(signal.SIG_BLOCK, endings)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
