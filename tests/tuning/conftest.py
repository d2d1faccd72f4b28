from random import Random

import pandas as pd
import pytest

import wordheft

SYLLABLES = ["ba", "ko", "mi", "ru", "ta", "vo", "zu", "pa"]
WORDS = [a + b + c + "k" for a in SYLLABLES for b in SYLLABLES for c in SYLLABLES[:5]]


@pytest.fixture(scope="session")
def reports():
    """Each text opens with its three gold phrases, and goes on to repeat other words."""
    random, rows = Random(1), []
    for number in range(24):
        words = random.sample(WORDS, 30)
        gold = [" ".join(words[at : at + 2]) for at in (0, 2, 4)]
        rest = [
            f"{random.choice(words[6:])} {random.choice(['of the', 'and', 'is in', ''])}" for _ in range(70)
        ]
        text = f"The {gold[0]} and the {gold[1]} of a {gold[2]}. It is {' '.join(rest)} there."
        rows.append({"id": f"r{number}", "text": text, "Gold Words": "; ".join(gold)})
    return pd.DataFrame(rows)


@pytest.fixture(scope="session")
def counts(reports):
    return wordheft.count(wordheft.read(reports), phrases=2, language="en")
