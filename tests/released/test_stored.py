"""What users stored with the release opens whole, and gives what it gave then. Further columns are free."""

import json
import os
import re
import shutil
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

import pytest

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


@pytest.fixture
def printed(capsys):
    def printed(*arguments):
        status = import_module("joblingua.cli.main").main(list(map(str, arguments)))
        output, errors = capsys.readouterr()
        assert status == 0, errors
        return output

    return printed


@pytest.fixture
def models(frozen):
    return shutil.copytree(frozen / "models", Path("models"))


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def assert_rows(rows, released):
    """Warnings are left out, since a later release may know of more to warn about."""
    assert len(rows) == len(released)
    for row, old in zip(rows, released, strict=True):
        assert old.keys() <= row.keys()
        names = old.keys() - {"warnings"}
        wanted = {name: pytest.approx(old[name], abs=0.002) if name == "confidence" else old[name] for name in names}
        assert {name: row[name] for name in names} == wanted


def test_the_data_set_is_ingested(frozen, expected):
    dataset, ingested = import_module("joblingua.pipeline.dataset"), import_module("joblingua.pipeline.ingested")
    shutil.copytree(frozen / "dataset", "data/raw/mine")
    tables = dataset.find_tables("mine")
    assert dataset.unused_files("mine") == []
    for name, released in expected["dataset"].items():
        Path(name).mkdir()
        dataset.ingest_table(name, tables[name], Path(name))
        assert_rows(ingested.read_ingested(Path(name)), released)


@pytest.mark.parametrize("engine", ["sockeye", "pretrained"])
def test_an_export_translates(engine, frozen, models, expected, printed):
    output = printed("translate", frozen / "ads.csv", "--model", models / engine, "--keep", "office")
    assert_rows(json_lines(output), expected["translate"][engine])


def test_the_classifier_classifies_with_its_calibration(frozen, models, expected, printed):
    command = ["classify", frozen / "ads.csv", "--model", models / "sockeye", "--classifier", models / "classifier"]
    rows = json_lines(printed(*command))
    assert_rows(rows, expected["classify"])
    assert "uncalibrated" not in [warning["kind"] for row in rows for warning in row["warnings"]]
    shutil.rmtree(models / "calibration")
    assert json_lines(printed(*command))[0]["confidence"] != pytest.approx(rows[0]["confidence"], abs=0.01)


def test_a_program_gets_the_same_results_from_the_functions(frozen, models, expected):
    serving, ads = import_module("joblingua.serving.ads"), frozen / "ads.csv"
    translated = list(serving.translate_file(ads, model=models / "sockeye", beam=1, int8=False))
    assert [(ad.id, ad.title, ad.text) for ad in translated] == [
        (row["id"], row["title"], row["text"]) for row in expected["translate"]["sockeye"]
    ]
    assert isinstance(translated[0], resolve_name("joblingua.translator.ad_files:TranslatedAd"))
    classified = serving.classify_file(ads, model=models / "sockeye", classifier=models / "classifier")
    assert [ad.field for ad in classified] == [row["field"] for row in expected["classify"]]
    with pytest.raises(resolve_name("joblingua.errors:InputError")):
        list(serving.translate_file(Path("missing.csv"), model=models / "sockeye"))


@pytest.mark.parametrize("book", ["edited.txt", "written.txt"])
def test_a_phrase_book_writes(book, frozen, expected, printed):
    output = printed("write", frozen / "books/vacancies.csv", "--model", frozen / "books" / book)
    assert_rows(json_lines(output), expected["write"])


@pytest.mark.parametrize(("command", "column"), [("translate", "text"), ("classify", "field")])
def test_a_journal_is_resumed_without_redoing_its_rows(command, column, frozen, models, expected, printed):
    """The journal names the model's files by path and time of change, so those are put back as it knew them."""
    run = expected["journals"][command]
    for file in models.rglob("*"):
        os.utime(file, ns=(run["mtime_ns"], run["mtime_ns"]))
    shutil.copy(frozen / "journals/many.csv", ".")
    header, line = (frozen / f"journals/{command}.jsonl").read_text(encoding="utf-8").splitlines()
    batch = json.loads(line)
    for result in batch["results"]:
        result[column] += " aus dem Journal"  # No model writes this, so a row that has it was not done again.
    journal = Path(".out.jsonl.journal")
    journal.write_bytes(f"{header.replace('@FOLDER@', str(Path.cwd()))}\n{json.dumps(batch)}\n".encode())
    printed(*run["command"])
    assert_rows(json_lines(Path("out.jsonl").read_text(encoding="utf-8")), batch["results"] + run["unfinished"])
    assert not journal.exists()


@pytest.mark.parametrize("name", ["writer-C-original", "translator-t5-small"])
def test_a_record_gives_its_figures(name, frozen, expected, printed):
    tables = printed("report", frozen / "records" / name, "--markdown")
    assert name in tables
    assert set(expected["records"][name]) <= set(re.findall(r"\d+\.\d+", tables))


def test_the_records_open_on_a_page(frozen, expected, printed):
    printed("report", frozen / "records", "-o", "page.html")
    page = Path("page.html").read_text(encoding="utf-8")
    assert [name for name in expected["records"] if name not in page] == []
