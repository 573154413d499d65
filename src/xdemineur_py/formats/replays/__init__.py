"""Recorded games. Each format's module has `recognises`, `read` and perhaps `write`.

A format reads its file into a `recording`: a layout, and what the mouse did. `mouse` makes clicks
of that, and `playback` plays them by this game's rules. `cursor` and `names` help to parse.

Parsed here:           rawvf, mvf, evf/, evfs
Parsed by `toollib`:   avf, rmv
Only refused:          mvr
"""
