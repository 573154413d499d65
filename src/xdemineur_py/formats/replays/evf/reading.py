"""Reading an .evf: a header, texts, the layout a bit to a square, then the events."""

import struct
from collections.abc import Iterator

from xdemineur_py.core.layout import Layout
from xdemineur_py.core.rules import Mode
from xdemineur_py.formats.boards.bits import unpacked
from xdemineur_py.formats.errors import FormatError, require_mines, require_size
from xdemineur_py.formats.replays.cursor import Cursor
from xdemineur_py.formats.replays.evf import codes
from xdemineur_py.formats.replays.names import decode_name
from xdemineur_py.formats.replays.playback import played
from xdemineur_py.formats.replays.recording import Event, Recording, collected
from xdemineur_py.formats.source import Source
from xdemineur_py.formats.values import ReplayFile
from xdemineur_py.language import _

# The version, settings, a size and a pitch that are not zero, and a mode.
SIGNATURE = rb"(?:[\0-\2]|[\3\4].).[^\0]{2}..[^\0]\0[\0-\x0f]"

_LATEST_VERSION = 4
_CHECKSUM_BYTES = 32
_MODES = {codes.STRICT_NO_GUESS: Mode.STRICT, codes.STRICT: Mode.STRICT, codes.FAIR: Mode.FAIR}
_BOARD = struct.Struct(">BBHBH2x")  # Rows, columns, mines, pitch, mode and 3BV.
_PLACE = struct.Struct(">HH")
_STEP = struct.Struct(">Bhh")
# Version 4 has events that tell nothing new. Each has a step of time, then this many bytes.
_PAUSE, _TEXT_FIGURE = 255, 201
_OTHER_EVENTS = {
    **dict.fromkeys(range(81, 100), 0),  # The game's end.
    **dict.fromkeys(range(100, 122), 2),  # A square's look.
    200: 10,  # A figure of the program's own, as a number,
    _TEXT_FIGURE: 2,  # or as a text, which follows.
}


def recognises(source: Source) -> bool:
    return source.has_signature(SIGNATURE)


def read(source: Source) -> ReplayFile:
    return from_bytes(source.data)


def from_bytes(data: bytes) -> ReplayFile:
    return played(parse(data))


def parse(data: bytes) -> Recording:
    file = Cursor(data, ".evf")
    version, summary = file.take(2)
    if version > _LATEST_VERSION:
        raise FormatError(_("the .evf replay is damaged, or of an unknown version"))
    question_marks = version >= 3 and not file.number(1) & codes.QUESTION_MARKS_OFF
    rows, columns, mines, pitch, mode = _BOARD.unpack(file.take(_BOARD.size))
    require_size(columns, rows)
    time_ms = file.number(4 if version == 4 else 3)
    player = _texts_4(file, summary) if version == 4 else _texts(file, version)
    layout = _layout(file, columns, rows)
    require_mines(mines, layout.board.mines)
    return Recording(
        layout,
        collected(_events_4(file) if version == 4 else _events(file), pitch),
        time_ms,
        question_marks,
        player,
        says_won=bool(summary & codes.COMPLETED),
        no_guess=mode in (codes.NO_GUESS, codes.STRICT_NO_GUESS),
        mode=_MODES.get(mode, Mode.CLASSIC),
    )


def _texts(file: Cursor, version: int) -> str:
    """Program, player, competition, unique name, start, end, country and, later, device."""
    texts = file.texts(8 if version >= 2 else 7)
    return _name(texts[1])


def _texts_4(file: Cursor, summary: int) -> str:
    file.take(18)  # Country, start and end.
    # Program, perhaps the converter and an encoding, then player, competition and unique name.
    texts = file.texts(6 if summary & codes.TRANSCODED else 4)
    file.take(file.number(2))  # Device.
    return _name(texts[-3])


def _name(raw: bytes) -> str:
    try:
        return raw.decode()
    except UnicodeDecodeError:  # A converted replay keeps the bytes of its original.
        return decode_name(raw)


def _layout(file: Cursor, columns: int, rows: int) -> Layout:
    squares = columns * rows
    return unpacked(columns, rows, file.number((squares + 7) // 8) >> -squares % 8)


def _events(file: Cursor) -> Iterator[Event]:
    while kind := codes.MOUSE_EVENTS.get(code := file.number(1)):
        yield Event(file.number(3), kind, *_PLACE.unpack(file.take(_PLACE.size)))
    if code == codes.CHECKSUM:
        file.take(_CHECKSUM_BYTES)
    elif code != codes.NO_CHECKSUM:
        raise file.damaged()


def _events_4(file: Cursor) -> Iterator[Event]:
    """Times and places are steps from the event before."""
    file.texts(file.number(2))  # The names of the figures.
    time_ms = x = y = 0
    while (code := file.number(1)) != codes.CHECKSUM:
        if kind := codes.MOUSE_EVENTS.get(code):
            wait, across, down = _STEP.unpack(file.take(_STEP.size))
            time_ms, x, y = time_ms + wait, x + across, y + down
            yield Event(time_ms, kind, x, y)
        elif code == _PAUSE:
            time_ms += file.number(2)
        elif code in _OTHER_EVENTS:
            time_ms += file.take(1 + _OTHER_EVENTS[code])[0]
            if code == _TEXT_FIGURE:
                file.texts(1)
        else:
            raise file.damaged()
    file.take(file.number(2))
