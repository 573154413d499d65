"""A game that waits uses no processor: it sleeps with no time limit."""

from benchmarks.processes import has_alarm
from tests.system.layouts import FIRST, LAST, MINE, TWO_CLICKS


def test_only_a_running_clock_wakes_the_game(desktop, board):
    game = desktop.start(*board(TWO_CLICKS))

    def will_wake(title):
        game.wait_for_title(title)
        desktop.settle()
        return has_alarm(game.process.pid)

    assert not will_wake("12x3/2")
    game.click(*FIRST)
    assert will_wake("12x3/2")
    game.keys("p")
    assert not will_wake("(paused)")
    game.keys("p")
    game.click(*LAST)
    assert not will_wake("(won)")
    game.keys("F2")
    game.click(*MINE)
    assert not will_wake("(lost)")
