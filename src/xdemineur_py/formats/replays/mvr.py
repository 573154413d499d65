"""The .mvr replay of Minesweeper X. It is encrypted, so only its name tells what it is."""

from typing import NoReturn

from xdemineur_py.formats.errors import FormatError
from xdemineur_py.formats.source import Source
from xdemineur_py.language import _


def recognises(source: Source) -> bool:
    return source.extension == ".mvr"


def read(source: Source) -> NoReturn:
    raise FormatError(_("an .mvr replay is encrypted; convert it to RAWVF, and open that"))
