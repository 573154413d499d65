"""Any board or replay. Its content says what it is; its extension only settles doubts."""

import codecs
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
    # The version, settings, a size and a pitch that are not zero, and a mode.
    "evf": rb"(?:[\0-\2]|[\3\4].).[^\0]{2}..[^\0]\0[\0-\x0f]",
    # The level, the mines, then the level again as text.
    "avf": rb".{5}[\3-\6].*?\[[0-3]\|",
}
_CONTROL = r"[\x00-\x08\x0e-\x1f]"
_FAMILIAR = r"[\t-\r -~\ufe0f\u20e3⬜🚩❓💥💣❌]"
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
        return BoardFile(layout.board, layout, None)
    # Imported late, because a board is read on the way to the first frame.
    from xdemineur_py.formats.replay import read_replay

    return read_replay(data, kind)


def _kind(data: bytes, extension: str) -> str:
    sample = data[:_SAMPLE_BYTES]
    is_text = sample.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or _is_clean(sample)
    # An .mbf of 255x254 begins as UTF-16 does.
    if is_whole_mbf(data) and (extension == "mbf" or not is_text):
        return "mbf"
    if is_text:
        return _TEXT
    for kind, signature in _REPLAY_SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            return kind
    if _is_mostly_text(decode(sample)):
        return _TEXT
    if extension in ("mbf", *_REPLAY_SIGNATURES):
        return extension
    raise FormatError("not a board or a replay, or one that is damaged or cut short")


def _is_clean(sample: bytes) -> bool:
    return not re.search(_CONTROL.encode(), sample)


def _is_mostly_text(text: str) -> bool:
    """UTF-16 without its mark is, and so is a board with a stray control character."""
    text = text.rstrip("\0\x1a")
    controls, familiar = len(re.findall(_CONTROL, text)), len(re.findall(_FAMILIAR, text))
    return 5 * controls < len(text) < 2 * familiar and ("\n" in text or not controls)
