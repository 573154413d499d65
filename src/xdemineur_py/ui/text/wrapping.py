"""Fitting text into so many cells, where a character may take two, or none."""

from collections.abc import Sequence
from functools import lru_cache

_CUT = "..."


def cells(text: str) -> int:
    return len(text) if text.isascii() else sum(map(_character_cells, text))


def head(text: str, room: int) -> str:
    """As much of the start as fits. A wide character is never cut in two."""
    for index, character in enumerate(text):
        room -= cells(character)
        if room < 0:
            return text[:index]
    return text


def padded(text: str, width: int) -> str:
    return text + " " * (width - cells(text))


def wrap(text: str, width: int) -> list[str]:
    """Broken at plain spaces, and inside a word only where it is longer than a line."""
    lines: list[str] = []
    for word in filter(None, text.split(" ")):
        if lines and cells(lines[-1]) + 1 + cells(word) <= width:
            lines[-1] += " " + word
            continue
        while word:
            lines.append(head(word, width) or word[0])
            word = word[len(lines[-1]) :]
    return lines


def wrapped(message: Sequence[str], width: int, lines: int) -> list[str]:
    """Each sentence on lines of its own if that fits, else run together, and cut only then."""
    width = max(width, len(_CUT) + 1)
    parts = [line for sentence in message for line in _evenly(sentence, width)]
    if len(parts) > lines:
        parts = wrap(" ".join(message), width)
    if len(parts) > lines > 0:
        parts[lines - 1] = wrap(parts[lines - 1], width - len(_CUT))[0] + _CUT
    return parts[:lines]


@lru_cache(maxsize=8)
def _evenly(sentence: str, width: int) -> list[str]:
    """In as few lines as can be, and with no word left alone on the last."""
    lines = wrap(sentence, width)
    if len(lines) < 2:
        return lines
    narrowest = max(cells(sentence) // len(lines) - 1, *map(cells, sentence.split(" ")))
    tries = (wrap(sentence, less) for less in range(narrowest, width))
    return next((even for even in tries if len(even) == len(lines)), lines)


def _character_cells(character: str) -> int:
    import unicodedata  # Plain English never needs it.

    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
