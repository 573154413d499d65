"""The secret that proves a player's name to one server, and is shown to no other."""

import hashlib
import os
import re
import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

from xdemineur_py.language import _
from xdemineur_py.scoreboard.limits import TOKEN


class TokenError(Exception):
    pass


def token_for(url: str, folder: Path) -> str:
    """It is on the disk before it is used: a name claimed with a lost token would be lost too."""
    path = folder / hashlib.sha256(url.encode()).hexdigest()[:16]
    try:
        if not path.exists():
            _create(path, f"{secrets.token_urlsafe(32)}\n{url}\n")
        if path.stat().st_mode & 0o077:  # As a copy from another machine may be.
            path.chmod(0o600)
        token = path.read_text("ascii", "replace").partition("\n")[0].strip()
    except OSError as error:
        raise TokenError(f"{path}: {error.strerror}") from error
    if not re.fullmatch(TOKEN, token):
        raise TokenError(_("{path}: the token is damaged").format(path=path))
    return token


def _create(path: Path, text: str) -> None:
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    with NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(text)
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileExistsError):  # Unlike a rename, a link lets the first of two runs win.
            os.link(draft.name, path)
