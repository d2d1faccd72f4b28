"""A process's resident memory, as Linux accounts for it."""

from pathlib import Path


def _status(pid: int, field: str) -> int:
    return int(Path(f"/proc/{pid}/status").read_text().split(f"{field}:")[1].split()[0]) * 1024


def resident(pid: int) -> int:
    return _status(pid, "VmRSS")


def highest(pid: int) -> int:
    """getrusage would report the parent's peak, which a new process inherits."""
    return _status(pid, "VmHWM")


class Growth:
    """Memory above what the process holds now. The kernel keeps the peak, so no spike is missed."""

    def __init__(self, pid: int) -> None:
        Path(f"/proc/{pid}/clear_refs").write_text("5")
        self.pid, self.idle = pid, resident(pid)

    def peak(self) -> int:
        return highest(self.pid) - self.idle

    def kept(self) -> int:
        return resident(self.pid) - self.idle
