"""The .evf replay of Metasweeper. Versions 0 to 4 are read, and version 3 is written.

Its `codes` serve `reading` and `writing`; `translate` turns this game's moves into clicks.
"""

from xdemineur_py.formats.replays.evf.reading import SIGNATURE, from_bytes, read, recognises
from xdemineur_py.formats.replays.evf.writing import from_record, write

__all__ = ["SIGNATURE", "from_bytes", "from_record", "read", "recognises", "write"]
