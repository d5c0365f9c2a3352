"""Known exports, in files of their shapes with made-up ads."""

import csv
import json
import logging
from pathlib import Path

import pandas
import pytest

from joblingua.api.inputs import source_of
from joblingua.errors import InputError
from joblingua.files.presets import NAMES, built_in, load_preset
from joblingua.files.reading import read_rows
from joblingua.files.source import Source
from joblingua.vacancy.cells.spreading import INPUT_COLUMNS

KNOWN = (*INPUT_COLUMNS, "title", "text")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    caplog.set_level(logging.INFO, "joblingua")


def cells(source):
    return [{name: row[name] for name in (*KNOWN, "date") if row[name]} for row in read_rows(source, KNOWN, ["date"])]


def read(name, content, **options):
    Path(name).write_text(content if isinstance(content, str) else json.dumps(content, indent=1), encoding="utf-8")
    return cells(Source(Path(name), **options))


def as_csv(*records):
    return pandas.DataFrame(records).to_csv(index=False, sep="|", quoting=csv.QUOTE_MINIMAL)


OFFER = {
    "id": "001A",
    "intitule": "Boulanger (H/F)",
    "description": "Vous pétrissez.",
    "dateCreation": "2026-03-02T08:00:00.000Z",
    "lieuTravail": {"libelle": "29 - Brest"},
    "typeContrat": "MIS",
    "typeContratLibelle": "Intérim - 3 Mois",
    "salaire": {"libelle": "Horaire de 13.0 Euros", "commentaire": "Primes"},
    "dureeTravailLibelle": "35H",
    "alternance": False,
}
OFFER_CELLS = {
    "id": "001A",
    "language": "fr",
    "title": "Boulanger (H/F)",
    "text": "Vous pétrissez.",
    "date": "2026-03-02",
    "place": "29 - Brest",
    "contract": "agency",
    "contract_duration": "3 mois",
    "salary": "Horaire de 13.0 Euros",
    "currency": "EUR",
    "hours": "35H",
}
FLAT_OFFER = pandas.json_normalize(OFFER).iloc[0].to_dict()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", [OFFER]),
        ("a.json", OFFER),
        ("a.json", {"resultats": [OFFER], "filtresPossibles": [{"id": "x", "filtre": "y"}]}),
        ("a.csv", as_csv(FLAT_OFFER)),
        ("a.csv", "Export\n\n" + as_csv({name.replace(".", "/"): value for name, value in FLAT_OFFER.items()})),
        ("a.csv", as_csv(OFFER)),
    ],
    ids=["list", "one", "reply", "dots", "slashes", "printed by Python"],
)
def test_france_travail(name, content, caplog):
    assert read(name, content) == [OFFER_CELLS]
    assert caplog.messages == [f"{name} is read with the preset france-travail. The pay is from salaire.libelle."]


@pytest.mark.parametrize("table", [[OFFER], pandas.DataFrame([OFFER]), pandas.json_normalize(OFFER)])
def test_rows_in_memory_are_recognised(table):
    assert cells(source_of(table, {})) == [OFFER_CELLS]


@pytest.mark.parametrize(
    ("change", "contract"), [({"alternance": True}, "apprenticeship"), ({"typeContrat": "FRA"}, None)]
)
def test_france_travails_other_contracts(change, contract):
    assert read("a.json", [OFFER | change])[0].get("contract") == contract


def test_the_users_own_columns_and_options_win():
    [row] = read("a.json", [OFFER | {"max_salary": "15", "place": "Quimper"}], defaults=(("language", "en"),))
    assert (row["max_salary"], row.get("salary"), row["place"], row["language"]) == ("15", None, "Quimper", "en")


def test_a_mapping_turns_recognition_off_unless_the_preset_is_named():
    mapping = (("date", "typeContrat"),)
    assert read("a.json", [OFFER], mapping=mapping) == [{"id": "001A", "date": "MIS"}]
    assert read("a.json", [OFFER], mapping=mapping, preset="france-travail") == [OFFER_CELLS | {"date": "MIS"}]


