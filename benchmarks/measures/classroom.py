"""Many visitors on one server: a class that moves sliders, and a neighbour who loads or tunes."""

import math
import random
import re
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from statistics import median, quantiles

from measures.report import Goal, Row
from measures.samples import Sample
from measures.servers import Server, app
from measures.visitor import Visitor, visiting

_PUPILS, _TURNS, _SECONDS = 30, 3, 8
_DOCUMENTS, _MARKED_DOCUMENTS = 5, 10
_MOVES_ALONE, _PAUSE_SECONDS = 30, 0.05
_SECRET = re.compile(rb"zzsecret[a-z]{2}")
_GOAL = Goal(5, 2)


def _p95(waits: Sequence[float]) -> float:
    return quantiles(waits, n=20, method="inclusive")[-1]


@dataclass
class _Pupil:
    number: int
    heard: set[bytes] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.chance = random.Random(self.number)

    @property
    def secret(self) -> bytes:
        return b"zzsecret" + bytes(ord("a") + letter for letter in divmod(self.number, 26))

    def overhear(self, message: bytes) -> None:
        self.heard.update(_SECRET.findall(message))

    def join(self, server: Server, visits: ExitStack) -> None:
        self.visitor = visits.enter_context(visiting(server, overhear=self.overhear))

    def upload(self, sample: Sample) -> None:
        """The same names for all, and the same texts but for the word that leads the first one's keywords."""
        first, *rest = sample.encoded[:_DOCUMENTS]
        texts = [first + (b" " + self.secret) * 1000, *rest]
        self.visitor.upload({f"{place}.txt": text for place, text in enumerate(texts)})

    def begin_turn(self, turn: int) -> None:
        """Another slider moves on, so that no turn finds the frames of an earlier one."""
        self.visitor.slide(1.05 + turn / 20, "tf_weight", is_held=False)

    def move(self) -> float:
        return self.visitor.slide(self.chance.randint(4, 60) / 20)

    def work_while(self, goes_on: Callable[[int], bool]) -> list[float]:
        self.visitor.slide(None)
        waits: list[float] = []
        while goes_on(len(waits)):
            time.sleep(_PAUSE_SECONDS)
            waits.append(self.move())
        return waits

    def work_alone(self) -> list[float]:
        return self.work_while(lambda moves: moves < _MOVES_ALONE)

    def work_in_class(self, bell: float) -> list[float]:
        start, waits = bell + self.chance.random(), []
        time.sleep(max(start - time.monotonic(), 0))
        self.visitor.slide(None)
        # Like the page, a pupil has one message under way, so a late answer costs a move.
        while (second := math.ceil(time.monotonic() - start)) <= _SECONDS:
            time.sleep(max(start + second - time.monotonic(), 0))
            waits.append(self.move())
        return waits


def _class_row(corpus: str, pupils: Sequence[_Pupil], together: ThreadPoolExecutor) -> Row:
    alone, in_class = [], []
    for turn in range(0, 2 * _TURNS, 2):
        # The server takes a moment to see that the class has stopped.
        time.sleep(1)
        pupils[0].begin_turn(turn)
        alone.append(_p95(pupils[0].work_alone()))
        for pupil in pupils:
            pupil.begin_turn(turn + 1)
        waits = together.map(_Pupil.work_in_class, pupils, [time.monotonic()] * _PUPILS)
        in_class.append(_p95([wait for own in waits for wait in own]))
    measure = f"{_PUPILS} visitors moving sliders {corpus}: 95th percentile wait, against one visitor's"
    return Row(measure, in_class, alone, _GOAL)


def _neighbour_rows(
    doing: str, pupil: _Pupil, work: Callable[[], None], together: ThreadPoolExecutor
) -> Iterator[Row]:
    idle, busy = [], []
    for _ in range(_TURNS):
        idle.append(pupil.work_alone())
        job = together.submit(work)
        busy.append(pupil.work_while(lambda moves, job=job: moves < 2 or not job.done()))
        job.result()
    for name, figure in (("median", median), ("95th percentile", _p95)):
        measure = f"A slider while another visitor {doing}: {name} wait, against its idle one"
        yield Row(measure, list(map(figure, busy)), list(map(figure, idle)), _GOAL)


def _load(server: Server, sample: Sample) -> None:
    with visiting(server) as visitor:
        visitor.upload({file.name: file.read_bytes() for file in sample.files})


def _mark(visitor: Visitor) -> None:
    for _ in range(_MARKED_DOCUMENTS):
        for word, verdict in zip(visitor.listed("list")[::5], ("reject", "keep", "keep"), strict=False):
            visitor.press("list", verdict, word)
        visitor.press("beside", "step", "1")


def _tune(visitor: Visitor) -> None:
    until = time.monotonic() + _SECONDS / 2
    while time.monotonic() < until:
        visitor.click("Find the best setting")
        # Or the last verdict would stand, and nothing would be searched.
        visitor.slide(random.randint(4, 60) / 20, "tf_weight", is_held=False)


def rows(samples: Sequence[Sample]) -> Iterator[Row]:
    small, large, pupils = samples[0], samples[-1], [_Pupil(number) for number in range(_PUPILS)]
    with app(*large.paths) as server, ExitStack() as visits, ThreadPoolExecutor(_PUPILS) as together:
        for pupil in pupils:
            pupil.join(server, visits)
        yield _class_row("on one corpus", pupils, together)
        loads = f"loads {large.size / 1e6:.0f} MB"
        yield from _neighbour_rows(loads, pupils[0], lambda: _load(server, large), together)
        with visiting(server) as tuner:
            _mark(tuner)
            yield from _neighbour_rows("tunes", pupils[0], lambda: _tune(tuner), together)
        list(together.map(_Pupil.upload, pupils, [small] * _PUPILS))
        yield _class_row("on their own files", pupils, together)
        if server.tracebacks() or any(pupil.visitor.errors for pupil in pupils):
            raise RuntimeError("The app failed while the class used it.")
        if any(pupil.heard != {pupil.secret} for pupil in pupils):
            raise RuntimeError("A visitor was sent another's word, or not their own.")
