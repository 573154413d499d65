"""One installation, with no network. `make installed` tries every way."""

import sysconfig

from tests.system.installing import CHECKOUT, check_installation, python


def test_the_wheel_holds_the_whole_game(desktop, board, home):
    venv = home / "venv"
    python("build", "--wheel", "--no-isolation", "--outdir", home, CHECKOUT)
    python("venv", "--without-pip", venv)
    python("pip", "--python", venv / "bin/python", "install", "--no-deps", *home.glob("*.whl"))
    # This lends the dependencies but not the checkout, which only another .pth file names.
    (packages,) = venv.glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))

    check_installation(venv / "bin", venv / "share", desktop, board, home)
