"""Text as editors and spreadsheets save it, and text that is safe to show."""

import codecs
import re

_BOMS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32-le",  # Before UTF-16's, which it begins with.
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_BREAKS = r"[\t-\r\x85\u2028\u2029]"
# Controls, surrogates, and the embeddings, overrides and isolates that reorder a line.
_UNPRINTABLE = r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]"
_QUOTED_LENGTH = 40


def decode(data: bytes) -> str:
    """Never fails: what no encoding explains becomes U+FFFD."""
    for bom, encoding in _BOMS.items():
        if data.startswith(bom):
            return data[len(bom) :].decode(encoding, "replace")
    if utf_16 := _unmarked_utf_16(data):
        return data.decode(utf_16, "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:  # Byte by byte, as a file that grew over the years may hold both.
        windows = bytes(range(0x80, 0x100)).decode("cp1252", "replace")
        return data.decode(errors="surrogateescape").translate(dict(enumerate(windows, 0xDC80)))


def _unmarked_utf_16(data: bytes) -> str | None:
    """Every ASCII character, and so every line's end, has a zero byte on the same side."""
    data = data.rstrip(b"\0")
    before, after = data[::2].count(0), data[1::2].count(0)
    if abs(before - after) < max(1, data.count(b"\n") // 2):
        return None
    return "utf-16-be" if before > after else "utf-16-le"


def printable(text: str) -> str:
    """Without anything that a terminal would obey. Tabs and line breaks become spaces."""
    if text.isprintable():
        return text
    return re.sub(_UNPRINTABLE, "", re.sub(_BREAKS, " ", text))


def quoted(text: str) -> str:
    """A piece of a file, for a message."""
    shown = printable(text[:_QUOTED_LENGTH])
    return f'"{shown}..."' if len(text) > _QUOTED_LENGTH else f'"{shown}"'
