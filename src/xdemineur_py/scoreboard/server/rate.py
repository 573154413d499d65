"""How often one client may ask."""

import math
import threading
import time
from collections import Counter
from collections.abc import Callable
from ipaddress import IPv6Address, ip_address

from xdemineur_py.scoreboard.refusals import Cause, RefusalError

_MINUTE = 60


class RateLimit:
    """Counts start again each minute, so they never outgrow a minute's requests."""

    def __init__(self, a_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._most = a_minute  # 0 lifts the limit.
        self._clock = clock
        self._lock = threading.Lock()
        self._counts: Counter[str] = Counter()
        self._ends = clock()

    def count(self, address: str) -> None:
        if not self._most:
            return
        client = _client(address)
        with self._lock:
            now = self._clock()
            if now >= self._ends:
                self._counts.clear()
                self._ends = now + _MINUTE
            self._counts[client] += 1
            if self._counts[client] > self._most:
                seconds = math.ceil(self._ends - now)
                raise RefusalError.of(Cause.TOO_OFTEN, most=self._most, seconds=seconds)


def _client(address: str) -> str:
    """One subscriber has a whole /64 of IPv6 addresses."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or parsed.packed[:8].hex())
    return address
