"""The .avf replay of Minesweeper Arbiter."""

import re

from xdemineur_py.formats.replays import toollib
from xdemineur_py.formats.replays.names import decode_name
from xdemineur_py.formats.replays.playback import played
from xdemineur_py.formats.source import Source
from xdemineur_py.formats.values import ReplayFile

_SUMMARY = rb"\[[0-3]\|"  # It begins with the level.
_QUESTION_MARKS_ON = b"\x11"
_TRAILER_BYTES = 2000


def recognises(source: Source) -> bool:
    return source.has_signature(rb".{5}[\3-\6].*?" + _SUMMARY)


def read(source: Source) -> ReplayFile:
    recording = toollib.parse(source.data, "avf")
    setting = re.search(rb"(.)." + _SUMMARY, source.data, re.DOTALL)
    name = re.search(rb"\rSkin:[^\r]*\r([^\r]*)\r", source.data[-_TRAILER_BYTES:])
    return played(
        recording._replace(
            question_marks=setting is not None and setting[1] == _QUESTION_MARKS_ON,
            player=decode_name(name[1]) if name else recording.player,
        )
    )
