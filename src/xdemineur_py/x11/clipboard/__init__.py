"""Copying and pasting, by section 2 of the ICCCM. Nothing here waits for another program."""
