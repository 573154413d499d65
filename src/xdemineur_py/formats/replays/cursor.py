"""A place in a binary replay, which refuses the file rather than read past its end."""

from xdemineur_py.formats.errors import FormatError, at_byte
from xdemineur_py.language import _


class Cursor:
    def __init__(self, data: bytes, extension: str, at: int = 0) -> None:
        self.at = at
        self._data = data
        self._extension = extension

    def take(self, count: int) -> bytes:
        if self.at + count > len(self._data):
            raise self.damaged()
        self.at += count
        return self._data[self.at - count : self.at]

    def number(self, size: int) -> int:
        return int.from_bytes(self.take(size))

    def texts(self, count: int) -> list[bytes]:
        """Each is ended by a zero byte."""
        found: list[bytes] = []
        while len(found) < count:
            if (end := self._data.find(0, self.at)) < 0:
                raise self.damaged()
            found.append(self.take(end + 1 - self.at)[:-1])
        return found

    def damaged(self) -> FormatError:
        cause = _("the {extension} replay is cut short or damaged")
        return FormatError(cause.format(extension=self._extension), at_byte(self.at))
