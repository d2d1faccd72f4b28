"""The server's memory under long use: many slider moves, and many uploads."""

import random
import time
import tomllib
from collections.abc import Callable, Iterator, Sequence

from streamlit import config

from measures.report import megabytes, table
from measures.resident import resident
from measures.samples import Sample
from measures.servers import SETTINGS, Server, app
from measures.visitor import visiting

_MOVES, _UPLOADS = 1000, 50
_READINGS = 5
_UPLOADED_DOCUMENTS = 5


def _row(label: str, server: Server, count: int, step: Callable[[int], object], must: str) -> Sequence[str]:
    readings = [resident(server.pid)]
    for number in range(1, count + 1):
        step(number)
        if number % (count // _READINGS) == 0:
            readings.append(resident(server.pid))
    if server.tracebacks():
        raise RuntimeError(f"The server met an error during {label}.")
    # The first stretch fills the bounded caches.
    growth = (readings[-1] - readings[1]) / (count - count // _READINGS)
    return label, *map(megabytes, readings), f"{growth / 1e3:+,.1f} kB", must


def _moves(sample: Sample, page: str, label: str) -> Sequence[str]:
    chance = random.Random(1)
    with app(*sample.paths) as server, visiting(server, page) as visitor:
        visitor.slide(None)
        return _row(
            f"{_MOVES:,} slider moves, {label}",
            server,
            _MOVES,
            lambda _: visitor.slide(round(chance.uniform(0.1, 3), 4)),
            "flat",
        )


def _files(sample: Sample, number: int) -> dict[str, bytes]:
    texts = sample.encoded[:_UPLOADED_DOCUMENTS]
    return {f"{number}-{place}.txt": b"Upload %d\n" % number + text for place, text in enumerate(texts)}


def _replacing(sample: Sample) -> Sequence[str]:
    with app() as server, visiting(server) as visitor:

        def replace(number: int) -> None:
            visitor.upload(_files(sample, number))
            visitor.click("Keep only the new")

        visitor.upload(_files(sample, 0))
        return _row(
            f"{_UPLOADS} uploads, one visit that keeps the newest", server, _UPLOADS, replace, "bounded"
        )


def _grace_seconds() -> int:
    """How long Streamlit keeps a closed visit, in case it comes back."""
    own = tomllib.loads(SETTINGS.read_text(encoding="utf-8"))["server"]
    return own.get("disconnectedSessionTTL", config.get_option("server.disconnectedSessionTTL"))


def _rows(sample: Sample) -> Iterator[Sequence[str]]:
    with app() as server:

        def come_and_go(number: int) -> None:
            with visiting(server) as visitor:
                visitor.upload(_files(sample, number))

        come_and_go(0)
        closing = _row(f"{_UPLOADS} uploads, each in a visit that closes", server, _UPLOADS, come_and_go, "")
        # This server rests, while the others are measured, until those visits have expired.
        expiry = time.monotonic() + _grace_seconds()
        yield _moves(sample, "", "home screen")
        yield _moves(sample, "curves", "Curves (charts and download buttons)")
        yield _replacing(sample)
        yield closing
        time.sleep(max(expiry - time.monotonic(), 0))
        label = f"{_UPLOADS} more such visits, once the first have expired ({_grace_seconds()} s)"
        yield _row(label, server, _UPLOADS, lambda number: come_and_go(_UPLOADS + number), "bounded")


def measure(samples: Sequence[Sample]) -> None:
    sample = samples[0]
    size = sum(map(len, _files(sample, 0).values()))
    table(
        "Memory under long use",
        "The server's resident set. Moves are on the small corpus, each to a new value. An upload is "
        f"{_UPLOADED_DOCUMENTS} of its documents ({size / 1e6:.1f} MB), made different each time. "
        "Growth is for each move or upload after the first fifth.",
        ("use", "before", *(f"{part / _READINGS:.0%}" for part in range(1, _READINGS + 1)), "growth", "must"),
        _rows(sample),
    )
