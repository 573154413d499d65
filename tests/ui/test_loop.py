import os
import signal
import threading

import pytest

from tests.store.games import process
from xdemineur_py.play.waiter import Waiter, soonest

LISTENER = """
from xdemineur_py.play.waiter import SignalledError, Waiter
waiter = Waiter()
waiter.hear_signals()
print()
try:
    print("heard", *waiter.wait([], [], None))
except SignalledError as error:
    print("ended", error.number)
"""


def test_another_thread_can_end_the_wait_however_often_it_calls():
    waiter = Waiter()
    thread = threading.Thread(target=lambda: [waiter.wake() for _ in range(70_000)])
    thread.start()
    assert not waiter.wait([], [], None) & {*signal.Signals}
    thread.join()


def test_a_deadline_that_has_passed_does_not_wait():
    assert Waiter().wait([], [], -5) == set()


@pytest.mark.parametrize(
    ("number", "outcome"),
    [(signal.SIGHUP, "ended"), (signal.SIGINT, "ended"), (signal.SIGWINCH, "heard")],
)
def test_signals_arrive_through_the_wait(number, outcome):
    with process(f"import signal; signal.signal(signal.SIGHUP, signal.SIG_DFL){LISTENER}") as it:
        it.stdout.readline()
        os.kill(it.pid, number)
        assert it.stdout.read().split() == [outcome, str(number.value)]


def test_the_soonest_delay_wins():
    assert (soonest(None, 30, 0), soonest(None, None)) == (0, None)
