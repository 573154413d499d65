"""The .rmv replay of Viennasweeper."""

import struct

from xdemineur_py.formats.replays import toollib
from xdemineur_py.formats.replays.names import decode_name
from xdemineur_py.formats.replays.playback import played
from xdemineur_py.formats.source import Source
from xdemineur_py.formats.values import ReplayFile

# The version, then the lengths of the summary, program, player, board and early flags.
_HEADER = struct.Struct(">4xH4x5H8x")


def recognises(source: Source) -> bool:
    return source.has_signature(rb"\*rmv\0")


def read(source: Source) -> ReplayFile:
    data = source.data
    recording = toollib.parse(data, "rmv")
    version, *lengths = _HEADER.unpack_from(data)
    if version == 1:  # Later ones are laid out differently, and are in UTF-8.
        # The player is a count of texts in two bytes, then each with its length, the name first.
        player = data[_HEADER.size + sum(lengths[:2]) :][: lengths[2]]
        recording = recording._replace(
            question_marks=data.startswith(b"\1", _HEADER.size + sum(lengths)),
            player=decode_name(player[3:][: player[2]]) if len(player) > 2 else recording.player,
        )
    return played(recording)
