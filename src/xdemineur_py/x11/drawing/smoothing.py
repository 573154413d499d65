"""Enlarging a picture so that its staircases become slopes, as Eric Johnston's EPX does."""

from functools import cache


def enlarged(rows: list[str], zoom: float) -> list[str]:
    """Rows of "0" and "1", by a whole number of halves."""
    if zoom % 1:
        return [row[::2][: len(row) // 2] for row in enlarged(rows, 2 * zoom)[1::2]]
    blank, result = "0" * len(rows[0]), list[str]()
    for above, row, below in zip([blank, *rows], rows, [*rows[1:], blank], strict=False):
        around = zip(row, above, below, "0" + row, row[1:] + "0", strict=False)
        blocks = (_block(int(zoom), *pixels) for pixels in around)
        result += map("".join, zip(*blocks, strict=True))
    return result


@cache
def _block(size: int, own: str, up: str, down: str, left: str, right: str) -> list[str]:
    """One pixel. A corner takes the colour of the two neighbours there, if only they agree."""

    def at(x: int, y: int) -> str:
        from_side, beside = min((x, left), (size - 1 - x, right))
        from_end, beyond = min((y, up), (size - 1 - y, down))
        in_corner = 2 * (from_side + from_end + 1) <= size
        return beside if in_corner and beside == beyond and up != down and left != right else own

    return ["".join(at(x, y) for x in range(size)) for y in range(size)]
