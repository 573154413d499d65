"""Who holds an unfinished game, and whether they still live."""

import os
import time

_SILENCE_OF_THE_DEAD = 24 * 3600  # A process on another host cannot be asked if it still lives.


def new_owner() -> str:
    """The host, the process, and a random part that tells apart two stores in one process."""
    return f"{os.uname().nodename} {os.getpid()}/{os.urandom(4).hex()}"


def is_alive(owner: str | None, touched: int) -> bool:
    if owner is None:
        return False
    host, _, process = owner.rpartition(" ")
    if host != os.uname().nodename:
        return time.time() - touched < _SILENCE_OF_THE_DEAD
    try:
        os.kill(int(process.partition("/")[0]), 0)
    except (OSError, ValueError, OverflowError):
        return False
    return True
