"""A match on the daily board."""

import time

from xdemineur_py.core.board import LEVELS, Board
from xdemineur_py.play.dealer import Fixed
from xdemineur_py.play.match import Match
from xdemineur_py.solver.daily import DAILY_BOARDS, daily_board
from xdemineur_py.store.preferences import Preferences


def today() -> str:
    return time.strftime("%Y-%m-%d", time.gmtime())


def nearest_board(board: Board | None) -> Board:
    """The same if the day has a board of that level, and else the default."""
    return board if board in DAILY_BOARDS else LEVELS["medium"]


def daily_match(day: str, board: Board, preferences: Preferences, *, counts: bool) -> Match:
    """Only the first attempt on the day itself `counts`. This may be slow."""
    layout, first = daily_board(day, board)
    match = Fixed(layout, first=first, no_guess=True).match(preferences)
    match.note(day=day, known=not counts)
    return match