@pytest.mark.parametrize(("site", "currency"), [("co.uk", "GBP"), ("com", "USD"), ("com.au", "AUD"), ("pl", "PLN")])
def test_adzunas_currency_is_its_sites_and_not_the_places(site, currency):
    job = {"id": "1", "title": "Cook", "salary_min": 30000, "salary_max": 30000, "salary_is_predicted": "1"}
    job |= {"redirect_url": f"https://www.adzuna.{site}/land/ad/1", "location": {"display_name": "Zürich"}}
    [row] = read("a.json", {"count": 1, "results": [job | {"contract_type": "contract"}]})
    pay = {"min_salary": "30000", "max_salary": "30000", "salary_period": "year", "salary_estimated": "1"}
    assert row == {"id": "1", "title": "Cook", "place": "Zürich", "currency": currency, **pay}


@pytest.mark.parametrize(
    ("low", "high", "text", "is_estimated"),
    [
        ("31234.56", "31234.56", "Cook for us.", True),
        ("31234", "31234", "Cook for us.", True),
        ("31234", "31234", "", True),
        ("31234", "31234", "£31,234\n per year - estimated", True),
        ("52000", "78000", "£200 - £300 per day", True),
        ("31000", "31000", "We pay £31k.", False),
        ("31234.0", "31234.0", "£31,234 a year for an estimated 200 meals a day", False),
        ("30000", "35000", "Cook for us.", False),
    ],
)
def test_adzunas_estimates_are_known_without_its_flag(low, high, text, is_estimated):
    job = {"job_link": "https://www.adzuna.co.uk/jobs/details/77?x", "job_title": "Cook", "job_description": text}
    [row] = read("a.csv", as_csv(job | {"job_min_salary": low, "job_max_salary": high, "job_maturity": "2026-1-2"}))
    assert (row["id"], row["currency"], "salary_estimated" in row) == ("77", "GBP", is_estimated)


def test_indeeds_feed_takes_its_currency_from_its_country():
    job = "<referencenumber>7</referencenumber><location>Ottawa</location><salary>$30 an hour</salary>"
    feed = f"<source><job>{job}<country>CA</country><remotetype>Hybrid remote</remotetype></job></source>"
    expected = {"id": "7", "place": "Ottawa", "salary": "$30 an hour", "currency": "CAD", "hybrid": "true"}
    assert read("a.xml", feed) == [expected]


def test_indeeds_table():
    job = {"id": "a1", "positionName": "Kok", "jobType": "NA", "jobType.0": "Fulltime", "jobType.1": "Vaste baan"}
    job |= {"salary": "", "location": "Delft", "postingDateParsed": "NA", "searchInput.country": "NL"}
    expected = {"id": "a1", "title": "Kok", "job_type": "Fulltime, Vaste baan", "place": "Delft", "currency": "EUR"}
    assert read("a.csv", as_csv(job)) == [expected]


def test_personio():
    feed = """<workzag-jobs><position><id>5</id><office>Ulm</office><name>Koch</name>
    <additionalOffices><office>Bonn</office><office>Kiel</office></additionalOffices>
    <jobDescriptions><jobDescription><name>Aufgaben</name><value><![CDATA[Kochen]]></value></jobDescription>
    <jobDescription><name>Profil</name><value>Lehre</value></jobDescription></jobDescriptions>
    <employmentType>intern</employmentType><schedule>full-or-part-time</schedule><createdAt>2026-01-05T10:00</createdAt>
    <salaryInformation><min>900.00</min><max/><currencyCode>CHF</currencyCode><type>monthly</type></salaryInformation>
    </position></workzag-jobs>"""
    ad = {"id": "5", "title": "Koch", "text": "Aufgaben\nKochen\nProfil\nLehre", "date": "2026-01-05"}
    pay = {"min_salary": "900.00", "currency": "CHF", "salary_period": "monthly"}
    assert read("a.xml", feed) == [
        ad | pay | {"place": "Ulm; Bonn; Kiel", "contract": "internship", "schedule": "either"}
    ]


def test_recruitee():
    offer = {"id": 5, "title": "Cook", "description": "<p>Stir</p>", "requirements": "<p>Taste</p>", "min_hours": 20}
    offer |= {"employment_type_code": "parttime_fixed_term", "locations": [{"id": 1, "city": "Ghent"}], "remote": False}
    offer |= {"salary": {"min": None, "max": None, "period": None, "currency": None}, "country_code": "BE"}
    ad = {"id": "5", "title": "Cook", "text": "<p>Stir</p>\n<p>Taste</p>", "place": "Ghent", "remote": "false"}
    terms = {"min_hours": "20", "schedule": "part_time", "contract": "temporary", "currency": "EUR"}
    assert read("a.json", {"offers": [offer]}) == [ad | terms]


