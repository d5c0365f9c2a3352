"""`analyze`, with the tiny encoder."""

import json
from pathlib import Path

import pandas as pd
import pytest
from tiny_encoder import tiny_encoder_fixture  # noqa: F401

import joblingua
from joblingua.cli.main import main
from joblingua.serving.analysis import AnalysisJob

pytestmark = pytest.mark.usefixtures("tiny_encoder")

TEXT = "You will cook the meals for our guests and keep the kitchen clean. The salary is €2,900 a month. Location: Ulm"
COOK = {"id": "c-100001", "title": "Cook", "text": TEXT, "language": "en", "employer": "Inn", "date": "2026-03-02"}


@pytest.fixture(autouse=True)
def exports(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    pd.DataFrame([COOK, COOK | {"id": "c-100002", "title": "", "text": ""}]).to_csv("in/week1.csv", index=False)
    Path("in/week2.json").write_text(json.dumps([COOK | {"id": "other-7", "date": "25/03/2026", "place": "Ulm, DE"}]))


def analysed(**cells):
    return joblingua.analyze([COOK | cells]).iloc[0]


def test_a_folder_gives_a_row_an_ad_and_names_the_file_that_it_cannot_read(capsys):
    Path("in/broken.json").write_text('[{"title": "Baker"}, {"title": ')
    assert main(["analyze", "in", "-o", "in/ads.parquet", "--keep", "text"]) == 1
    ads, errors = pd.read_parquet("in/ads.parquet"), capsys.readouterr().err
    assert ads[["id", "source", "date", "country", "region", "min_salary", "text"]].to_numpy().tolist() == [
        ["c-100001", "week1.csv", "2026-03-02", "DE", "Baden-Württemberg", 2900, TEXT],
        ["other-7", "week2.json", "2026-03-25", "DE", "Baden-Württemberg", 2900, TEXT],
    ]
    assert ads["vacancy_id"].nunique() == 1 and ads["isco"].tolist() == ["5120"] * 2
    assert "broken.json" in errors and "week1.csv, row 3: title and text hold no words" in errors
    assert joblingua.summarize("in/ads.parquet", by="region")["ads"].tolist() == [1]


def test_only_new_ads_are_read_and_a_damaged_store_is_made_again(monkeypatch):
    read, analyse = [], AnalysisJob.__call__
    monkeypatch.setattr(AnalysisJob, "__call__", lambda job, batch: read.append(len(batch)) or analyse(job, batch))
    main(["analyze", "in/week1.csv", "-o", "ads.csv"])
    main(["analyze", "in/week*", "-o", "ads.csv"])
    whole = Path("ads.csv").read_text()
    Path(".ads.csv.store").write_bytes(b"x" * 5000)
    main(["analyze", "in", "-o", "ads.csv"])
    assert (read, Path("ads.csv").read_text()) == ([2, 1, 3], whole)
    Path("en").mkdir()
    main(["analyze", "in", "-o", "ads.csv", "--language", "en"])
    assert read[3:] == [3]


def test_an_interrupted_run_goes_on_after_its_last_batch(monkeypatch):
    pd.DataFrame([COOK | {"id": n, "text": "", "employer": f"Inn {n}"} for n in range(130)]).to_csv("many.csv")
    read, analyse = [], AnalysisJob.__call__

    def stopping(job, batch):
        read.append(len(batch))
        if len(read) == 2:
            raise KeyboardInterrupt
        return analyse(job, batch)

    monkeypatch.setattr(AnalysisJob, "__call__", stopping)
    assert (main(["analyze", "many.csv", "-o", "ads.csv"]), Path("ads.csv").exists()) == (130, False)
    assert main(["analyze", "many.csv", "-o", "ads.csv"]) == 0
    assert (read, len(pd.read_csv("ads.csv"))) == ([100, 30, 30], 130)


def test_the_function_takes_a_list_of_paths_and_refuses_if_none_can_be_read():
    assert joblingua.analyze(["in/week2.json", Path("in/week1.csv")])["error"].notna().tolist() == [False, False, True]
    with pytest.raises(joblingua.InputError, match="cannot be read"):
        joblingua.analyze("in/*.xml")


def test_the_boards_field_counts_and_the_text_fills_the_rest():
    ad = analysed(min_salary=40000, salary_period="year", currency="EUR", contract="permanent", place="Germany")
    assert (ad["min_salary"], ad["salary_period"], ad["place"]) == (40000, "year", "Ulm")
    assert ad["origins"] == {"salary": "board", "contract": "board", "place": "text"}
    assert list(ad["quotes"]) == ["place"]


@pytest.mark.parametrize("cells", [{"salary_estimated": True}, {"salary_period": "hour"}, {"max_salary": 10}])
def test_pay_that_is_no_offer_gives_way_to_the_text(cells):
    pay = {"min_salary": 40000, "salary_period": "year", "currency": "EUR"}
    ad = analysed(**pay | cells)
    assert (ad["min_salary"], ad["origins"]["salary"]) == (2900, "text")


def test_an_address_stands_in_for_the_place():
    assert analysed(address="Gouda, NL")[["place", "region"]].tolist() == ["Gouda", "Zuid-Holland"]
    assert analysed(address="Markt 3")[["place", "region"]].tolist() == ["Ulm", "Baden-Württemberg"]


def test_hidden_and_estimated_pay_stay_out_and_are_marked():
    pay = {"min_salary": 41234, "salary_period": "year"}
    hidden, estimated = analysed(**pay, hide_salary=True), analysed(**pay, salary_estimated=True, text="")
    assert hidden["hide_salary"] and estimated["salary_estimated"]
    assert not any(figure in hidden.to_json() + estimated.to_json() for figure in ("41234", "2900", "2,900"))
