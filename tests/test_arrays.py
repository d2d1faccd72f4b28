import random
import time

import numpy as np
import pyarrow as pa
import pytest

from wordheft.arrays import TEXT, GrowingArray, distinct, in_threads, stable_order
from wordheft.progress import reported_to


@pytest.mark.parametrize(("size", "lengths"), [(300, range(12)), (160_000, range(12)), (160_000, [9])])
def test_distinct_strings_are_numbered_in_order_of_appearance(size, lengths):
    draw = random.Random(0)
    strings = ["".join(draw.choices("aäb", k=draw.choice(lengths))) for _ in range(size)]
    found, numbers = distinct(pa.array(strings, TEXT))
    assert found.to_pylist() == list(dict.fromkeys(strings))
    assert found.take(numbers).to_pylist() == strings


def test_a_thread_that_cannot_start_is_a_lack_of_memory(monkeypatch):
    def start(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr("threading.Thread.start", start)
    with pytest.raises(MemoryError):
        list(in_threads(abs, [1, 2]))


@pytest.mark.parametrize("sizes", [[0], [3, 0, 2], [1, 1, 1, 500], [400, 1, 1], [1] * 50])
@pytest.mark.parametrize("most_copied", [100, 10**6])
def test_a_growing_array_holds_its_parts_however_uneven_they_are(monkeypatch, sizes, most_copied):
    monkeypatch.setattr("wordheft.arrays.MOST_BYTES_COPIED", most_copied)
    parts = np.split(np.arange(2 * sum(sizes)).reshape(-1, 2), np.cumsum(sizes)[:-1])
    array = GrowingArray(np.int32, 2)
    for done, part in enumerate(parts, 1):
        array.append(part, done / len(parts))
    assert array.finished().tolist() == np.concatenate(parts).tolist()


@pytest.mark.parametrize("largest", [3, 300, 2**16, 2**62])
def test_the_stable_order_keeps_equal_keys_in_their_order(largest):
    keys = np.random.default_rng(0).choice([0, 1, largest - 1, largest], 500)
    assert stable_order(keys).tolist() == np.argsort(keys, kind="stable").tolist()


def test_threads_report_their_progress_and_drop_the_waiting_jobs_when_that_stops_them():
    shares, begun = [], []

    def work(job):
        begun.append(job)
        time.sleep(0.05 * (job >= 2))

    def stop_at_the_second(share, step):
        shares.append(share)
        if len(shares) == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), reported_to(stop_at_the_second):
        list(in_threads(work, range(1000)))
    assert shares == [0.001, 0.002] and len(begun) < 1000
    assert list(in_threads(abs, [-1, -2])) == [1, 2] and len(shares) == 2
