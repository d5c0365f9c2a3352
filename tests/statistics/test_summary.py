"""`summarize`, through the function and the command."""

import json
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

import joblingua
from joblingua.cli.main import main

TEXT = " ".join(f"word{number}" for number in range(120))


def ads(*fields, **columns):
    return pd.DataFrame({"id": [f"a{number}" for number in range(len(fields))], "field": fields, **columns})


def counts(summary, *columns):
    return [tuple(row) for row in summary[[*columns, "ads"]].fillna("").itertuples(index=False)]


def test_counts_every_ad_under_one_spelling_and_says_that_it_is_uncorrected():
    summary = joblingua.summarize(ads("Care", "care ", "Care", "IT", None))
    assert counts(summary, "field") == [("Care", 3), ("IT", 1), ("", 1)]
    assert summary["share"].tolist() == [0.6, 0.2, 0.2] and not summary["corrected"].any()
    assert any("uncorrected" in note for note in summary.attrs["notes"])


def test_shares_of_the_last_grouping_are_taken_within_the_others():
    table = ads("Care", "IT", "Care", date=["2026-01-05T08:00:00Z", "2026-01-31", "2026-02-01"])
    summary = joblingua.summarize(table, by=["month", "field"])
    assert counts(summary, "month", "field") == [("2026-01", "Care", 1), ("2026-01", "IT", 1), ("2026-02", "Care", 1)]
    assert summary["share"].tolist() == [0.5, 0.5, 1]


def test_an_isco_level_survives_a_spreadsheet():
    assert counts(joblingua.summarize(ads(*"xyz", isco=[110, 2512, 2514]), by="isco2"), "isco2") == [
        ("01", 1),
        ("25", 2),
    ]


@pytest.mark.parametrize(
    "dates",
    [
        ("03.04.2026", "1.5.26"),
        ("03/04/2026 10:00", "25/05/2026"),
        ("04/03/2026", "05/25/2026"),
        ("Fri, 03 Apr 2026 10:00:00 GMT", "May 2026"),
        ("20260403", "2026/5/1"),
    ],
)
def test_reads_the_month_of_any_clear_date(dates):
    assert joblingua.summarize(ads("x", "x", date=dates), by="month")["month"].tolist() == ["2026-04", "2026-05"]


@pytest.mark.parametrize(
    ("dates", "message"),
    [(["03/04/2026"], "its day or its month"), (["13/04/2026", "04/13/2026"], "others"), (["Monday"], "no date")],
)
def test_refuses_an_unclear_date(dates, message):
    with pytest.raises(joblingua.InputError, match=message):
        joblingua.summarize([{"date": date} for date in dates], by="month")


@pytest.mark.parametrize(
    ("checked", "message"),
    [
        ([("a0", "IT"), ("a0", "IT")], "row 2: the id a0 is repeated"),
        ([("b7", "IT")], "row 1: the id 'b7' is unknown"),
        ([("a0", "")], "has no ad with a field"),
    ],
)
def test_refuses_a_sample_that_does_not_fit(checked, message):
    with pytest.raises(joblingua.InputError, match=message):
        joblingua.summarize(ads("IT", "IT"), checked=pd.DataFrame(checked, columns=["id", "field"]))


def test_a_group_without_checked_ads_is_not_called_corrected():
    table = ads("IT", "Care", "IT", language=["en", "fr", "fr"])
    summary = joblingua.summarize(table, by="language", checked=[{"id": "a0", "field": "it"}])
    assert summary["corrected"].tolist() == [True, False, False]
    assert (summary["high"] - summary["low"]).min() > 0.75


