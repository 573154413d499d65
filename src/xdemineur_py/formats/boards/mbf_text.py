"""An .mbf as people post it: its bytes in hexadecimal, with spaces between."""

import re

from xdemineur_py.formats.boards import mbf
from xdemineur_py.formats.errors import FormatError
from xdemineur_py.formats.source import Source
from xdemineur_py.formats.text import quoted
from xdemineur_py.formats.values import BoardFile
from xdemineur_py.language import _

_BYTE = "[0-9a-fA-F]{2}"
_START = f"^{_BYTE}(?![^\\s,])"


def recognises(source: Source) -> bool:
    top = " ".join(line.text for line in source.head)
    return source.begins_with(_START) and bool(
        re.search(f"(?:\\b{_BYTE}[\\s,]+){{2}}{_BYTE}\\b", top)
    )


def read(source: Source) -> BoardFile:
    data = bytearray()
    for line in source.lines_from(_START):
        for word in re.finditer(r"[^\s,]+", line.text):
            if not re.fullmatch(_BYTE, word[0]):
                cause = _("an .mbf as text has two hexadecimal digits to a byte, not {word}")
                raise FormatError(cause.format(word=quoted(word[0])), line.place)
            data.append(int(word[0], 16))
            if len(data) > mbf.MAX_LENGTH:
                raise FormatError(_("this is longer than any .mbf"), line.place)
    return mbf.from_bytes(bytes(data))
