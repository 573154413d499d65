"""A desktop that knows when all is done, so that a test can also prove what did not happen."""

import os
from collections import Counter

from benchmarks import processes
from tests.windows import Desktop, until


class WatchedDesktop(Desktop):
    def __init__(self, server):
        super().__init__(server.name)
        self._server = server
        # XTEST's first key is a change of keyboard, which a game would have to ask about.
        self.keys("Shift_L")

    def settle(self, relay=None):
        """Wait until the server and the games sleep at once, with nothing on its way to them."""

        def at_rest():
            games = [game.process.pid for game in self.games if game.process.poll() is None]
            naps = _naps(self._server.pid, *games)
            quiet = None not in naps and (relay is None or relay.empty)
            return quiet and naps == _naps(self._server.pid, *games)

        self.x.sync()
        until(at_rest, "the game to rest")

    def damage(self, window):
        """Paint over all of it, and so make it repaint."""
        cover = self.root.create_window(*self.place(window), 0, 0, background_pixel=0x336699)
        cover.map()
        cover.destroy()
        self.x.sync()

    def resources(self, window):
        """What the server holds for the client that owns this window, by kind."""
        kinds = self.x.res_query_client_resources(window.id).types
        return Counter({self.x.get_atom_name(it.resource_type): it.count for it in kinds})


def _naps(*pids):
    """Of every thread. One that ends meanwhile was not asleep."""
    try:
        return [processes.nap(int(it)) for pid in pids for it in os.listdir(f"/proc/{pid}/task")]
    except (FileNotFoundError, ProcessLookupError):
        return [None]
