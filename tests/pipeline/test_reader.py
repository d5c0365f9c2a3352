"""The reader's stages, run in this process on the sample and a tiny encoder."""

import json
import runpy
import shutil
from pathlib import Path

import pytest
from ruamel.yaml import YAML
from tiny_encoder import tiny_encoder_fixture  # noqa: F401

import joblingua
from joblingua.errors import InputError
from joblingua.files.reading import Row
from joblingua.ml.cache import CHECKSUMS, checksums
from joblingua.pipeline.reader.settings import ReaderSettings, reader_sources
from joblingua.pipeline.reader.tables import coded_ads, zoned_ads
from joblingua.report.markdown import results_markdown
from joblingua.report.record import write_record
from joblingua.tally import Tally

ROOT = Path(__file__).parents[2]
STAGES = ("ingest", "fit_zones", "fit_coder", "fit_skills", "score_reader", "reader_card")


def run_track(encoder, *tables):
    Path("data/raw/sample").mkdir(parents=True)
    for table in tables:
        shutil.copy(ROOT / "data/raw/sample" / table, "data/raw/sample")
    params = YAML().load(ROOT / "params.yaml")
    params["reader"]["encoder"] = str(encoder)
    YAML().dump(params, Path("params.yaml"))
    for stage in STAGES:
        runpy.run_path(str(ROOT / f"stages/{stage}.py"))["main"]()
    return json.loads(Path("metrics/reader.json").read_text())


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.slow
def test_the_track_beats_the_built_in_coder_and_its_release_serves_the_commands(tiny_encoder):
    metrics = run_track(tiny_encoder, "occupations.csv", "zones.csv", "skills.csv")
    assert metrics["occupation_confidence"] > metrics["built_in_occupation_confidence"]
    assert {table: counts["items"] for table, counts in metrics["counts"].items()} == {
        "occupations": 8,
        "zones": 2,
        "skills": 3,
    }
    ads = [{"title": "Customer Hero", "text": "You have experience in payroll.", "language": "en"}]
    assert joblingua.classify([ads[0] | {"text": ""}], model="models/release").isco[0] == "4222"
    [own], [built_in] = (
        joblingua.extract(ads, skills=True, model=model).skills[0] for model in ("models/release", None)
    )
    assert own["label"] == built_in["label"] and own["confidence"] != built_in["confidence"]
    record = write_record("reader", "own", "")
    assert "## Reader on sample" in results_markdown([record])


def test_a_data_set_without_its_tables_skips_the_track():
    assert run_track("unused", "benefits.csv") == {}
    assert Path("models/release/reader/coder/skipped.json").is_file()


def rows(*cells):
    return [Row(number, f"row {number}", {"language": "en"} | row) for number, row in enumerate(cells, 2)]


def test_rows_that_cannot_be_used_are_counted_and_a_wrong_label_stops_the_run():
    tally, cook = Tally(), {"title": "Cook", "isco": "5120"}
    table = rows(cook | {"split": "train"}, cook | {"split": "test"}, {"title": "Open day"}, cook | {"language": "es"})
    assert [ad.split for ad in coded_ads(table, tally)] == ["test"]
    assert tally.dropped == {"also in dev or test": 1, "no isco": 1, "no words, or another language": 1}
    with pytest.raises(InputError, match="row 2: isco is '51'"):
        coded_ads(rows(cook | {"isco": "51"}), tally)
    with pytest.raises(InputError, match="row 2: zone is 'perks'"):
        zoned_ads(rows({"id": "a", "text": "Free fruit", "zone": "perks"}), tally)


def test_an_edit_to_the_titles_changes_the_coders_sources_alone():
    Path("encoder").mkdir()
    Path("encoder/config.json").touch()
    given = YAML(typ="safe").load(ROOT / "params.yaml")["reader"] | {"encoder": "encoder", "titles": "titles.csv"}
    settings, found = ReaderSettings(**given), []
    with pytest.raises(InputError, match=r"reader\.titles names titles\.csv"):
        reader_sources(settings, ["occupations"])
    for code in ("5120", "3434"):
        Path("titles.csv").write_text(f"title,isco\nChef,{code}\n")
        found.append(reader_sources(settings, ["occupations", "skills"]))
    assert found[0]["coder"] != found[1]["coder"] and found[0]["skills"] == found[1]["skills"]


def test_the_weights_that_ship_are_those_of_the_tracks_records():
    recorded = {}
    for variant in ("plain", "esco"):  # The second run adds to the skill model of the first.
        recorded |= json.loads((ROOT / f"results/reader-{variant}" / CHECKSUMS).read_text())
    package = ROOT / "src/joblingua"
    models = [manifest.parent for manifest in package.glob("**/built_in*/**/joblingua.json")]
    assert {model.relative_to(package).as_posix(): checksums(model) for model in models} == recorded
