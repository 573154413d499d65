"""From X events to the game's events: keyboard, pointer and fingers."""
