"""Layouts and positions. Each format's module has `recognises`, `read` and perhaps `write`.

On one line:  code (this game's own), link, tatham; `bits` packs their layouts
In rows:      plain, kata, board, mine, array; `grid/` reads and checks their squares
As bytes:     mbf, mbf_text
"""
