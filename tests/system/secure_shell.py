"""An sshd of the test's own. Its keys, settings, home and cookies all stay in one folder."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager

from tests.windows import running, until


@contextmanager
def secure_shell(folder):
    """Yields the start of an ssh command line. The host to name is `there`."""
    folder.mkdir()
    for key in ("host", "user"):
        subprocess.run(
            ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / key], check=True
        )
    (folder / "known").write_text("there " + (folder / "host.pub").read_text())
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    (folder / "sshd_config").write_text(_server_settings(folder, port))
    (folder / "ssh_config").write_text(_client_settings(folder, port))
    if os.geteuid() == 0:
        os.makedirs("/run/sshd", exist_ok=True)  # Root's sshd will not start without it.

    program = shutil.which("sshd", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))
    with running(program, "-D", "-e", "-f", folder / "sshd_config") as sshd:
        until(lambda: sshd.poll() is not None or (folder / "pid").exists(), "sshd to listen")
        assert sshd.poll() is None
        yield "env", f"XAUTHORITY={folder}/cookies-here", "ssh", "-F", f"{folder}/ssh_config"


def _server_settings(folder, port):
    places = {name: os.environ[name] for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME")}
    places |= {"HOME": folder, "XAUTHORITY": folder / "cookies-there"}
    return f"""
        ListenAddress 127.0.0.1:{port}
        AddressFamily inet
        HostKey "{folder}/host"
        PidFile "{folder}/pid"
        AuthorizedKeysFile "{folder}/user.pub"
        AuthenticationMethods publickey
        StrictModes no
        PermitUserRC no
        X11Forwarding yes
        XAuthLocation {shutil.which("xauth")}
        SetEnv {" ".join(f'"{name}={place}"' for name, place in places.items())}
    """


def _client_settings(folder, port):
    return f"""
        HostName 127.0.0.1
        Port {port}
        HostKeyAlias there
        UserKnownHostsFile "{folder}/known"
        GlobalKnownHostsFile none
        IdentityFile "{folder}/user"
        IdentitiesOnly yes
        IdentityAgent none
        BatchMode yes
        StdinNull yes
        LogLevel ERROR
        XAuthLocation {shutil.which("xauth")}
        # Debian's ssh would otherwise treat -X as -Y.
        ForwardX11Trusted no
    """
