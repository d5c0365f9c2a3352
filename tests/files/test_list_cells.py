"""A list in one cell."""

import pytest

from joblingua.files.list_cells import list_items


@pytest.mark.parametrize(
    "cell",
    [
        "SQL | first aid;",
        '["SQL", null, "first aid"]',
        "['SQL', 'first aid']",
        "['SQL' 'first aid']",
        '[{"label": "SQL", "confidence": 0.9}, {"label": "first aid"}]',
        "[{'label': 'SQL', 'mention': \"l'SQL\"}\n {'label': 'first aid'}]",
    ],
)
def test_every_way_to_save_a_list_gives_its_items(cell):
    assert list_items(cell) == ["SQL", "first aid"]


def test_text_that_only_starts_like_a_list_is_typed_text():
    assert list_items("[draft] SQL; first aid") == ["[draft] SQL", "first aid"]
