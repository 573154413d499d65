"""The game's end of the line. It needs only the standard library."""
