"""How much memory a job may still take, and giving back what is no longer used."""

import ctypes
import gc
import math
import sys
from collections.abc import Callable

from wordheft.environment import positive_number

# The rest is for the system and the browser. That leaves 6 GB on a computer with 8.
_SHARE_OF_COMPUTER = 0.75
# A job of fewer bytes is not worth asking about.
SMALL_JOB = 200_000_000


class NoRoomError(MemoryError):
    """A job is refused, since it would not fit. The message says what would."""


def room() -> int:
    """In bytes."""
    import psutil

    usual = _SHARE_OF_COMPUTER * psutil.virtual_memory().total / 1e6
    limit = positive_number("WORDHEFT_MAX_MEMORY_MB", usual) * 1e6
    return max(round(limit) - int(psutil.Process().memory_info().rss), 0)


def fits(n_bytes: float) -> bool:
    if n_bytes < SMALL_JOB or n_bytes <= room():
        return True
    release_memory()
    return n_bytes <= room()


def check_room(n_bytes: float, job: str, way_out: Callable[[float], str]) -> None:
    """`way_out` is given the share of the job that would fit, and says what to do."""
    if not fits(n_bytes):
        left = room()
        raise NoRoomError(
            f"{job} would take about {_size(n_bytes)} more memory, and only {_size(left)} can be spared; "
            f"{way_out(left / n_bytes)}."
        )


def load_less(share: float) -> str:
    return (
        f"load less ({percent}% of the text would fit)"
        if (percent := math.floor(100 * share))
        else "load less"
    )


def split_it(share: float) -> str:
    return f"split it into {math.ceil(1 / max(share, 0.01))} or more parts"


def why_no_memory(error: MemoryError, otherwise: str) -> str:
    return str(error) if isinstance(error, NoRoomError) else otherwise


def _size(n_bytes: float) -> str:
    return f"{n_bytes / 1e9:.1f} GB" if n_bytes >= 1e9 else f"{n_bytes / 1e6:.0f} MB"


def release_memory() -> None:
    """After a corpus has gone, whose caches refer back to it."""
    gc.collect()
    return_freed_memory()


def return_freed_memory() -> None:
    """Arrow and GNU's C library each keep what they free, and neither can use what the other keeps."""
    import pyarrow as pa

    pa.default_memory_pool().release_unused()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
