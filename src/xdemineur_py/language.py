"""The language that the player reads. Every layer may mark its sentences with these functions.

A sentence is marked whole, and filled in afterwards: `_("Rank {rank}.").format(rank=1)`.
The language is chosen before the rest of the program loads, so a table may hold marked text.
"""

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gettext import NullTranslations

DOMAIN = "xdemineur"

_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")  # The first that is set decides.
_ENGLISH = ("en", "C", "POSIX")

_catalogue: "NullTranslations | None" = None


def choose() -> None:
    """From the environment. For English, nothing is loaded."""
    global _catalogue
    wanted = []
    for name in next(filter(None, map(os.environ.get, _VARIABLES)), "C").split(":"):
        if name.partition(".")[0].partition("_")[0] in _ENGLISH:
            break
        wanted.append(name)
    if wanted:
        import gettext

        built_in = os.path.join(os.path.dirname(__file__), "locale")
        folder = os.environ.get("TEXTDOMAINDIR") or built_in
        if gettext.find(DOMAIN, folder, wanted):
            _catalogue = gettext.translation(DOMAIN, folder, wanted)


def translating() -> bool:
    """Whether the text is in another language than English, and so may be longer."""
    return _catalogue is not None


def _(message: str) -> str:
    return _Translated(_catalogue.gettext(message)) if _catalogue else message


def ngettext(singular: str, plural: str, count: int) -> str:
    if _catalogue:
        return _Translated(_catalogue.ngettext(singular, plural, count))
    return singular if count == 1 else plural


def pgettext(context: str, message: str) -> str:
    """For a short text that means different things in different places."""
    return _Translated(_catalogue.pgettext(context, message)) if _catalogue else message


def figure(number: float, spec: str) -> str:
    """As `format` gives it, with the language's own marks. A sentence's fields get them unasked."""
    text = format(number, spec)
    if not _catalogue:
        return text
    marks = {
        ".": pgettext("decimal mark", "."),
        ",": pgettext("between thousands", ","),
        "%": pgettext("after a percentage", "%"),
    }
    return "".join(marks.get(character, character) for character in text)


class _Figure:
    def __init__(self, number: float) -> None:
        self._number = number

    def __format__(self, spec: str) -> str:
        return figure(self._number, spec)


class _Translated(str):
    def format(self, /, *unnamed: object, **fields: object) -> str:
        figures = {name: _Figure(it) for name, it in fields.items() if isinstance(it, int | float)}
        return super().format(*unnamed, **fields | figures)
