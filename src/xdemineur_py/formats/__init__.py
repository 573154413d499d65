"""Board, replay and score files. Bytes in, values out: nothing here opens a file."""
