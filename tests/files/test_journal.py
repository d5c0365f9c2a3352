from pathlib import Path

import pytest

from joblingua.errors import InputError
from joblingua.files.journal import journal_beside
from joblingua.files.reading import Row


def run(output, words, settings="a", stop_at=None):
    """Return the results, and the words that were worked on."""
    batches = [[Row(number, "", {"text": word})] for number, word in enumerate(words.split())]
    worked = []

    def work(waiting):
        for [row] in waiting:
            if row["text"] == stop_at:
                raise KeyboardInterrupt
            worked.append(row["text"])
            yield [row["text"].upper()]

    with journal_beside(output) as journal:
        return " ".join(results[0] for _, results in journal.run(settings, batches, work)), " ".join(worked)


@pytest.fixture
def output(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        run(tmp_path / "out.csv", "a b c d", stop_at="d")
    return tmp_path / "out.csv"


@pytest.mark.parametrize(
    ("words", "settings", "worked"),
    [("a b c d", "a", "d"), ("a x c d", "a", "x c d"), ("a b", "a", ""), ("a b c d", "other", "a b c d")],
)
def test_only_the_same_rows_under_the_same_settings_are_taken_over(output, words, settings, worked):
    assert run(output, words, settings) == (words.upper(), worked)
    assert list(output.parent.iterdir()) == []


def test_a_journal_cut_at_any_byte_gives_every_row_once(output):
    [journal] = output.parent.iterdir()
    whole = journal.read_bytes()
    for length in range(0, len(whole), 7):
        journal.write_bytes(whole[:length])
        assert run(output, "a b c d")[0] == "A B C D"


def test_two_runs_cannot_share_an_output(output):
    with journal_beside(output), pytest.raises(InputError, match="Another run is writing"):
        run(output, "a")


@pytest.mark.parametrize(
    ("now", "worked"),
    [
        ({"int8": None, "joblingua": "9.0"}, "c"),
        ({"joblingua": "0.1", "int8": None, "verify": False, "titles": None}, "c"),
        ({"int8": None, "verify": True}, "a b c"),
        ({"int8": None, "beam": 0}, "a b c"),
        ({"int8": False}, "a b c"),
    ],
)
def test_a_run_goes_on_after_an_upgrade_unless_a_setting_differs(tmp_path, now, worked):
    with pytest.raises(KeyboardInterrupt):
        run(tmp_path / "out.csv", "a b c", {"int8": None, "joblingua": "0.1"}, stop_at="c")
    assert run(tmp_path / "out.csv", "a b c", now) == ("A B C", worked)


def test_a_lock_that_cannot_be_removed_while_it_is_open_does_no_harm(tmp_path, monkeypatch):
    unlink = Path.unlink

    def as_on_windows(path, **options):
        if path.suffix == ".lock":
            raise PermissionError
        unlink(path, **options)

    monkeypatch.setattr(Path, "unlink", as_on_windows)
    assert run(tmp_path / "out.csv", "a") == run(tmp_path / "out.csv", "a") == ("A", "a")
