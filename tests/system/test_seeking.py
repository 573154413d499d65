"""Dragging the seek bar of a long replay."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from random import Random

from tests.program import PATIENCE
from tests.store.games import store
from tests.system import telling_steps
from xdemineur_py.core.board import Board
from xdemineur_py.core.deal import lay
from xdemineur_py.core.game import Game
from xdemineur_py.core.record import Facts, GameRecord
from xdemineur_py.core.rules import Action, Move, Rules, Start
from xdemineur_py.store.values import Fate

TELLING_STEPS = sys.executable, telling_steps.__file__
MOTIONS = 200


def store_a_loss(board, moves):
    """Of a player who flags or uncovers each square in reading order, and then hits a mine."""
    layout = lay(board, 0, Start.CLEAR, Random(0).getrandbits)
    game, squares = Game.replayed(layout, Rules()), iter(range(board.squares))
    while len(game.moves) < moves - 1:
        if game.targets(Action.UNCOVER, square := next(squares)):
            action = Action.FLAG if layout.is_mine(square) else Action.UNCOVER
            game.apply(Move(250 * len(game.moves), action, square))
    game.apply(Move(250 * moves, Action.UNCOVER, next(filter(layout.is_mine, squares))))
    store().save(GameRecord(game.rules, layout, game.moves, Facts("0" * 32)), Fate.ENDED)


def at_the_end(desktop, last_step):
    game = desktop.start("-replay", command=TELLING_STEPS, stdout=subprocess.PIPE)
    game.wait_for_text("Take over")
    game.keys("End")
    while int(game.process.stdout.readline()) != last_step:
        pass
    return game


def seek_bar(game):
    """Points on the screen, from its right end to beyond its left."""
    left, top, width, _ = game.desktop.place(game.window)
    y = top + game.wait_for_text("Take over")[1] - 22
    right = width - 20
    return [(left + right - right * it // MOTIONS, y) for it in range(MOTIONS + 1)]


def drag(desktop, points):
    desktop.move(*points[0])
    desktop.press()
    for point in points[1:]:
        desktop.move(*point)
    desktop.release()


@contextmanager
def stopped(game):
    """So that input piles up, as it does behind a slow seek."""
    game.process.send_signal(signal.SIGSTOP)
    os.waitpid(game.process.pid, os.WUNTRACED)
    yield
    game.process.send_signal(signal.SIGCONT)


def test_seeks_that_pile_up_merge_and_q_then_quits(desktop):
    store_a_loss(Board(100, 90, 2400), moves=7200)
    game = at_the_end(desktop, 7200)
    points = seek_bar(game)
    with stopped(game):
        drag(desktop, points)
    steps = []
    while 0 not in steps:
        steps.append(int(game.process.stdout.readline()))
    assert len(steps) < MOTIONS / 20  # One for each reading of the socket.
    assert game.end() == (0, "")


def test_a_signal_is_heard_before_the_seeks_that_wait_on_the_largest_field(desktop):
    store_a_loss(Board(1000, 1000, 200_000), moves=4)
    game = at_the_end(desktop, 4)
    points = seek_bar(game)
    drag(desktop, [points[MOTIONS // 2]])
    assert 0 < int(game.process.stdout.readline()) < 4
    desktop.settle()
    with stopped(game):
        drag(desktop, points)
        game.process.terminate()
    assert game.process.communicate(timeout=PATIENCE) == ("", "")
    assert game.process.returncode == 143