def test_a_repeated_posting_counts_once_in_its_first_month():
    postings = [
        ("Cook (m/f)", "Bern", f"<p>{TEXT}</p> Apply on our board.", "2026-03-01"),
        ("COOK", "Bern", TEXT, "2026-02-01"),
        ("Cook", "Basel", TEXT, "2026-03-01"),
        ("Waiter", "Bern", TEXT, "2026-03-01"),
        ("Cook", "Bern", TEXT.replace("word1", "other"), "2026-03-01"),
        *[("Porter", "Bern", "Apply now.", "2026-03-01")] * 2,
    ]
    summary = joblingua.summarize(
        pd.DataFrame(postings, columns=["title", "place", "text", "date"]), by="month", unique=True
    )
    assert counts(summary, "month") == [("2026-02", 1), ("2026-03", 5)]
    assert "1 repeated postings were merged" in summary.attrs["notes"][0]


@pytest.mark.parametrize(
    ("one", "other", "vacancies"),
    [
        ("You work in Bern.", "You work in Basel.", 2),
        ("We pay you €3,000.", "We pay you €3,400.", 2),
        ("The week has 35 hours.", "The week has 28 hours.", 2),
        ("Apply by 3 March.", "Apply by 9 April.", 1),
        ("Found on Jobland.", "Apply through Workville.", 1),
    ],
)
def test_one_template_with_other_facts_is_another_vacancy(one, other, vacancies):
    table = ads("Care", "Care", title="Nurse", text=[f"{TEXT} {one}", f"{TEXT} {other}"])
    assert joblingua.summarize(table, unique=True)["ads"].sum() == vacancies


def test_pay_is_gross_in_one_period_and_currency_and_withheld_for_few():
    def paid(field, low, high, period, currency="EUR", **more):
        return {
            "field": field,
            "min_salary": low,
            "max_salary": high,
            "salary_period": period,
            "currency": currency,
        } | more

    rows = [paid("Care", 24000, 48000, "year")] * 6 + [paid("Care", 15, 15, "hour", min_hours=30, max_hours=30)] * 6
    rows += [paid("Care", 9000, 9000, "month", "CHF"), paid("Care", 900, 900, "month", pay_basis="net")]
    rows += [paid("Care", 9000, 9000, "month", hide_salary=True), {"field": "Care"}, paid("IT", 5000, None, "month")]
    summary = joblingua.summarize(rows)
    care, it = summary.to_dict("records")
    assert [care[f"pay_{name}"] for name in ("stated", "ads", "q1", "median", "q3")] == [0.875, 12, 1950, 2475, 3000]
    assert (care["currency"], it["pay_stated"], pd.isna(it["pay_median"])) == ("EUR", 1, True)
    assert "1 net; 1 not stated in its group's currency" in summary.attrs["notes"][-1]


def test_a_drawn_workbook_is_filled_in_and_corrects_the_shares(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    ads(*["Care", "IT"] * 100, title=["=Nurse", "=Nurse", "=Nurse", "Coder"] * 50).to_csv("ads.csv", index=False)
    assert main(["summarize", "ads.csv", "--sample", "80", "-o", "sample.xlsx"]) == 0
    workbook = openpyxl.load_workbook("sample.xlsx")
    for _, field, title, _ in workbook.worksheets[0].iter_rows(min_row=2):
        assert not field.value and title.data_type == "s"
        field.value = "care" if title.value == "=Nurse" else "IT"
    workbook.save("sample.xlsx")
    assert main(["summarize", "ads.csv", "--checked", "sample.xlsx"]) == 0
    out, err = capsys.readouterr()
    care = json.loads(out.splitlines()[0])
    assert (care["field"], care["ads"], care["corrected"]) == ("Care", 100, True)
    assert 0.5 < care["low"] < 0.75 < care["high"] and "by 80 checked ads" in err and "warning" not in err


def test_the_page_keeps_text_as_text_and_loads_nothing(tmp_path):
    ads(*["<script>x</script>"] * 10, min_salary=3000, salary_period="month").to_csv(tmp_path / "ads.csv", index=False)
    assert main(["summarize", str(tmp_path / "ads.csv"), "-o", str(tmp_path / "report.html")]) == 0
    page = Path(tmp_path / "report.html").read_text(encoding="utf-8")
    assert page.count("<svg") == 2 and "&lt;script&gt;" in page and "3,000" in page
    assert not any(word in page for word in ("<script", "src=", "href="))
