"""One HTTP request, bounded in time and size. It follows no redirect and uses no proxy."""

import socket
import ssl
import threading
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import NamedTuple
from urllib.parse import urlsplit

from xdemineur_py.language import _
from xdemineur_py.scoreboard.limits import MAX_REPLY_BYTES


class AwayError(Exception):
    """No scoreboard gave an answer. Asking again later may bring one."""


class Reply(NamedTuple):
    status: int
    body: bytes


def request(url: str, body: bytes | None, headers: Mapping[str, str], patience: float) -> Reply:
    """A POST if there is a body, else a GET."""
    parts = urlsplit(url)
    target = f"{parts.path}?{parts.query}" if parts.query else parts.path
    connection = (
        HTTPSConnection(parts.netloc, timeout=patience, context=ssl.create_default_context())
        if parts.scheme == "https"
        else HTTPConnection(parts.netloc, timeout=patience)
    )
    with _explained(), closing(connection):
        connection.connect()
        with _deadline(connection.sock, patience):
            connection.request("GET" if body is None else "POST", target, body, headers)
            with connection.getresponse() as response:
                reply = Reply(response.status, response.read(MAX_REPLY_BYTES + 1))
    if len(reply.body) > MAX_REPLY_BYTES:
        raise AwayError(_("The scoreboard's reply is too large."))
    return reply


@contextmanager
def _deadline(link: socket.socket, seconds: float) -> Iterator[None]:
    """A socket's own timeout starts again with every byte, so a trickle would outlast it."""
    passed = threading.Event()

    def cut() -> None:
        passed.set()
        with suppress(OSError):
            socket.socket.shutdown(link, socket.SHUT_RDWR)  # Beneath TLS, which is in use.

    timer = threading.Timer(seconds, cut)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        if passed.is_set():
            raise TimeoutError


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except TimeoutError as error:
        raise AwayError(_("The scoreboard did not answer in time.")) from error
    except ssl.SSLCertVerificationError as error:
        message = _("The scoreboard's certificate is not trusted: {cause}.")
        raise AwayError(message.format(cause=error.verify_message.rstrip("."))) from error
    except ssl.SSLError as error:
        raise AwayError(_("No secure connection to the scoreboard could be made.")) from error
    except OSError as error:
        message = _("The scoreboard cannot be reached: {cause}.")
        raise AwayError(message.format(cause=error.strerror or error)) from error
    except (HTTPException, ValueError) as error:
        raise AwayError(_("The server's reply is not a scoreboard's.")) from error
