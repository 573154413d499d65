"""How a file is refused."""

from xdemineur_py.core.board import Board


class FormatError(ValueError):
    """Reads as "PLACE: CAUSE", or as the cause alone where the whole file is at fault."""

    def __init__(self, cause: str, place: str = "") -> None:
        super().__init__(f"{place}: {cause}" if place else cause)


def require_playable(board: Board, place: str = "") -> None:
    if fault := board.fault():
        size_is_good = not board._replace(mines=1).fault()
        raise FormatError(f"{fault}, not {board.mines}" if size_is_good else fault, place)
