"""One line of the report, and how the lines are laid out."""

from collections.abc import Sequence
from typing import NamedTuple


class Row(NamedTuple):
    figure: str
    ours: str
    peer: str = ""
    ratio: str = ""
    target: str = ""
    met: str = ""


def yes_or_no(met: bool) -> str:
    return "yes" if met else "NO"


def against_peer(figure: str, ours_ms: float, peer: str, peer_ms: float | None, most: int) -> Row:
    """A time that may be at most so many times the peer's."""
    ours, target = f"{ours_ms:.2f} ms", f"at most {most}x"
    if peer_ms is None:
        return Row(figure, ours, f"{peer} is missing", "", target, "unknown")
    ratio = ours_ms / peer_ms
    theirs = f"{peer} {peer_ms:.2f} ms"
    return Row(figure, ours, theirs, f"{ratio:.2f}x", target, yes_or_no(ratio <= most))


def markdown(rows: Sequence[Row]) -> str:
    head = [name.capitalize() for name in Row._fields]
    widths = [max(map(len, column)) for column in zip(head, *rows, strict=True)]
    lines = [head, ["-" * width for width in widths], *rows]
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)
