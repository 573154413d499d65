"""A server, as the game calls it. Every call blocks, and trusts nothing in the reply."""

from collections.abc import Callable
from typing import TypeVar

from xdemineur_py import __version__
from xdemineur_py.core.record import GameRecord
from xdemineur_py.language import _
from xdemineur_py.scoreboard.client.transport import AwayError, request
from xdemineur_py.scoreboard.fields import FieldError, Fields, compact_json, written_moment
from xdemineur_py.scoreboard.games import game_as_json, game_from_json, require_short_enough
from xdemineur_py.scoreboard.refusals import RefusalError
from xdemineur_py.scoreboard.tables import (
    DAILY_LEVELS,
    LASTING_CONTESTS,
    Receipt,
    Table,
    shown_name,
)

T = TypeVar("T")

PATIENCE = 10.0  # Seconds to connect, and as many again for the whole exchange.

# With these the server speaks of the game itself, so sending it again would change nothing.
_FINAL_STATUSES = {400, 403, 409, 410, 413, 422}


class Remote:
    """Calls raise `RefusalError` for an answer that is final, and `AwayError` for want of one."""

    def __init__(self, url: str, patience: float = PATIENCE) -> None:
        self.url = url
        self._patience = patience

    def send(self, record: GameRecord, finished: int, token: str) -> Receipt:
        require_short_enough(len(record.moves), record.moves[-1].time_ms)
        body = compact_json(game_as_json(record) | {"finished": written_moment(finished)})
        return self._call("games", Receipt.from_json, body, token)

    def tables(self, day: str | None = None) -> list[Table]:
        """Those that have a score: the daily ones of that day or of today, then the others."""
        return self._call(f"tables?day={day}" if day else "tables", _tables)

    def game(self, game_id: str) -> GameRecord:
        """A win, which is marked as on a known layout."""
        return self._call(f"games/{game_id}", _won_game)

    def _call(
        self, path: str, read: Callable[[Fields], T], body: bytes | None = None, token: str = ""
    ) -> T:
        headers = {"User-Agent": f"xdemineur/{__version__}", "Accept": "application/json"}
        if body is not None:
            headers |= {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
        status, reply = request(f"{self.url}/api/v1/{path}", body, headers, self._patience)
        if 300 <= status < 400:
            raise AwayError(_("The server redirects elsewhere. Name the scoreboard's own address."))
        try:
            if status == 200:
                return read(Fields.parse(reply))
            refusal = RefusalError.from_json(Fields.parse(reply))
        except (FieldError, RefusalError) as error:
            message = _("The server's reply is not a scoreboard's (status {status}).")
            raise AwayError(message.format(status=status)) from error
        raise refusal if status in _FINAL_STATUSES else AwayError(str(refusal))


def _tables(reply: Fields) -> list[Table]:
    tables = reply.array("tables")
    if len(tables) > len(LASTING_CONTESTS) + len(DAILY_LEVELS):
        raise FieldError("tables")
    return [Table.from_json(Fields(table, "tables")) for table in tables]


def _won_game(reply: Fields) -> GameRecord:
    record = game_from_json(reply)
    game = record.replayed()
    if not game.state.won:
        raise FieldError("moves")
    facts = record.facts._replace(player=shown_name(record.facts.player), known=True)
    return record._replace(moves=game.moves, facts=facts, clock_ms=game.played_ms)
