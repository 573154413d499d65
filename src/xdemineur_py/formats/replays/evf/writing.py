"""Writing an .evf, in version 3."""

import struct
from collections.abc import Iterator, Sequence

from xdemineur_py import __version__
from xdemineur_py.core.board import Board
from xdemineur_py.core.game import Game
from xdemineur_py.core.ranking import unranked_because
from xdemineur_py.core.record import PATH_PITCH, Facts, GameRecord, PathPoint
from xdemineur_py.core.rules import Action, Mode, Start
from xdemineur_py.core.statistics import Result, workload
from xdemineur_py.formats.boards.bits import packed
from xdemineur_py.formats.errors import FormatError
from xdemineur_py.formats.limits import MAX_BUTTON_EVENTS, MAX_PATH_POINTS, require_byte_sides
from xdemineur_py.formats.replays.evf import codes
from xdemineur_py.formats.replays.evf.translate import as_clicks, with_penalties
from xdemineur_py.formats.replays.mouse import Click, Gesture
from xdemineur_py.formats.replays.recording import MOVE
from xdemineur_py.formats.text import printable
from xdemineur_py.language import _

_VERSION = 3
_EVENT_CODES = {kind: code for code, kind in codes.MOUSE_EVENTS.items()}
_PRESS_AND_RELEASE = {
    Gesture.LEFT: ("lc", "lr"),
    Gesture.RIGHT: ("rc", "rr"),
    Gesture.CHORD: ("mc", "mr"),
}
_MAX_TIME_MS = 2**24 - 1


def write(record: GameRecord, result: Result) -> bytes:
    """A game of the history, whose line there has the last word on its name, time and rank."""
    facts = record.facts._replace(player=result.player, no_guess=result.no_guess)
    game = record.replayed()
    return _file(game, facts, record.path, result.time_ms, result.ranked, result.finished)


def from_record(record: GameRecord, finished: int) -> bytes:
    """A game that ended at this many seconds since 1970."""
    game = record.replayed()
    played_ms = game.played_ms if game.state.over else max(game.played_ms, record.clock_ms)
    ranked = not unranked_because(game, record.facts)
    return _file(game, record.facts, record.path, played_ms + game.penalty_ms, ranked, finished)


def _file(
    game: Game, facts: Facts, path: Sequence[PathPoint], time_ms: int, ranked: bool, finished: int
) -> bytes:
    board = game.board
    require_byte_sides(board, ".evf")
    if time_ms > _MAX_TIME_MS:
        cause = _(".evf holds at most {seconds:,} seconds of play")
        raise FormatError(cause.format(seconds=_MAX_TIME_MS // 1000))
    clicks = as_clicks(game, time_ms)
    if 2 * len(clicks) > MAX_BUTTON_EVENTS:
        cause = _(".evf holds at most {clicks:,} clicks")
        raise FormatError(cause.format(clicks=MAX_BUTTON_EVENTS // 2))
    thinned = path[:: len(path) // MAX_PATH_POINTS + 1]
    return b"".join(
        [
            _header(game, facts, ranked) + time_ms.to_bytes(3),
            _strings(facts.player, time_ms, finished),
            packed(game.layout, -board.squares % 8).to_bytes((board.squares + 7) // 8),
            *_events(clicks, with_penalties(thinned, game), board),
            bytes([codes.NO_CHECKSUM]),
        ]
    )


def _header(game: Game, facts: Facts, ranked: bool) -> bytes:
    columns, rows, mines = game.board
    summary = (
        codes.COMPLETED * game.state.won
        | codes.FAIR_PLAY * (ranked and not game.hints)
        | codes.NO_FLAGS * all(move.action is not Action.FLAG for move in game.moves)
    )
    settings = bytes([_VERSION, summary, codes.QUESTION_MARKS_OFF, rows, columns])
    mode, bbbv = _mode(game, facts, ranked), workload(game.layout).bbbv
    return settings + struct.pack(">HBHH", mines, PATH_PITCH, mode, bbbv)


def _mode(game: Game, facts: Facts, ranked: bool) -> int:
    if game.hints or facts.odds_shown:
        return codes.ASSISTED
    if game.rules.mode is Mode.FAIR:
        return codes.FAIR
    if game.rules.mode is Mode.STRICT:
        return codes.STRICT_NO_GUESS if facts.no_guess else codes.STRICT
    if facts.no_guess:
        return codes.NO_GUESS
    if facts.known or (game.state.won and not ranked):
        return codes.KNOWN_LAYOUT
    return codes.STANDARD if game.rules.start is Start.SAFE else codes.FIRST_CLICK_OPENS


def _strings(player: str, time_ms: int, finished: int) -> bytes:
    end = finished * 1_000_000
    start = max(0, end - time_ms * 1000)
    # Program, player, competition, unique name, start, end, country, device.
    strings = [f"xdemineur {__version__}", printable(player), "", "", start, end, "", ""]
    return "".join(f"{string}\0" for string in strings).encode()


def _events(clicks: list[Click], path: Iterator[PathPoint], board: Board) -> Iterator[bytes]:
    """The path and the clicks, in order. A click is where the pointer is, if that is its square."""
    pointer, ahead = None, next(path, None)
    for click in clicks:
        assert click.square is not None
        place = board.place(click.square)
        while ahead and ahead.time_ms <= click.time_ms:
            if ahead.time_ms == click.time_ms and _is_on(pointer, place) > _is_on(ahead, place):
                break  # It left the square in the same instant, so after the click.
            pointer, ahead = ahead, next(path, None)
            yield _event(MOVE, *pointer)
        x, y = (index * PATH_PITCH + PATH_PITCH // 2 for index in place)
        if pointer and _is_on(pointer, place):
            x, y = int(pointer.x), int(pointer.y)
        for kind in _PRESS_AND_RELEASE[click.gesture]:
            yield _event(kind, click.time_ms, x, y)


def _is_on(point: PathPoint | None, place: tuple[int, int]) -> bool:
    return point is not None and (point.x // PATH_PITCH, point.y // PATH_PITCH) == place


def _event(kind: str, time_ms: int, x: float, y: float) -> bytes:
    x, y = (min(max(int(pixels), 0), 0x7FFF) for pixels in (x, y))
    return struct.pack(">IHH", _EVENT_CODES[kind] << 24 | max(time_ms, 0), x, y)
