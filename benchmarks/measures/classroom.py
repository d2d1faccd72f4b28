"""A class on one server: everybody has their own corpus, and moves a slider once a second."""

import math
import random
import re
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from statistics import median, quantiles

import psutil

from measures.report import duration, megabytes, table
from measures.resident import resident
from measures.samples import Sample
from measures.servers import app
from measures.visitor import Visitor, visiting

_PUPILS = 30
_SECONDS = 20
_DOCUMENTS = 5
_SECRET = re.compile(rb"zzsecret[a-z]{2}")


@dataclass
class _Pupil:
    number: int
    heard: set[bytes] = field(default_factory=set)
    waits: list[float] = field(default_factory=list)
    drawn_ahead: int = 0

    @property
    def secret(self) -> bytes:
        return b"zzsecret" + bytes(ord("a") + letter for letter in divmod(self.number, 26))

    def overhear(self, message: bytes) -> None:
        self.heard.update(_SECRET.findall(message))

    def files(self, sample: Sample) -> dict[str, bytes]:
        """The same names for all, and the same texts but for the word that leads the first one's keywords."""
        first, *rest = sample.encoded[:_DOCUMENTS]
        texts = [first + (b" " + self.secret) * 1000, *rest]
        return {f"{place}.txt": text for place, text in enumerate(texts)}

    def work(self, visitor: Visitor, bell: float) -> None:
        chance = random.Random(self.number)
        start = bell + chance.random()
        time.sleep(max(start - time.monotonic(), 0))
        visitor.slide(None)
        # Like the page, a pupil has one message under way, so a late answer costs a move.
        while (second := math.ceil(time.monotonic() - start)) <= _SECONDS:
            time.sleep(max(start + second - time.monotonic(), 0))
            position = chance.randint(4, 60) / 20
            self.drawn_ahead += visitor.has_drawn_ahead(position)
            self.waits.append(visitor.slide(position))


def measure(samples: Sequence[Sample]) -> None:
    pupils = [_Pupil(number) for number in range(_PUPILS)]
    with app() as server, ExitStack() as visits, ThreadPoolExecutor(_PUPILS) as together:
        visitors = [visits.enter_context(visiting(server, overhear=pupil.overhear)) for pupil in pupils]
        start = time.monotonic()
        list(together.map(Visitor.upload, visitors, [pupil.files(samples[0]) for pupil in pupils]))
        bell, process = time.monotonic(), psutil.Process(server.pid)
        process.cpu_percent()
        list(together.map(_Pupil.work, pupils, visitors, [bell] * _PUPILS))
        busy, memory = process.cpu_percent(), resident(server.pid)
        errors = server.tracebacks() + sum(visitor.errors for visitor in visitors)
    waits = [wait for pupil in pupils for wait in pupil.waits]
    table(
        f"A class of {_PUPILS}",
        f"Each visitor speaks the page's websocket protocol, uploads {_DOCUMENTS} documents of the small "
        f"corpus with a word of their own, and moves the idf weight once a second for {_SECONDS} s. A wait "
        "runs from the move to the end of the server's answer, whether or not the page had the frame.",
        ("measure", "figure", "must"),
        [
            ("errors", str(errors), "0"),
            ("visitors sent another's word", str(sum(bool(p.heard - {p.secret}) for p in pupils)), "0"),
            ("visitors sent their own word", str(sum(p.secret in p.heard for p in pupils)), str(_PUPILS)),
            ("all uploads, made at once", duration(bell - start)),
            ("moves answered", f"{len(waits)} of {_PUPILS * _SECONDS}"),
            ("of those, already drawn ahead", str(sum(pupil.drawn_ahead for pupil in pupils))),
            ("median wait", duration(median(waits))),
            ("95th percentile", duration(quantiles(waits, n=20)[-1])),
            ("the server", f"{busy:.0f}% of a core, {megabytes(memory)}"),
        ],
    )
