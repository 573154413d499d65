"""A click at (0, 0) opens the left part. The right part stays to be worked out."""

BOARD = "...*.. ...... ...*.. ...... ...*.*"
OPENED = "001... 002... 001... 002... 001..."
