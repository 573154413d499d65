"""What Linux tells of a running process."""

from pathlib import Path


def megabytes(pid: int, figure: str = "VmRSS") -> float:
    """Resident now; `VmHWM` is the most that ever was."""
    return int(_status(pid)[figure].removesuffix("kB")) * 1024 / 1e6


def nap(pid: int) -> int | None:
    """The number of the sleep that the process is in, or None if it is at work.

    The same number twice means that it did not wake in between.
    """
    status = _status(pid)
    return int(status["voluntary_ctxt_switches"]) if status["State"].startswith("S") else None


def threads(pid: int) -> int:
    return int(_status(pid)["Threads"])


def has_alarm(pid: int) -> bool:
    """Of a process asleep in `select`, whose fifth argument is the time limit."""
    _, *arguments = _read(pid, "syscall").split()
    return arguments[4:5] != ["0x0"]


def _status(pid: int) -> dict[str, str]:
    lines = (line.partition(":") for line in _read(pid, "status").splitlines())
    return {name: value.strip() for name, _, value in lines}


def _read(pid: int, name: str) -> str:
    return Path(f"/proc/{pid}/{name}").read_text()
