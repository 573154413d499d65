"""The numbers that an .evf is written in."""

# Bits of the summary, and of the settings.
COMPLETED, FAIR_PLAY, NO_FLAGS, TRANSCODED = 0x80, 0x20, 0x10, 0x08
QUESTION_MARKS_OFF = 0x80

# Modes.
STANDARD, KNOWN_LAYOUT, ASSISTED, FIRST_CLICK_OPENS, NO_GUESS = 0, 1, 2, 4, 5
STRICT_NO_GUESS, STRICT, FAIR = 6, 7, 8

MOUSE_EVENTS = dict(
    enumerate(["mv", "lc", "lr", "rc", "rr", "mc", "mr", "pf", "cc", "l", "r", "m"], 1)
)
# Each ends the events. From version 4, only the first does.
CHECKSUM, NO_CHECKSUM = 0, 255
