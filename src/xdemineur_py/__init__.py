"""Classic minesweeper for the X Window System and the terminal."""

__version__ = "3.0.0"
