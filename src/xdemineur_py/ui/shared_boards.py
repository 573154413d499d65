"""Boards that others play too: the daily board, and those that travel as text."""

from functools import partial

from xdemineur_py.formats.errors import FormatError
from xdemineur_py.play.dealer import Fixed
from xdemineur_py.play.match import Match
from xdemineur_py.play.notices import Detailed, Notice
from xdemineur_py.store.preferences import Preferences
from xdemineur_py.ui.games import Games


def play_daily(games: Games) -> None:
    """At the level in force, if the day has a board of that level."""
    from xdemineur_py.play.daily import DAILY_BOARDS, DEFAULT_BOARD, daily_match, today

    day, board = today(), games.dealer.board
    board = board if board in DAILY_BOARDS else DEFAULT_BOARD
    match = games.match
    if match.resumable and (match.facts.day, match.game.board) == (day, board):
        games.go_back()  # Starting it again would throw the one ranked attempt away.
        return

    def deal(played: bool) -> None:
        work = partial(daily_match, day, board, games.services.settings.current, counts=not played)
        games.load(work, lambda match: games.play(match, *[Notice.DAILY_NOT_COUNTED] * played))

    games.save()
    games.await_game(
        games.services.autosave.ask(
            lambda store: store.has_played(day, board),
            deal,
            lambda error: deal(True),  # An earlier attempt cannot be ruled out.
            awaited=True,
        )
    )


def give_code(games: Games) -> None:
    """On the clipboard where there is one, and else on the screen."""
    from xdemineur_py.formats.boards.code import board_code
    from xdemineur_py.formats.values import first_square

    record, clipboard = games.screen.finished, games.services.traits.clipboard
    if not record:
        games.tell(Notice.NO_CODE_YET)
        return

    def encode() -> str | FormatError:
        try:
            return board_code(record.layout, first_square(record.replayed()))
        except FormatError as error:
            return error

    def give(code: str | FormatError) -> None:
        if isinstance(code, FormatError):
            games.tell(Detailed(Notice.CANNOT_COPY, str(code)))
        elif clipboard:
            clipboard.copy(code)
            games.tell(Notice.CODE_COPIED)
        else:
            games.tell(Detailed(Notice.CODE, code))

    games.load(encode, give)


def ask_for_paste(games: Games) -> None:
    if clipboard := games.services.traits.clipboard:
        clipboard.paste()
    else:
        games.tell(Notice.PASTE_IN_TERMINAL)


def play_pasted(games: Games, text: str) -> None:
    games.load(
        partial(_pasted_match, text, games.services.settings.current),
        lambda it: games.play(it) if isinstance(it, Match) else games.tell(it),
    )


def _pasted_match(text: str, preferences: Preferences) -> Match | Notice | Detailed:
    from xdemineur_py.formats.table import read

    if not text.strip():
        return Notice.EMPTY_CLIPBOARD
    try:
        content = read(text.encode(errors="replace"))
    except FormatError as error:
        return Detailed(Notice.CANNOT_PASTE, str(error))
    fixed = Fixed.of(content)
    return fixed.match(preferences) if fixed else Notice.NO_LAYOUT_PASTED
