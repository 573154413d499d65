"""The whole program, as tests run it from outside."""

import json
import subprocess
import sys

XDEMINEUR = (sys.executable, "-m", "xdemineur_py")
PATIENCE = 30  # Seconds. Only a failing test waits this long.


def history():
    return json.loads(subprocess.check_output([*XDEMINEUR, "-history", "-json"]))
