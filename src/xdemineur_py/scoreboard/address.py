"""The address of a server."""

import re
from urllib.parse import urlsplit

from xdemineur_py.language import _

_USUAL_PORTS = {"http": 80, "https": 443}
_HOST = r"[\w.:-]+"
_PATH = r"[\w./~%-]*"


def normal_url(text: str) -> str:
    """One spelling for each server, as its token and its waiting games are kept under it."""
    try:
        return _spelled(text)
    except ValueError:
        # The text is not repeated, since it may hold a password.
        raise ValueError(_("a scoreboard's address has the form https://HOST:PORT/PATH")) from None


def _spelled(text: str) -> str:
    parts = urlsplit(text.strip())
    host = (parts.hostname or "").encode("idna").decode()
    if (
        parts.scheme not in _USUAL_PORTS
        or "@" in parts.netloc
        or parts.port == 0
        or parts.query
        or not re.fullmatch(_HOST, host, re.ASCII)
        or not re.fullmatch(_PATH, parts.path, re.ASCII)
    ):
        raise ValueError
    host = f"[{host}]" if ":" in host else host
    port = "" if parts.port in (None, _USUAL_PORTS[parts.scheme]) else f":{parts.port}"
    return f"{parts.scheme}://{host}{port}{parts.path.rstrip('/')}"
