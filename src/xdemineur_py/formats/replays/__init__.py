"""Recorded games. Each format's module has `recognises`, `read` and perhaps `write`.

A format reads its file into a `recording`: a layout, and what the mouse did. `mouse` makes clicks
of that, and `playback` plays them by this game's rules. For writing, `translate` goes back.

Parsed here:           rawvf, mvf, evfs
Parsed by `toollib`:   evf, avf, rmv
Only refused:          mvr
"""
