"""-code."""

from xdemineur_py.cli.exits import BAD_FILE, ExitError
from xdemineur_py.cli.files import label
from xdemineur_py.cli.options import Options
from xdemineur_py.cli.sources import named_content
from xdemineur_py.formats.boards.code import board_code
from xdemineur_py.formats.errors import FormatError
from xdemineur_py.formats.values import ReplayFile, first_square
from xdemineur_py.language import _


def print_code(options: Options) -> None:
    wanted = options.code or ""
    content = named_content(wanted)
    try:
        if isinstance(content, ReplayFile):
            print(board_code(content.record.layout, first_square(content.game)))
        elif content.layout:
            print(board_code(content.layout, content.first))
        else:
            raise FormatError(_("it is a position alone, with no layout"))
    except FormatError as error:
        raise ExitError(BAD_FILE, f"{label(wanted)}: {error}" if wanted else str(error)) from error
