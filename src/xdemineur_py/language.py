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
    return _catalogue.gettext(message) if _catalogue else message


def ngettext(singular: str, plural: str, count: int) -> str:
    if _catalogue:
        return _catalogue.ngettext(singular, plural, count)
    return singular if count == 1 else plural


def pgettext(context: str, message: str) -> str:
    """For a short text that means different things in different places."""
    return _catalogue.pgettext(context, message) if _catalogue else message
