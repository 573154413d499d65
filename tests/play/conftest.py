import threading
from types import SimpleNamespace

import pytest

from xdemineur_py.play import clock


@pytest.fixture(autouse=True)
def wait(monkeypatch):
    """The local clock stands still, except for the milliseconds given to this function."""
    waits_ms = [1_000_000]
    now = SimpleNamespace(monotonic_ns=lambda: sum(waits_ms) * 1_000_000)
    monkeypatch.setattr(clock, "time", now)
    return waits_ms.append


@pytest.fixture
def hold_back(monkeypatch):
    """Make a function of the solver wait for the event that this returns."""
    go = threading.Event()

    def hold(module, name):
        function = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *given: go.wait() and function(*given))
        return go

    yield hold
    go.set()
