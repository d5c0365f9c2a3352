import pytest

from joblingua.errors import TrainingError
from joblingua.pipeline.resuming import training_folder


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("DVC_ROOT", str(tmp_path))
    (tmp_path / "corpus").mkdir()
    (tmp_path / "corpus/pairs").write_text("one")
    return tmp_path / "corpus"


def interrupt(data, error=KeyboardInterrupt):
    with pytest.raises(error), training_folder("base", [{"updates": 1}], [data]) as work:
        (work / "checkpoint").touch()
        raise error


def resumes(data, updates=1):
    with training_folder("base", [{"updates": updates}], [data]) as work:
        return (work / "checkpoint").exists()


def test_a_run_resumes_once_and_only_with_the_same_params_and_data(data):
    interrupt(data)
    assert not resumes(data, updates=2)
    (data / "pairs").write_text("two")
    assert not resumes(data)
    (data / "pairs").write_text("one")
    assert resumes(data)
    assert not resumes(data)


def test_a_diverged_run_does_not_resume(data):
    interrupt(data, TrainingError)
    assert not resumes(data)
