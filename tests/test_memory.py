import re
import tracemalloc

import pytest
from scoring.makers import WORDS, council, zipf

import wordheft
from wordheft import memory
from wordheft.counts import phrases, term_starts
from wordheft.counts.counting import vocabulary_of
from wordheft.export.result_files import matrix_table
from wordheft.memory import NoRoomError
from wordheft.ranking.vectors import neighbours
from wordheft.scoring.cells import Cells
from wordheft.text.word_options import WordOptions


@pytest.fixture
def leave(monkeypatch):
    """Leaves so many bytes for any job."""

    def only(n_bytes):
        monkeypatch.setattr(memory, "SMALL_JOB", 0)
        monkeypatch.setattr(memory, "room", lambda: n_bytes)

    return only


def test_the_room_is_what_the_limit_leaves(monkeypatch):
    monkeypatch.setenv("WORDHEFT_MAX_MEMORY_MB", "1")
    assert memory.room() == 0
    monkeypatch.setenv("WORDHEFT_MAX_MEMORY_MB", "1000000")
    assert 0.99e12 < memory.room() < 1e12


def test_a_refusal_gives_both_sizes_and_a_way_out(leave):
    leave(900e6)
    with pytest.raises(MemoryError) as refusal:
        memory.check_room(3.6e9, "This", memory.load_less)
    assert str(refusal.value) == (
        "This would take about 3.6 GB more memory, and only 900 MB can be spared; "
        "load less (25% of the text would fit)."
    )


def test_the_length_of_list_that_a_refusal_names_is_the_longest_that_fits(leave, monkeypatch):
    monkeypatch.setattr("wordheft.scoring.cells.BLOCK_CELLS", 1)
    counts = council()
    leave(100_000)
    with pytest.raises(NoRoomError, match="Listing all these keywords") as refusal:
        wordheft.keywords(counts, "classic", None)
    most = int(re.search(r"at most (\d+) for each document", str(refusal.value))[1])
    assert wordheft.keywords(counts, "classic", most)["rank"].max() == most
    with pytest.raises(NoRoomError):
        wordheft.keywords(counts, "classic", most + 1)


def test_phrases_are_refused_before_they_are_counted_unless_they_repeat_enough(leave, monkeypatch):
    monkeypatch.setattr(term_starts, "POSITIONS_AT_ONCE", 200)
    monkeypatch.setattr("wordheft.text.tokens.pieces.BATCH_PIECES", 200)
    varied = zipf(5, (100,) * 400, 1500).corpus
    repeated = wordheft.Corpus.from_texts([" ".join(WORDS[start : start + 100]) for start in range(400)])
    steps, options = [], {"stop_words": "none", "phrases": 4}
    wordheft.count(repeated, stop_words="none")
    leave(4_000_000)
    assert wordheft.count(repeated, **options).matrix.nnz > 150_000
    with pytest.raises(NoRoomError, match=r"count single words, or load less \(\d\d% of the text would fit"):
        phrases.count_phrases(
            vocabulary_of(varied, WordOptions(**options)), lambda _, step: steps.append(step)
        )
    assert set(steps) == {"Finding where phrases end"}


JOBS = {
    "lists": lambda counts: wordheft.keywords(counts, "classic", None),
    "scores": lambda counts: matrix_table(counts, wordheft.preset()),
    "shapes": lambda counts: Cells.of_document(counts, 0).measure(["first", "shape", "surname"]),
}


@pytest.mark.parametrize("job", JOBS.values(), ids=JOBS)
def test_a_job_is_refused_where_it_would_take_more_than_is_left(leave, job):
    text = " ".join(council().corpus.texts.to_pylist()) * 4
    counts, twin = (
        wordheft.count(wordheft.Corpus.from_texts([text, *WORDS[:250]]), phrases=4, language="en")
        for _ in "ab"
    )
    job(council(phrases=4))
    tracemalloc.start()
    job(twin)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    leave(peak * 0.7)
    with pytest.raises(NoRoomError):
        job(counts)


def test_similar_documents_are_refused_without_room_for_every_score(leave):
    counts = wordheft.count(council().corpus)
    leave(7 * counts.matrix.nnz)
    with pytest.raises(NoRoomError, match="Comparing all these documents"):
        neighbours(counts, wordheft.preset(), 0, 5)
    leave(8 * counts.matrix.nnz)
    assert len(neighbours(counts, wordheft.preset(), 0, 5)) == 5
