"""Good files with a few faults in them."""

from hypothesis import strategies as st

SPLICES = [b"", b"\n", b"\0", b"\xff", b",", b"\t", b" ", b"#", b":", b'"', b"9" * 5000, b"[view]"]


@st.composite
def mutants(draw, good):
    data = bytearray(good)
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(data)))
        removed = draw(st.sampled_from([0, 1, 1, 1, 5, len(data)]))
        data[at : at + removed] = draw(st.binary(min_size=1, max_size=1) | st.sampled_from(SPLICES))
    return bytes(data)