POSTING = {"@type": "JobPosting", "title": "Kok", "datePosted": "2026-7-9", "employmentType": "['FULL_TIME']"}


@pytest.mark.parametrize("wrapping", ["{}", "//<![CDATA[\n{}\n//]]>", "<!-- {} -->"])
def test_a_page(wrapping):
    scripts = ["{broken", wrapping.format(json.dumps({"@graph": [POSTING]}))]
    page = "".join(f'<script type="application/ld+json">{script}</script>' for script in scripts)
    expected = {"title": "Kok", "language": "nl", "date": "2026-07-09", "job_type": "FULL_TIME"}
    assert read("a.html", f'<html lang="nl">{page}</html>') == [expected]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("£20,000 a year", {"min_salary": "20000", "max_salary": "20000"}),
        ("£20,000 pro rata", {"min_salary": "20000", "max_salary": "20000", "full_time_equivalent": "true"}),
        ("From £20,000", {}),
        ("£10.25 to £10.50", {}),
    ],
)
def test_a_postings_own_words_overrule_bounds_made_from_them(words, expected):
    pay = {"value": {"value": words, "minValue": 20000, "maxValue": 20000}}
    assert read("a.json", {"@type": "JobPosting", "baseSalary": pay}) == [expected | {"salary": words}]


def test_a_postings_estimate_is_marked_only_where_there_is_no_offer():
    posting = {"@type": "JobPosting", "estimatedSalary": {"currency": "EUR", "value": 9}}
    assert read("a.json", [posting, posting | {"baseSalary": 8}]) == [{"salary_estimated": "true"}, {"salary": "8"}]


OWN = """version = 1
records = "data.open"
[map]
text = ["lead", "body.html"]
date = "since"
contract = { path = "kind", match = { '^V' = "permanent", '' = '' } }
[default]
language = "nl"
"""


def test_a_teams_own_preset(caplog):
    Path("ours.toml").write_text(OWN)
    jobs = [{"lead": "a", "body": {"html": "b"}, "kind": "V1"}, {"lead": "c", "kind": "X"}]
    rows = read("a.json", {"data": {"closed": [{"id": 1}], "open": jobs}}, preset="ours.toml")
    assert rows == [{"text": "a\nb", "contract": "permanent", "language": "nl"}, {"text": "c", "language": "nl"}]
    assert "with the preset ours.toml" in caplog.text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (OWN.replace("version = 1", "version = 2"), "Upgrade joblingua"),
        (OWN.replace("version = 1", ""), "version = 1"),
        (OWN.replace("records", "rows"), "rows is no key"),
        (OWN.replace("path =", "from ="), "map.contract needs a path"),
        (OWN.replace("^V", "(V"), "map.contract has a pattern"),
        (OWN.replace('"since"', "3"), "map.date needs a path"),
        (OWN.replace("contract =", "contarct ="), "contarct names no column. Did you mean contract"),
        ("version = 1\n[map", "not readable TOML"),
    ],
)
def test_a_faulty_preset_is_named_with_its_cause(content, message):
    Path("ours.toml").write_text(content)
    with pytest.raises(InputError, match=f"ours.toml.*{message}"):
        read("a.json", [{"lead": "a"}], preset="ours.toml")


@pytest.mark.parametrize(
    ("name", "content", "preset", "message"),
    [
        ("a.csv", "id,text\n1,a", "monster", "no known export. Use one of adzuna"),
        ("a.csv", "id,text\n1,a", "personio", "none of the fields of the preset personio"),
        ("a.html", "<p>Cook</p>", None, "holds no schema.org JobPosting"),
    ],
)
def test_a_file_that_is_not_the_export(name, content, preset, message):
    with pytest.raises(InputError, match=message):
        read(name, content, preset=preset)


def test_every_preset_gives_an_ad_and_only_columns_that_exist():
    for name, preset in zip(NAMES, built_in(), strict=True):
        assert load_preset(name) is preset
        assert {"id", "title", "text", "date", "place"} <= preset.fields.keys() <= {*KNOWN, "date", "country"}


@pytest.mark.parametrize("header", ["Reference number,country", "referenceNumber,remoteType", "Job descriptions,Name"])
def test_a_persons_own_headers_are_no_export(header, caplog):
    assert read("a.csv", f"salary,date,{header}\n10,,a,US\n") == [{"salary": "10"}]
    assert "preset" not in caplog.text
