"""Sessions kept in the server's memory, so that they outlive a reload or a dropped line."""

from __future__ import annotations

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from threading import Lock
from time import monotonic

from wordheft.environment import positive_number
from wordheft.project.session import Session

# Long enough for a reload, during which nobody is connected.
GRACE_SECONDS = 15
# Stands for a session's settings and history, so that sessions without uploads are bounded too.
_BYTES_A_SESSION = 100_000


@dataclass
class _Kept:
    session: Session
    is_connected: Callable[[], bool]
    seen_at: float
    # Measured once its visitor has left.
    size: int | None = None


class Store:
    """Those whose visitor has left are kept for some hours, within a budget, and the oldest go first."""

    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self.hours = positive_number("WORDHEFT_KEEP_HOURS", 12)
        self.budget = positive_number("WORDHEFT_KEEP_MB", 2000) * 1e6
        self._clock, self._lock = clock, Lock()
        self._kept: dict[str, _Kept] = {}

    def keep(self, session: Session, is_connected: Callable[[], bool], key: str | None = None) -> str:
        """Under a new key, or under the one that it has."""
        key = key or secrets.token_urlsafe(32)
        with self._lock:
            self._kept[key] = _Kept(session, is_connected, self._clock())
        return key

    def get(self, key: str) -> Session | None:
        kept = self._kept.get(key)
        return kept.session if kept else None

    def forget(self, key: str) -> None:
        with self._lock:
            if kept := self._kept.pop(key, None):
                kept.session.close()

    def sweep(self) -> bool:
        """Returns whether anything was let go."""
        now, is_freed = self._clock(), False
        with self._lock:
            for kept in self._kept.values():
                if kept.is_connected():
                    kept.seen_at, kept.size = now, None
                elif kept.size is None and now - kept.seen_at > GRACE_SECONDS:
                    kept.session.drop_derived()
                    kept.size, is_freed = kept.session.history.bytes_held() + _BYTES_A_SESSION, True
            left = {key: kept.size for key, kept in self._kept.items() if kept.size is not None}
            total = sum(left.values())
            # One that would not fit alone must not push out the others first.
            for key in sorted(left, key=lambda key: (left[key] <= self.budget, self._kept[key].seen_at)):
                if total > self.budget or now - self._kept[key].seen_at > self.hours * 3600:
                    self._kept.pop(key).session.close()
                    total, is_freed = total - left[key], True
        return is_freed
