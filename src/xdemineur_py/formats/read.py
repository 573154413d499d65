"""Any board or replay. Its content says what it is; its extension only settles doubts."""

import re

from xdemineur_py.formats.board_text import read_board_text
from xdemineur_py.formats.errors import FormatError
from xdemineur_py.formats.limits import MAX_BYTES, require_within_limit
from xdemineur_py.formats.mbf import is_whole_mbf, read_mbf
from xdemineur_py.formats.text import decode
from xdemineur_py.formats.values import BoardFile, ReplayFile

__all__ = ["MAX_BYTES", "BoardFile", "ReplayFile", "read"]

_TEXT = "text"
_REPLAY_SIGNATURES = {
    "rmv": rb"\*rmv\0",
    "mvf": rb"\x11Minesweeper Clone",
    "avf": rb".{5}[\3-\6].*?\[[0-3]\|",  # The level, the mines, then the level again as text.
    "evf": rb"[\0-\2].[^\0]{2}..[^\0]\0[\0-\x0f]|[\3\4]..[^\0]{2}..[^\0]\0[\0-\x0f]",
}
_BINARY_KINDS = ("mbf", *_REPLAY_SIGNATURES)
_CONTROL = r"[\x00-\x08\x0e-\x1f]"
_SAMPLE_BYTES = 4096


def read(data: bytes, name: str) -> BoardFile | ReplayFile:
    require_within_limit(data)
    if not data:
        raise FormatError("the file is empty")
    kind = _kind(data, extension=name.rpartition(".")[2].lower())
    if kind == _TEXT:
        return read_board_text(decode(data))
    if kind == "mbf":
        layout = read_mbf(data)
        return BoardFile(layout.board, layout, None, no_guess=False)
    # Imported late, because a board is read on the way to the first frame.
    from xdemineur_py.formats.replay import read_replay

    return read_replay(data, kind)


def _kind(data: bytes, extension: str) -> str:
    sample = decode(data[:_SAMPLE_BYTES])
    controls = len(re.findall(_CONTROL, sample))
    if is_whole_mbf(data) and (controls or extension == "mbf" or not sample.isascii()):
        return "mbf"
    if controls:
        for kind, signature in _REPLAY_SIGNATURES.items():
            if re.match(signature, data, re.DOTALL):
                return kind
        if extension in _BINARY_KINDS:
            return extension
    if 10 * controls > len(sample) + 10:  # A stray control character does not make text binary.
        raise FormatError("not a board or a replay, or one that is damaged or cut short")
    return _TEXT
