"""One line of a grid: its cells, and whether a line that is no row was meant as one."""

import re

from xdemineur_py.core.board import MAX_SQUARES

EMPTY = " "  # The symbol of a spreadsheet's empty cell.

# Quotes, invisible marks, and the two that make an emoji of a digit.
_DECORATION = "[\"'\ufeff\u200b\ufe0e\ufe0f\u20e3]"
_UNSEPARATED = re.compile(r"[0-9A-Za-z.*_?@#-]+")
_ROW_LIKE = frozenset("0123456789.-_*xXMUF?@#")
_LONGEST_TITLE = 10_000


def cells(line: str) -> list[str]:
    """What stands between the separators. Spaces separate only where nothing else does."""
    text = re.sub(_DECORATION, "", line).replace("…", "...")  # Word processors join three dots.
    separator = "[,;]" if "," in text or ";" in text else "\t"
    found = [cell.strip() for cell in re.split(separator, text, maxsplit=MAX_SQUARES)]
    filled = [cell for cell in found if cell]
    if len(filled) == 1 and len(filled[0]) > 1:
        return filled[0].split(maxsplit=MAX_SQUARES)
    return found


def symbols(line: str) -> str | None:
    """One for each square, or None if the squares are not evenly separated."""
    if _UNSEPARATED.fullmatch(line):
        return line
    found = cells(line)
    if len(found) == 1:
        return found[0]
    if any(len(cell) > 1 for cell in found):
        return None
    return "".join(cell or EMPTY for cell in found)


def resembles_row(line: str, width: int | None) -> bool:
    """Whether a line is more likely a mistyped row of this width than a title or a comment."""
    if len(line) > _LONGEST_TITLE:
        return True
    found = cells(line)
    text = "".join(found)
    if text == "#" or (found[0] == "#" and any(len(cell) > 1 for cell in found)):
        return False
    if re.fullmatch(r"```\w*|={3,}", text):  # A code fence, or an underline.
        return False
    if width is None:
        return _share(text, _ROW_LIKE) >= 1 / 2 or "*" in found
    if _holds_row(found, width):
        return True
    if abs(len(symbols(line) or text) - width) > 1 + width // 10:
        return _share(text, frozenset(".*")) >= 3 / 4
    return not _has_words(text)


def _holds_row(found: list[str], width: int) -> bool:
    """A row with a word in one of its cells, or with a note beside it."""
    squares = sum(cell in _ROW_LIKE for cell in found)
    if len(found) == width and ("*" in found or 2 * squares > width):
        return True
    return squares >= max(width, 2) or any(
        len(cell) == width and _ROW_LIKE.issuperset(cell) and re.search(r"[.*]|00", cell)
        for cell in found
    )


def _has_words(text: str) -> bool:
    letters = {symbol for symbol in text if symbol.isalpha()} - _ROW_LIKE
    if len(letters) >= 3:
        return _share(text, frozenset(".*")) < 1 / 2
    return len(letters) == 2 and _share(text, _ROW_LIKE) < 1 / 2


def _share(text: str, among: frozenset[str]) -> float:
    return sum(symbol in among for symbol in text) / len(text)
