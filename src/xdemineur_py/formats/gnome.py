"""The scores of GNOME Mines, in each form that it has kept them."""

import re
from datetime import UTC, datetime
from typing import NamedTuple

from xdemineur_py.core.board import Board
from xdemineur_py.formats.errors import FormatError, require_playable
from xdemineur_py.formats.limits import require_within_limit
from xdemineur_py.formats.text import decode, lines, printable, quoted

# Relative to $XDG_DATA_HOME. Those that name the player come first.
SCORE_FILES = (
    "org.gnome.Mines/scores/*",
    "gnome-mines/scores/*",
    "gnome-mines/history",
    "gnomine/history",
)

_BOARD = r"([0-9]{1,7})-([0-9]{1,7})-([0-9]{1,7})"
_SCORE_LINE = r"([0-9]{1,9})\s+([0-9]{1,12})(?:\s(.*))?"
_HISTORY_LINE = r"(\S+)" + r"\s+([0-9]{1,9})" * 4
# A line that was cut in its date would otherwise pass for a game of the 1970s.
_FIRST_DATE = datetime(1997, 1, 1, tzinfo=UTC).timestamp()
_LAST_DATE = datetime(9999, 1, 1, tzinfo=UTC).timestamp()


class Score(NamedTuple):
    board: Board
    time_ms: int
    finished: int  # Seconds since 1970.
    player: str


def read_scores(data: bytes, name: str) -> tuple[list[Score], list[str]]:
    """The scores in the file of this base name, and what was skipped, each with its cause."""
    scores, skipped = [], []
    try:
        require_within_limit(data)
        board = None if name.lower() == "history" else _board_named(name)
        for line in lines(decode(data)):
            try:
                if text := line.text.strip():
                    scores.append(_score(text, board) if board else _history_score(text))
            except FormatError as error:
                skipped.append(f"{line.place}: {error}")
    except FormatError as error:
        return [], [f"the whole file: {error}"]
    return scores, skipped


def _board_named(name: str) -> Board:
    match = re.fullmatch(_BOARD, name)
    if not match:
        raise FormatError("its name is not WIDTH-HEIGHT-MINES")
    board = Board(*map(int, match.groups()))
    require_playable(board)
    return board


def _score(text: str, board: Board) -> Score:
    match = re.fullmatch(_SCORE_LINE, text)
    if not match:
        raise FormatError(f"{quoted(text)} is not SECONDS UNIXTIME NAME")
    player = printable(match[3] or "").strip()
    return Score(board, int(match[1]) * 1000, _plausible(int(match[2])), player)


def _history_score(text: str) -> Score:
    match = re.fullmatch(_HISTORY_LINE, text)
    if not match:
        raise FormatError(f"{quoted(text)} is not DATE WIDTH HEIGHT MINES SECONDS")
    board = Board(*map(int, match.group(2, 3, 4)))
    require_playable(board)
    return Score(board, int(match[5]) * 1000, _plausible(_timestamp(match[1])), player="")


def _timestamp(text: str) -> int:
    try:
        date = datetime.fromisoformat(text.upper())
    except ValueError:
        raise FormatError(f"{quoted(text)} is not a date") from None
    if date.tzinfo is None:
        raise FormatError(f"{quoted(text)} has no time zone")
    return int(date.timestamp())


def _plausible(finished: int) -> int:
    if not _FIRST_DATE <= finished <= _LAST_DATE:
        raise FormatError("its date is not between the years 1997 and 9999")
    return finished
