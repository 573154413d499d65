"""The .evfs of Metasweeper: a set of .evf replays.

A zero byte and the length of a checksum; then for each game its name, its size, its .evf and
its checksum.
"""

import re
from collections.abc import Iterator

from xdemineur_py.formats.errors import FormatError, at_byte
from xdemineur_py.formats.replays import evf
from xdemineur_py.formats.source import Source
from xdemineur_py.formats.values import ReplayFile
from xdemineur_py.language import _, ngettext

_HEADER_BYTES = 3
_ENTRY = rb"[^\0]*\0(....)"


def recognises(source: Source) -> bool:
    return source.has_signature(rb"\0..[^\0]*\0\0..." + evf.SIGNATURE)


def read(source: Source) -> ReplayFile:
    if source.data[0]:
        raise FormatError(_("the .evfs set is damaged, or of an unknown version"), at_byte(0))
    wanted, count = None, 0
    for count, game in enumerate(_games(source.data), 1):
        if count == source.number:
            wanted = game
    if wanted is None:
        cause = ngettext(
            "there is no game {number}: the set holds {count:,} game",
            "there is no game {number}: the set holds {count:,} games",
            count,
        )
        raise FormatError(cause.format(number=source.number, count=count))
    return evf.from_bytes(source.data[wanted])


def _games(data: bytes) -> Iterator[slice]:
    checksum_bytes = int.from_bytes(data[1:_HEADER_BYTES])
    entry_at = re.compile(_ENTRY, re.DOTALL).match
    at = _HEADER_BYTES
    while at != len(data):
        entry = entry_at(data, at)
        end = entry.end() + int.from_bytes(entry[1]) if entry else 0
        if not entry or end + checksum_bytes > len(data):
            raise FormatError(_("the .evfs set is cut short or damaged"), at_byte(at))
        yield slice(entry.end(), end)
        at = end + checksum_bytes
