"""Display names, as in X(7), and the sockets behind them."""

import os
import re
import socket
import sys
from typing import NamedTuple

_FIRST_PORT = 6000
_NAME = r"(?:(unix|local|tcp|inet|inet6)/)?(.*):([0-9]{1,5})(?:\.([0-9]{1,3}))?"


class Address(NamedTuple):
    host: str  # Empty for a local socket.
    number: int
    screen: int
    path: str = ""  # Of a socket that the name spells out, as XQuartz's does.


def parse_display(name: str) -> Address:
    if not name:
        raise ValueError("DISPLAY is not set. Name one with -display, or play with -terminal.")
    match = re.fullmatch(_NAME, name)
    if not match or not name.isprintable() or int(match[3]) > 0xFFFF - _FIRST_PORT:
        raise ValueError("a display name looks like :0, host:0 or host:0.1")
    protocol, host, number, screen = match[1], match[2], int(match[3]), int(match[4] or 0)
    if host.startswith("/"):
        return Address("", number, screen, name[: match.end(3)])
    if protocol in ("unix", "local") or host == "unix":
        return Address("", number, screen)
    if host.startswith("[") and host.endswith("]"):
        host = host[1:-1]
    return Address(host or ("localhost" if protocol else ""), number, screen)


def open_socket(address: Address) -> socket.socket:
    if not address.host:
        return _open_local(address)
    connection = socket.create_connection((address.host, _FIRST_PORT + address.number))
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Or small writes stall.
    return connection


def _open_local(address: Address) -> socket.socket:
    path = address.path or f"/tmp/.X11-unix/X{address.number}"
    if sys.platform == "linux" and not os.path.exists(path):
        path = "\0" + path  # The abstract socket reaches past a private /tmp.
    connection = socket.socket(socket.AF_UNIX)
    try:
        connection.connect(path)
    except OSError:
        connection.close()
        raise
    return connection
