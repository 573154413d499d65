"""What another program recorded of a game: its layout and its mouse."""

import json
import re
import struct
import subprocess
import sys
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from xdemineur_py.core.layout import Layout
from xdemineur_py.formats import toollib_child
from xdemineur_py.formats.errors import FormatError, require_playable
from xdemineur_py.formats.limits import MAX_BUTTON_EVENTS
from xdemineur_py.formats.mouse import Event
from xdemineur_py.formats.text import printable

_MAX_NAME_LENGTH = 200
_RMV_HEADER = struct.Struct(">4xH4x5H8x")  # The version, and the lengths of the first five parts.
_MVF_QUESTION_MARKS = 96


class Recording(NamedTuple):
    layout: Layout
    events: list[Event]
    time_ms: int  # As the file states it.
    question_marks: bool
    player: str


def parse(data: bytes, kind: str) -> Recording:
    return from_description(_ask_child(data, kind), _question_marks(data, kind))


def from_description(description: dict[str, Any], question_marks: bool) -> Recording:
    """From what the child process printed."""
    layout = _layout(description["mask"], description["mines"])
    events = _events(description["events"], description["pitch"], layout)
    player = printable(description["player"])[:_MAX_NAME_LENGTH].strip()
    return Recording(layout, events, description["time_ms"], question_marks, player)


def _ask_child(data: bytes, kind: str) -> Any:
    # -P keeps the script's directory off the import path; a script never has the current one.
    command = [sys.executable, "-P", toollib_child.__file__, kind]
    seconds = toollib_child.TIME_LIMIT_SECONDS
    try:
        with TemporaryDirectory() as scratch:  # When it aborts, it leaves a crash.log behind.
            child = subprocess.run(
                command, input=data, capture_output=True, timeout=seconds, cwd=scratch
            )
    except subprocess.TimeoutExpired:
        raise FormatError(f"ms-toollib did not read the replay within {seconds} s") from None
    except OSError as error:
        raise FormatError(f"cannot start ms-toollib: {error.strerror}") from None
    if child.returncode == toollib_child.NOT_INSTALLED:
        install = f"{sys.executable} -m pip install ms-toollib"
        raise FormatError(f"reading a replay needs ms-toollib; install it with: {install}")
    if child.returncode:
        version = "not from Clone 0.97" if kind == "mvf" else "of an unknown version"
        raise FormatError(f"the .{kind} replay is cut short, damaged, too long, or {version}")
    return json.loads(child.stdout.splitlines()[-1])


def _layout(mask: list[list[bool]], mines: int) -> Layout:
    if not mask or not mask[0]:
        raise FormatError("the replay's field has no squares")
    layout = Layout.from_mask(len(mask[0]), len(mask), b"".join(map(bytes, mask)))
    require_playable(layout.board)
    if layout.board.mines != mines:
        raise FormatError(
            f"the header gives {mines} mines, but the layout has {layout.board.mines}"
        )
    return layout


def _events(described: list[tuple[int, str, int, int]], pitch: int, layout: Layout) -> list[Event]:
    if not pitch:
        raise FormatError("the header gives squares a side of 0 pixels")
    if len(described) > MAX_BUTTON_EVENTS:
        raise FormatError(f"more than the limit of {MAX_BUTTON_EVENTS:,} presses and releases")
    board, events = layout.board, []
    for time_ms, kind, x, y in described:
        place = x // pitch, y // pitch
        events.append(
            Event(time_ms, kind, board.square(*place) if board.contains(*place) else None)
        )
    return events


def _question_marks(data: bytes, kind: str) -> bool:
    """Whether the header has them switched on. ms_toollib does not tell."""
    if kind == "evf":
        return data[0] >= 3 and not data[2] & 0x80
    if kind == "avf":
        setting = re.search(rb"(.).\[[0-3]\|", data, re.DOTALL)
        return setting is not None and setting[1] == b"\x11"
    if kind == "rmv":
        version, *lengths = _RMV_HEADER.unpack_from(data)
        return version == 1 and data.startswith(b"\1", _RMV_HEADER.size + sum(lengths))
    return data.startswith(b"\1", _MVF_QUESTION_MARKS)
