"""`summarize`, through the function and the command."""

import json
import re
from base64 import b64decode
from pathlib import Path
from xml.etree import ElementTree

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
    assert summary[["low", "high"]].isna().all(axis=None)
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
        ("7. April 2026", "Freitag, 1. Mai 2026"),
        ("le 1er avril 2026", "9 maggio 2026"),
        ("2 apr. 2026", "9 mei 2026"),
        ("30-04-26", "31-05-26"),
        ("1775400000", "1778000000000"),
    ],
)
def test_reads_the_month_of_any_clear_date(dates):
    assert joblingua.summarize(ads("x", "x", date=dates), by="month")["month"].tolist() == ["2026-04", "2026-05"]


@pytest.mark.parametrize(
    ("dates", "message"),
    [
        (["03/04/2026"], "its day or its month"),
        (["13/04/2026", "04/13/2026"], "others"),
        (["Monday"], "no date"),
        (["25-06-14", "25-06-15"], "its day or its year"),
        (["20/06/2026", "06/01/2026", "06/02/2026", "06/11/2026"], "mix both orders"),
    ],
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


def test_a_group_with_few_checked_ads_is_not_corrected():
    table = ads(*["IT", "Care"] * 50, language=["en"] * 50 + ["fr"] * 50)
    checked = [{"id": f"a{number}", "field": "it"} for number in (*range(20), 51)]
    summary = joblingua.summarize(table, by="language", checked=checked)
    assert summary[["language", "field", "share", "corrected"]].to_numpy().tolist() == [
        ["en", "IT", 1, True],
        ["en", "Care", 0, True],
        ["fr", "Care", 0.5, False],
        ["fr", "IT", 0.5, False],
    ]
    assert summary["low"].isna().tolist() == [False, False, True, True]
    assert summary["agreement"].tolist()[:2] == [1, 0]
    assert "The classifier agrees with 10 of the 21 checked ads (48%)." in summary.attrs["notes"]


def test_a_sample_has_each_vacancy_once_and_any_of_its_postings_can_be_checked():
    table = ads(*["IT"] * 60, title="Coder", vacancy_id=[f"v{number // 2}" for number in range(60)])
    assert sorted(int(name[1:]) // 2 for name in joblingua.draw_sample(table, 99)["id"]) == list(range(30))
    checked = [{"id": f"a{number}", "field": "IT"} for number in range(1, 60, 2)]
    assert joblingua.summarize(table, checked=checked)["checked"].tolist() == [30]


def test_ads_that_were_picked_for_their_doubt_correct_nothing():
    with pytest.raises(joblingua.InputError, match="not drawn at random"):
        joblingua.summarize(ads("IT"), checked=[{"id": "a0", "field": "IT", "order": "unsure"}])


def test_a_repeated_id_and_a_vacancy_count_once():
    rows = [{"id": name, "field": "IT", "source": board} for name, board in ["1a", "1a", "1b", "2a"]]
    summary = joblingua.summarize(rows)
    assert summary["ads"].tolist() == [3] and "1 more rows repeat an id" in summary.attrs["notes"][0]
    assert joblingua.summarize([row | {"vacancy_id": row["id"]} for row in rows])["ads"].tolist() == [2]


def test_short_codes_and_stored_accents_make_no_groups_of_their_own():
    assert counts(joblingua.summarize(ads(*"xyz", isco=["341", "3412.0", "3"]), by="isco1"), "isco1") == [("3", 3)]
    assert counts(joblingua.summarize(ads("Bâtiment", "Ba\u0302timent")), "field") == [("Bâtiment", 2)]


def test_a_period_takes_vacancies_by_their_first_posting():
    dates = ["2026-03-30", "2026-04-02", "2026-06-30", "2026-07-01", "soon"]
    table = ads(*"xxxxx", date=dates, vacancy_id=list("aabcd"))
    assert counts(joblingua.summarize(table, by="quarter"), "quarter") == [(f"2026-Q{n}", 1) for n in "123"] + [("", 1)]
    summary = joblingua.summarize(table, since="2026-Q2", until="2026-06")
    assert summary["ads"].tolist() == [1]
    assert "2 more were first posted outside the period, and 1 have no date." in summary.attrs["notes"]


def test_an_ad_counts_under_each_of_its_skills_and_a_region_under_its_country():
    skills = [[{"label": "SQL", "confidence": 0.9}, {"label": "Excel"}], [{"label": "SQL"}], [], "sql; Welding"]
    table = ads(*"xxyy", skills=skills, region="Limburg", country=["NL", "NL", "NL", "BE"])
    by_skill = joblingua.summarize(table, by="skill")
    assert counts(by_skill, "skill") == [("SQL", 3), ("Excel", 1), ("Welding", 1), ("", 1)]
    assert by_skill["share"][0] == 0.75
    assert joblingua.summarize(table, by=["field", "skill"])["share"].tolist()[:2] == [1, 0.5]
    assert counts(joblingua.summarize(table, by="region"), "region") == [("Limburg (NL)", 3), ("Limburg (BE)", 1)]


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
        ("Site: Bern", "Site: Basel", 2),
        ("We pay you 3000 EUR.", "We pay you 3400 EUR.", 2),
        ("Apply by 3 March.", "Apply by 9 April.", 1),
        ("Found on Jobland.", "Apply through Workville.", 1),
    ],
)
def test_one_template_with_other_facts_is_another_vacancy(one, other, vacancies):
    table = ads("Care", "Care", title="Nurse", text=[f"{TEXT} {one}", f"{TEXT} {other}"])
    assert joblingua.summarize(table, unique=True)["ads"].sum() == vacancies


