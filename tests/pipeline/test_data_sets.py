"""A data set folder with users' own files, from OPUS and ESCO too, through to the ingested tables."""

import gzip
import zipfile
from pathlib import Path

import pytest

from joblingua.errors import InputError
from joblingua.pipeline.dataset import find_tables, ingest_table, unused_files
from joblingua.pipeline.ingested import ingested_rows, read_ingested
from joblingua.vacancy.cells.parsing import parse_vacancy

FOLDER = Path("data/raw/mine")
TMX = """<?xml version="1.0" encoding="UTF-8" ?>
<!DOCTYPE tmx SYSTEM "tmx14.dtd">
<tmx version="1.4"><header srclang="de"><note>x</note></header><body>
<tu><tuv xml:lang="de-CH"><seg>Ein <bpt i="1">&lt;b></bpt><hi>Koch</hi>.</seg></tuv>
<tuv xml:lang="FR"><prop type="x">y</prop><seg>Un cuisinier.</seg></tuv></tu>
</body></tmx>"""
ESCO = "conceptType,conceptUri,iscoGroup,preferredLabel,altLabels,description\n"


@pytest.fixture(autouse=True)
def data_set(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save({"ads.csv": "id,text\n1,Koch\n"})


def save(files):
    for name, content in files.items():
        (FOLDER / name).parent.mkdir(parents=True, exist_ok=True)
        (FOLDER / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def ingested(name, *columns):
    tally = ingest_table(name, find_tables("mine")[name], Path(name))
    rows = read_ingested(Path(name))
    assert tally.kept == len(rows)
    return [tuple(row[column] for column in columns) for row in rows]


def test_a_tables_folder_holds_opus_downloads_as_they_come():
    save(
        {
            "generic/ECB.de-it.de": 'Eins\r"zwei\u2028\n\nDrei\n',
            "generic/ECB.de-it.it": "Uno due\n\nTre",
            "generic/ECB.de-it.ids": "x",
            "generic/README": "x",
            "generic/de-fr.tmx.gz": gzip.compress(TMX.encode()),
            "generic/de-fr.tmx.gz.dvc": "x",
        }
    )
    with zipfile.ZipFile(FOLDER / "generic/tatoeba.txt.zip", "w") as archive:
        for name, text in {"README": "x", "T.de-en.de": "Hallo\n", "T.de-en.en": "Hello\n", "T.de-en.xml": "x"}.items():
            archive.writestr(name, text)
    assert ingested("generic", "de", "en", "fr", "it", "origin") == [
        ('Eins\r"zwei', "", "", "Uno due", "ECB.de-it, line 1"),
        ("Drei", "", "", "Tre", "ECB.de-it, line 3"),
        ("Ein Koch.", "", "Un cuisinier.", "", "de-fr.tmx.gz, line 4"),
        ("Hallo", "Hello", "", "", "T.de-en, line 1"),
    ]
    assert unused_files("mine") == []


def test_esco_gives_labels_as_terms_and_descriptions_as_domain_text():
    save(
        {
            "generic.de": "a\n",
            "generic.en": "b\n",
            "esco/occupations_de.csv": ESCO + 'Occupation,u1,5120,Koch,"a\nb",Kocht.\nOccupation,u2,1,Pilot,,Fliegt.\n',
            "esco/occupations_en.csv": ESCO + "Occupation,u2,1,pilot,,Flies.\nOccupation,u1,5120,cook,,Cooks.\n",
            "dataset.toml": 'version = 1\n[terms]\nfiles = "esco/*.csv"\n[domain]\nfiles = "esco/*.csv"\n',
        }
    )
    assert ingested("terms", "id", "de", "en") == [("u1", "Koch", "cook"), ("u2", "Pilot", "pilot")]
    assert ingested("domain", "de", "en", "source") == [("Kocht.", "Cooks.", "esco"), ("Fliegt.", "Flies.", "esco")]


def test_each_export_has_its_own_options():
    options = """version = 1
    [[benefits]]
    files = "export.csv"
    encoding = "cp1252"
    empty = ["NA"]
    map = { salary = "Salaris", text = ["Kop", "Regel"] }
    default = { section = "salary", salary_period = "month", remote = true }
    [[benefits]]
    files = ["more.json"]
    records = "message.lines"
    """
    save(
        {
            "dataset.toml": options,
            "export.csv": "Salaris;Kop;Regel\n€ 2.450,-;a;b\n€ 14,50 per uur;NA;c\n".encode("cp1252"),
            "more.json": '{"message": {"lines": [{"section": "hours", "hours": "32-40", "text": "d"}]}}',
            "notes.csv": "x",
        }
    )
    assert ingested("benefits", "section", "text") == [("salary", "a\nb"), ("salary", "c"), ("hours", "d")]
    vacancies = [parse_vacancy(row) for row in ingested_rows(Path("benefits"))]
    assert [(v.salary_period, v.remote) for v in vacancies] == [("month", True), ("hour", True), (None, False)]
    assert unused_files("mine") == [FOLDER / "notes.csv"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"dataset.toml": "[ads]"}, "does not state its version"),
        ({"dataset.toml": "version = 2"}, "version 2; this release reads 1"),
        ({"dataset.toml": "version = "}, "not readable TOML"),
        ({"dataset.toml": "version = 1\n[adds]"}, "adds is not a table"),
        ({"dataset.toml": "version = 1\n[ads]\nmapping = 1"}, "ads.mapping is not an option"),
        ({"dataset.toml": "version = 1\n[ads]\nmap.text = 1"}, "ads.map.text has the wrong type"),
        ({"dataset.toml": 'version = 1\n[ads]\nfiles = "x*"'}, "no file matches 'x"),
        ({"dataset.toml": 'version = 1\n[ads]\nfiles = "../x.csv"'}, "outside the folder"),
        ({"dataset.toml": 'version = 1\n[terms]\nempty = "NA"'}, "options for terms, but no such file"),
        ({"ads.jsonl": "{}"}, "holds both ads.csv and ads.jsonl"),
        ({"ads.csv": "id,body\n1,x"}, r"--map text=NAME.*under \[ads\] in dataset.toml"),
        ({"generic.de": "a\n"}, "one side of a parallel text"),
        ({"generic.de": "a\nb\n", "generic.en": "a\n"}, "generic.en ends before line 2"),
        ({"generic.zip": "x"}, "not a readable zip"),
        ({"generic.tmx.gz": gzip.compress(TMX.encode())[:-20]}, "cut short"),
        ({"generic.tmx": "<a/>"}, "no <tu> element"),
    ],
)
def test_an_unusable_data_set_is_named_with_its_cause(files, message):
    save(files)
    with pytest.raises(InputError, match=message):
        for name in find_tables("mine"):
            ingested(name)


def test_a_named_file_belongs_to_its_table_alone():
    options = """version = 1
    [domain]
    files = ["translations.csv", "terms/sentences.csv"]
    map = { de = "Deutsch", en = "Englisch" }
    """
    save(
        {
            "dataset.toml": options,
            "translations.csv": "Deutsch,Englisch\nWir suchen.,We seek.\n",
            "terms/sentences.csv": "Deutsch,Englisch\nWir bieten.,We offer.\n",
            "terms/titles.csv": "de,en\nKoch,cook\n",
        }
    )
    assert list(find_tables("mine")) == ["ads", "domain", "terms"]
    assert ingested("domain", "en") == [("We seek.",), ("We offer.",)]
    assert ingested("terms", "en") == [("cook",)]
    assert unused_files("mine") == []


def test_a_data_set_that_was_not_pulled_is_told_from_a_misspelt_one():
    Path("data/raw/theirs.dvc").touch()
    with pytest.raises(InputError, match=r"dvc pull data/raw/theirs\.dvc"):
        find_tables("theirs")
