import gc

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="module", autouse=True)
def spare_the_collector():
    """The app collects garbage at each change of corpus, and would search all that was ever imported."""
    gc.collect()
    gc.freeze()