@pytest.mark.parametrize(
    ("addresses", "places", "vacancies"),
    [
        (["Hauptstraße 1, 10115 Berlin", ""], ["", "München"], 2),
        (["Hauptstraße 1, 10115 Berlin", "Hauptstraße 1, 80331 München"], "", 2),
        (["Hauptstraße 1, 10115 Berlin", "Torweg 4, 10115 Berlin"], "", 2),
        (["Hauptstraße 1, 10115 Berlin", "10115 Berlin"], "", 1),
        (["Hauptstraße 1, 10115 Berlin", "Hauptstr. 1"], ["", "Berlin"], 1),
        (["Hauptstraße 1", "Hauptstr. 1"], "", 1),
    ],
)
def test_an_address_tells_vacancies_apart_by_its_town_and_by_its_street(addresses, places, vacancies):
    table = ads("Care", "Care", title="Nurse", text=TEXT, address=addresses, place=places)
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
    assert [care[f"pay_{name}"] for name in ("stated", "ads", "q1", "median", "q3")] == [0.875, 12, 2600, 2800, 3000]
    assert (care["currency"], it["pay_stated"], pd.isna(it["pay_median"])) == ("EUR", 1, True)
    assert "1 hidden; 1 net; 1 not stated in its group's currency" in summary.attrs["notes"][-1]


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


@pytest.mark.parametrize(
    ("cells", "pay"),
    [
        ({}, 3120),
        ({"min_hours": 20, "max_hours": 20}, 6240),
        ({"min_hours": 20, "max_hours": 20, "full_time_equivalent": True}, 3120),
        ({"min_hours": 36, "max_hours": 36}, 3120),
        ({"min_workload": 80, "max_workload": 80}, 3900),
        ({"min_salary": "18,00", "max_salary": "", "salary_period": "uur", "schedule": "part_time"}, 3120),
        ({"schedule": "part_time"}, "part-time without hours"),
        ({"salary_estimated": "ja"}, "estimated by a board"),
        ({"hide_salary": "oui"}, "hidden"),
        ({"pay_basis": "netto"}, "net"),
        ({"contract": "apprenticeship"}, "trainees' allowances"),
        ({"contract": "freelance"}, "freelance rates"),
        ({"salary_period": ""}, "without a stated period"),
        ({"inferred": ["salary_period"]}, "without a stated period"),
        ({"salary_period": "hour"}, "implausible"),
        ({"min_salary": 4000}, "unreadable or ambiguous"),
    ],
)
def test_pay_is_put_on_a_full_time_basis_or_left_out_with_its_reason(cells, pay):
    row = {"field": "IT", "min_salary": 3120, "max_salary": 3120, "salary_period": "month", "currency": "EUR"}
    summary = joblingua.summarize([row | cells] * 10)
    if isinstance(pay, int):
        assert summary["pay_median"].tolist() == [pay]
    else:
        assert (summary["pay_ads"][0], summary.attrs["notes"][-1]) == (0, f"Pay that is left out: 10 {pay}.")


@pytest.fixture
def two_quarters(tmp_path):
    """Cooks rise from a tenth to a half, and the regions stay as they are."""
    rows = []
    for number in range(200):
        is_cook = number % (10 if number < 100 else 2) == 0
        row = {
            "field": "<script>x</script>",
            "isco": 5120 if is_cook else 2512,
            "region": ["=Bern", "Uri", "Zug"][number % 3],
        }
        pay = {"min_salary": 3000, "salary_period": "month", "currency": "EUR"}
        rows.append(row | pay | {"date": "2026-02-10" if number < 100 else "2026-05-10", "contract": None})
    pd.DataFrame(rows).to_parquet(tmp_path / "ads.parquet")
    return tmp_path / "ads.parquet"


def test_the_page_keeps_text_as_text_and_loads_nothing(two_quarters, tmp_path):
    assert main(["summarize", str(two_quarters), "-o", str(tmp_path / "report.html")]) == 0
    page = Path(tmp_path / "report.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;" in page and "3,000" in page and "Cooks (5120)" in page and "Contracts" not in page
    assert "<script" not in page and "src=" not in page
    links = re.findall(r'href="([^"]*)"', page)
    charts = [ElementTree.fromstring(b64decode(link.removeprefix("data:image/svg+xml;base64,"))) for link in links]
    assert "<script>x</script>" in charts[1].itertext()


def test_a_workbook_has_a_sheet_a_section_and_only_clear_changes(two_quarters, tmp_path):
    assert main(["summarize", str(two_quarters), "-o", str(tmp_path / "report.xlsx")]) == 0
    sheets = pd.read_excel(tmp_path / "report.xlsx", sheet_name=None)
    assert list(sheets)[:5] == ["Summary", "Ads over time", "Job fields", "Occupations", "Regions"]
    assert sheets["Regions"]["label"][0] == "=Bern"
    changes = sheets["What rose and fell"].set_index("label")
    assert changes.to_dict("index") == {
        "Cooks (5120), occupation": {"before": 0.1, "after": 0.5},
        "Software developers (2512), occupation": {"before": 0.9, "after": 0.5},
    }


def test_periods_from_other_countries_are_not_compared(two_quarters, tmp_path):
    pd.read_parquet(two_quarters).assign(country=["NL"] * 100 + ["DE"] * 100).to_parquet(two_quarters)
    assert main(["summarize", str(two_quarters), "-o", str(tmp_path / "report.html")]) == 0
    page = Path(tmp_path / "report.html").read_text(encoding="utf-8")
    assert "cannot be compared" in page and "Cooks (5120), occupation" not in page
