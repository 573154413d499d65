"""Classic minesweeper for the X Window System and the terminal."""

__version__ = "4.0.0"
