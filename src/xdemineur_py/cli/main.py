"""The entry point."""

import gc
import sys

_INTERRUPTED = 130  # 128 plus SIGINT, as shells have it.


def main() -> int:
    gc.set_threshold(50_000)  # Loading makes many objects and no garbage.
    try:
        # Imported here, so that Ctrl-C is quiet while the program is still loading too.
        from xdemineur_py import language

        language.choose()
        from xdemineur_py.cli.tasks import run

        return run(sys.argv[1:])
    except KeyboardInterrupt:
        return _INTERRUPTED
