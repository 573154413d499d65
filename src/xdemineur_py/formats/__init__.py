"""Board, replay and score files. Bytes in, values out: nothing here opens a file.

In reading order:

values    what a file can hold
table     every format, and how the right one is found
source    a file as the formats see it
boards/   a module for each format of board
replays/  a module for each format of replay
scores/   the history as CSV, and the scores of GNOME Mines

`errors`, `limits`, `text` and `lines` serve them all.
"""
