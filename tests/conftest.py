"""Mark as slow whatever trains or loads a model, or runs DVC, so that `make test-fast` leaves it out."""

import pytest

SLOW_FIXTURES = {"trained", "untrained", "release", "base", "export", "tiny_encoder"}


def pytest_itemcollected(item):
    if SLOW_FIXTURES.intersection(getattr(item, "fixturenames", ())):
        item.add_marker(pytest.mark.slow)
