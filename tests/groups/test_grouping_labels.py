import pandas as pd
import pytest

import wordheft
from wordheft.groups.grouping_labels import grouping_label, spoken_name

CORPUS = wordheft.read(
    pd.DataFrame(
        {
            "text": ["a late ferry", "a new library"],
            "Stars": [1, 5],
            "price": [3, 4],
            "date": ["2025-01-15", "2025-06-08"],
            "code": ["2025-03", "north"],
        }
    )
)


@pytest.mark.parametrize(
    ("label", "value", "said"),
    [
        ("Stars", "1", "1 star"),
        ("Stars", "4–5", "4–5 stars"),
        ("Stars", "unknown", "Stars unknown"),
        ("price", "3", "price 3"),
        ("date", "2025-03", "Mar 2025"),
        ("date", "2025-06-01 to 2025-06-08", "1–8 Jun 2025"),
        ("date", "2025-05-30 to 2025-06-01", "2025-05-30 to 2025-06-01"),
        ("code", "2025-03", "2025-03"),
    ],
)
def test_a_group_is_named_as_a_reader_would_say_it(label, value, said):
    assert spoken_name(grouping_label(CORPUS, label), value) == said
