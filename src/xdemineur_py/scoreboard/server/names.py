"""Players' names, and when two are one."""

import re
import unicodedata
from typing import NamedTuple

from xdemineur_py.formats.text import printable
from xdemineur_py.scoreboard.limits import MAX_NAME
from xdemineur_py.scoreboard.refusals import Cause, RefusalError

# Fillers and variation selectors. They show nothing, yet Unicode does not class them as formatting.
_BLANKS = re.compile(
    r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)


class Name(NamedTuple):
    shown: str
    key: str  # The same for every spelling. It is stored, so this must never change.

    @classmethod
    def of(cls, text: str) -> "Name":
        if len(text) > MAX_NAME or printable(text) != text or not (key := _key(text)):
            raise RefusalError.of(Cause.BAD_NAME, most=MAX_NAME)
        return cls(" ".join(text.split()), key)


def _key(text: str) -> str:
    """Without case, Unicode form, extra spaces, or invisible characters."""
    visible = "".join(it for it in _BLANKS.sub("", text) if unicodedata.category(it) != "Cf")
    # Twice, because each of the two steps can undo the other.
    for _round in range(2):
        visible = unicodedata.normalize("NFKD", visible).casefold()
    return " ".join(unicodedata.normalize("NFKC", visible).split())
