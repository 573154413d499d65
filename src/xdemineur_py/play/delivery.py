"""Sending the wins that wait in the outbox. It blocks, so the game runs it beside the loop."""

from collections.abc import Iterator
from contextlib import suppress

from xdemineur_py.play.outcomes import Accepted, Delayed, Outcome, Refused
from xdemineur_py.scoreboard.client.remote import Remote
from xdemineur_py.scoreboard.client.tokens import TokenError, token_for
from xdemineur_py.scoreboard.client.transport import AwayError
from xdemineur_py.scoreboard.fields import FieldError, Fields, compact_json
from xdemineur_py.scoreboard.refusals import RefusalError
from xdemineur_py.store.errors import StoreError, UnreadableError
from xdemineur_py.store.store import Store


def deliver(store: Store, url: str) -> Iterator[Outcome]:
    try:
        for result_id in store.outbox(url).waiting():
            with suppress(UnreadableError):  # A damaged game must not hold up the others.
                yield from _deliver_one(store, url, result_id)
    except (AwayError, StoreError, TokenError) as error:
        yield Delayed(str(error))


def latest_refusal(store: Store, url: str) -> Refused | None:
    """It was kept as its code and values, so it is worded in the language of this run."""
    with suppress(FieldError):
        for result_id, kept in store.outbox(url).refusals(1):
            return Refused(result_id, str(RefusalError.from_json(Fields.parse(kept))))
    return None


def _deliver_one(store: Store, url: str, result_id: int) -> Iterator[Outcome]:
    """It leaves the outbox after its answer. If that is lost, the server still counts it once."""
    if not (store.path and (found := store.finished_game(result_id))):
        return
    record, result = found
    token = token_for(url, store.path.with_name("tokens"))
    try:
        receipt = Remote(url).send(record, result.finished, token)
    except RefusalError as refusal:
        store.outbox(url).refused(result_id, compact_json(refusal.as_json()).decode())
        yield Refused(result_id, str(refusal))
    else:
        store.outbox(url).delivered(result_id)
        yield Accepted(result_id, receipt.rank, receipt.best)
