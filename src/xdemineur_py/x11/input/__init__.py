"""From X events to the game's events. Begin with `dispatcher`."""
