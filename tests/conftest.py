"""Mark as slow whatever trains or loads a model, or runs DVC, so that `make test-fast` leaves it out."""

from pathlib import Path

import pytest

SLOW_FOLDERS = ("released", "translator/engines", "translator/training", "writer/training", "ml")
SLOW_FIXTURES = {"trained", "untrained", "release", "base", "export", "tiny_encoder"}


def pytest_itemcollected(item):
    in_slow_folder = any(item.path.is_relative_to(Path(__file__).parent / folder) for folder in SLOW_FOLDERS)
    if in_slow_folder or SLOW_FIXTURES.intersection(getattr(item, "fixturenames", ())):
        item.add_marker(pytest.mark.slow)
