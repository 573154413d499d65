"""Small replays in other programs' formats.

A script is words such as "lc:1,0": an event, then its column and row. They come 100 ms apart.
"""

import math
import struct

from tests import pictures

LAYOUT = pictures.layout("*.*.. .....")
WIN = "left:0,1 right:0,0 lc:0,1 rc:0,1 lr:0,1 rr:0,1 left:2,1 left:4,0"
PITCH = 16
LAST_MS = 250_000  # The clock of a long script stops here, so that every format can hold it.
CLICKS = {"left": ["lc", "lr"], "right": ["rc", "rr"], "middle": ["mc", "mr"]}
EVF_KINDS = ["", "mv", "lc", "lr", "rc", "rr", "mc", "mr", "pf", "cc", "l", "r", "m"]
AVF_KINDS = {"mv": 1, "lc": 3, "lr": 5, "rc": 9, "rr": 17, "mc": 33, "mr": 65}


def events(script):
    for count, word in enumerate(script.split()):
        name, place = word.split(":")
        x, y = (int(index) * PITCH for index in place.split(","))
        for kind in CLICKS.get(name, [name]):
            yield kind, min(count * 100, LAST_MS), x, y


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


def avf(layout, script, time_ms, question_marks=False, name=b"Ann"):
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
        + f"\rRealTime: {time_ms / 1000:.2f}\rSkin: 3.1\r".encode()
        + name
        + b"\rMinesweeper Arbiter 0.52.3."
    )


def rmv(layout, script, time_ms, question_marks=False, name=b"Ann"):
    score = f"SCORE:{time_ms / 1000:.2f}"
    summary = f"\nLEVEL:Custom#{score}#NAME:Ann#NICK:Ann#3BV:1#NF:0#TIMESTAMP:1382834716#\n"
    places = b"".join(bytes(layout.board.place(mine)) for mine in layout.mines())
    parts = [
        summary.encode(),
        b"Vienna Minesweeper.",
        bytes([0, 1, len(name)]) + name,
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


def evfs(*games, checksum_bytes=32):
    entries = (b"game\0" + len(it).to_bytes(4) + it + b"s" * checksum_bytes for it in games)
    return b"\0" + checksum_bytes.to_bytes(2) + b"".join(entries)


def rawvf(layout, script, time_ms, question_marks=False, name=b"Ann"):
    columns, rows, mines = layout.board
    squares = "".join("0*"[mine] for mine in layout.mask)
    lines = [
        *(f"Width: {columns}", f"Height: {rows}", f"Mines: {mines}", f"Time: {time_ms / 1000}"),
        *(f"Marks: {'On' if question_marks else 'Off'}", "Board:"),
        *(squares[at : at + columns] for at in range(0, len(squares), columns)),
        "Events:",
        *(f"{ms / 1000:.3f} {kind} ({x} {y})" for kind, ms, x, y in events(script)),
    ]
    return b"RawVF_Version: Rev5\nPlayer: %s\n%s\n" % (name, "\n".join(lines).encode())


def samples(script):
    """Clone notes which buttons are down, and not what changed."""
    held = set()
    for kind, ms, x, y in events(script):
        if kind != "mv":
            (held.add if kind[1] == "c" else held.discard)(kind[0])
        yield ms, *(button in held for button in "lmr"), x, y


def clone_board(layout, first):
    places = (index + first for mine in layout.mines() for index in layout.board.place(mine))
    return struct.pack(">BBH", *layout.board) + bytes(places)


def clone_time(time_ms):
    return struct.pack(">HB", time_ms // 1000, time_ms % 1000 // 10)


def mvf_096(layout, script, time_ms, question_marks=False, name=b"Ann"):
    # Its clock starts with the first release.
    start = next(ms for kind, ms, _, _ in events(script) if kind == "lr")
    body = b"".join(
        clone_time(max(ms - start, 0))[1:] + struct.pack(">BHHx", left + 2 * mid + 4 * right, x, y)
        for ms, left, mid, right, x, y in samples(script)
    )
    trailer = clone_time(time_ms) + name.ljust(100) + b"s" * 22
    return clone_board(layout, 0) + bytes([question_marks, 0]) + body + trailer


def mvf_097(layout, script, time_ms, question_marks=False, name=b"Ann"):
    header = b"\x11Minesweeper Clone\t2004-2005".ljust(83, b"\0") + clone_time(time_ms) + bytes(10)
    fields = [
        right
        | middle << 1
        | left << 2
        | y << 3
        | x << 12
        | ms % 1000 // 10 << 21
        | ms // 1000 << 28
        for ms, left, middle, right, x, y in samples(script)
    ]
    return header + clone_rest(layout, question_marks, name, fields, size=5)


def mvf_2007(layout, script, time_ms, question_marks=False, name=b"Ann"):
    header = b"\x11Minesweeper Clone\t2004-2007".ljust(80, b"\0") + time_ms.to_bytes(3)
    fields = [
        right | middle << 1 | left << 2 | y + 32 << 3 | x + 32 << 14 | ms << 25
        for ms, left, middle, right, x, y in samples(script)
    ]
    return header + clone_rest(layout, question_marks, name, fields, size=6)


def clone_rest(layout, question_marks, name, fields, size, key=12345):
    roots = [key**0.5, (key + 1000) ** 0.5]
    roots += [(root + 1000) ** 0.5 for root in roots]
    waves = [math.cos(roots[2] + 1000), math.sin(roots[1] ** 0.5), math.cos(roots[2])]
    waves += [math.sin(roots[0] ** 0.5 + 1000), math.cos(roots[3]), math.sin(roots[3])]
    digits = "".join(f"{abs(wave):.8f}"[2:] for wave in waves[:size])
    places = [at for digit in "0123456789" for at, it in enumerate(digits) if it == digit]
    shuffled = (sum((bits >> bit & 1) << at for bit, at in enumerate(places)) for bits in fields)
    return b"".join(
        [
            bytes([question_marks]) + clone_board(layout, 1) + bytes([len(name)]) + name,
            key.to_bytes(2) + len(fields).to_bytes(3),
            *(bits.to_bytes(size, "little") for bits in shuffled),
        ]
    )
