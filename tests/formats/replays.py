"""Small replays in other programs' formats.

A script is words such as "lc:1,0": an event, then its column and row. They come 100 ms apart.
"""

import struct

PITCH = 16
CLICKS = {"left": ["lc", "lr"], "right": ["rc", "rr"], "middle": ["mc", "mr"]}
EVF_KINDS = ["", "mv", "lc", "lr", "rc", "rr", "mc", "mr", "pf", "cc", "l", "r", "m"]
AVF_KINDS = {"lc": 3, "lr": 5, "rc": 9, "rr": 17, "mc": 33, "mr": 65}


def events(script):
    for count, word in enumerate(script.split()):
        name, place = word.split(":")
        x, y = (int(index) * PITCH for index in place.split(","))
        for kind in CLICKS.get(name, [name]):
            yield kind, count * 100, x, y


def evf(layout, script, time_ms=0, won=False, question_marks=False):
    columns, rows, mines = layout.board
    bits = "".join(map(str, layout.mask))
    bits += "0" * (-len(bits) % 8)
    settings = [3, 0x80 * won, 0x80 * (not question_marks), rows, columns]
    return (
        struct.pack(">5BHBHH", *settings, mines, PITCH, 0, 1)
        + time_ms.to_bytes(3)
        + b"test\0Ann\x1b[2J\0\0\0"
        + b"1\0"
        + b"2\0\0\0"
        + int(bits, 2).to_bytes(len(bits) // 8)
        + b"".join(
            bytes([EVF_KINDS.index(kind)]) + ms.to_bytes(3) + struct.pack(">HH", x, y)
            for kind, ms, x, y in events(script)
        )
        + b"\xff"
    )


def avf(layout, script, time_ms, question_marks=False):
    columns, rows, mines = layout.board
    places = map(layout.board.place, layout.mines())
    dates = "5.6.2021.11:10:39:6659|5.11:10:58:7728"
    summary = f"[3|W{columns}H{rows}M{mines}|{dates}|B1T{time_ms / 1000 + 1:.2f}]"
    return (
        struct.pack(">B4xBBBH", 52, 6, columns - 1, rows - 1, mines)
        + b"".join(bytes([row + 1, column + 1]) for column, row in places)
        + bytes([0] * 8 + [17 if question_marks else 127, len(summary)])
        + summary.encode()
        + b"\4\4\4\4"
        + b"".join(
            bytes([AVF_KINDS[kind], 0, ms // 1000 + 1, x, ms % 1000 // 10, 0, 0, y])
            for kind, ms, x, y in events(script)
        )
        + b"\1\0\0\0\0\0\0\0" * 2
        + b"\rcs="
        + b"s" * 16
        + f"\rRealTime: {time_ms / 1000:.2f}\rSkin: 3.1\rAnn\rMinesweeper Arbiter 0.52.3.".encode()
    )


def rmv(layout, script, time_ms, question_marks=False):
    score = f"SCORE:{time_ms / 1000:.2f}"
    summary = f"\nLEVEL:Custom#{score}#NAME:Ann#NICK:Ann#3BV:1#NF:0#TIMESTAMP:1382834716#\n"
    places = b"".join(bytes(layout.board.place(mine)) for mine in layout.mines())
    parts = [
        summary.encode(),
        b"Vienna Minesweeper.",
        b"\0\1\3Ann",
        struct.pack(">IBBH", 1, *layout.board) + places,
        b"\0\0",
        bytes([question_marks, 0, 0, 3]),
    ]
    # Its pixels count from the corner of the window, not of the field.
    video = b"".join(
        bytes([EVF_KINDS.index(kind)]) + ms.to_bytes(3) + struct.pack(">BHH", 0, x + 12, y + 56)
        for kind, ms, x, y in events(script)
    )
    video += b"\x10" + time_ms.to_bytes(3) + b"\0" + time_ms.to_bytes(4)
    body = b"".join(parts) + video + b"s" * 18
    return (
        struct.pack(">4sHI6HIH", b"*rmv", 1, 28 + len(body), *map(len, parts), len(video), 18)
        + body
    )
