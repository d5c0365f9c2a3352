"""The coder on a tiny encoder, which knows spelling and no meaning."""

import io
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import numpy as np
import pytest
from tiny_encoder import tiny_encoder_fixture  # noqa: F401

from joblingua.ads.ad import Ad
from joblingua.errors import InputError
from joblingua.ml.encoder import Encoder
from joblingua.occupations.coder import Coder
from joblingua.occupations.isco import unit_groups
from joblingua.occupations.labels import label_forms
from joblingua.occupations.model import Sources

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("tiny_encoder")]

ESCO = """conceptType,conceptUri,iscoGroup,preferredLabel,altLabels,description,hiddenLabels
Occupation,http://example.org/baker,7512,baker,"bread baker
loaf wizard",Bakers knead dough and bake bread.
Occupation,http://example.org/chocolatier,7512,chocolatier,,Chocolatiers temper cocoa.,praline maker
Occupation,http://example.org/officer,110,fleet commander,,Fleet commanders lead ships.
"""
WELDING = "You weld steel frames by MIG and TIG. We need a welder who reads drawings, for our welding shop."


def codes(coder, *titles, language="en", text=""):
    return [coding.isco for coding in coder([Ad("", title, text, language) for title in titles])]


def test_codes_by_title_by_text_or_not_at_all():
    coder = Coder()
    ads = [
        ("Senior Plumber - Leeds", "", "en"),
        ("", WELDING, "en"),
        ("Operative", WELDING, "en"),
        ("", "bus driver", "en"),
        ("Operative", "", "en"),
        ("Open application", WELDING, "en"),
        ("Manager", "Good pay and a friendly team. Send us your CV today, and start next week.", "en"),
        ("qzxv wkjh", "", "en"),
    ]
    ads = [Ad("", *ad) for ad in ads]
    codings = coder(ads)
    assert [coding.isco for coding in codings] == ["7126", "7212", "7212", "8331", None, None, None, None]
    assert [coding.warning.kind for coding in codings[4:]] == ["too_vague", "no_job", "too_vague", "too_vague"]
    assert (codings[0].occupation, codings[0].field) == ("Plumbers and pipe fitters", "Construction")
    assert 0.3 < codings[0].isco_confidence <= codings[0].confidence <= 1
    assert (codings[-1].field, codings[-1].confidence, codings[-1].isco_confidence) == (None, None, None)
    for coding in codings:
        confidences = [candidate["confidence"] for candidate in coding.candidates]
        assert confidences == sorted(confidences, reverse=True)
        assert len({candidate["isco"] for candidate in coding.candidates}) == 5
    probabilities = coder.probabilities(ads)
    assert probabilities.sum(axis=1) == pytest.approx(1, abs=1e-4)
    assert unit_groups()[probabilities[0].argmax()] == "7126"
    assert np.allclose(probabilities[::-1], coder.probabilities(ads[::-1]), atol=1e-5)


def test_english_titles_are_known_in_other_languages_and_the_index_is_kept(monkeypatch):
    assert codes(Coder(), "Maçonne (H/F)", "Forklift Driver", language="fr") == ["7112", "8344"]
    embedded, embed = [], Encoder.__call__
    monkeypatch.setattr(Encoder, "__call__", lambda self, texts, n: embedded.extend(texts) or embed(self, texts, n))
    assert (codes(Coder(), "Maçon", language="fr"), embedded) == (["7112"], ["maçon"])


def test_a_known_title_outweighs_what_qualifies_it():
    titles = ["Order picker for frozen fish", "Receptionist - Dental Laboratory Technician Team"]
    assert codes(Coder(), *titles) == codes(Coder(), "Order picker", "Receptionist")


@pytest.mark.parametrize(
    ("language", "title", "code"),
    [
        ("en", "Care Home Plumber", "7126"),
        ("en", "Welder Recruiter", "2423"),
        ("en", "Roofer Brantley Holdings", "7121"),
        ("en", "Apprentice Welding", "7212"),
        ("fr", "Recruteur conducteur de bus", "2423"),
        ("fr", "Chargée de recrutement aide-soignant", "2423"),
        ("fr", "Jardinier école primaire", "6113"),
        ("fr", "Envie de changer ? Devenez boulanger", "7512"),
    ],
)
def test_the_head_decides_and_not_the_workplace_the_firm_or_the_slogan(language, title, code):
    assert codes(Coder(), title, language=language) == [code]


def test_the_tasks_settle_a_vague_title_and_the_firms_trade_does_not():
    firm = "About us\nWe are a bakery, and our bakers have been baking bread and pastry for a hundred years.\n"
    tasks = (
        "Your tasks\n- Run the payroll each month\n- Answer payroll questions\n- Keep the payroll records in order\n"
    )
    assert codes(Coder(), "Assistant", text=firm + tasks) == ["4313"]


def test_a_guess_is_warned_of_and_only_a_likely_prefix_is_sure():
    known, doubtful = Coder()([Ad("", title, "", "en") for title in ("Bricklayer", "Regional Quality Agent")])
    assert (known.isco_sure[:2], known.warning) == ("71", None)
    assert (doubtful.isco_sure, doubtful.warning.kind, doubtful.isco_confidence < 0.5) == (None, "guess", True)


def test_own_titles_win(tmp_path):
    file = tmp_path / "titles.csv"
    rows = [
        "Plumber,3123,",
        "Associate,2611,English",
        "Senior Associate,1349,en",
        "Zorblax wrangler,110,",
        "Baker,5120,nl",
        "Open day,,",
    ]
    file.write_text("\n".join(["Title,ISCO,language", *rows]))
    titles = ["Plumber (Leeds)", "associate", "Senior Associate", "Zorblax wranglers", "Baker"]
    assert codes(Coder(Sources(titles=file)), *titles) == ["3123", "2611", "1349", "0110", "7512"]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("title,isco\ncook,512", "row 2: isco is '512'"),
        ("title,isco\n,5120", "row 2: title holds no words"),
        ("title,isco,language\ncook,5120,xx", "row 2: language is 'xx'"),
        ("title,code\ncook,5120", "no column isco"),
        ("title,isco\n", "holds no titles"),
    ],
)
def test_a_faulty_table_of_titles_is_refused(tmp_path, table, message):
    (tmp_path / "titles.csv").write_text(table)
    with pytest.raises(InputError, match=message):
        Coder(Sources(titles=tmp_path / "titles.csv"))


def test_a_folder_of_esco_adds_labels_and_uris(tmp_path, caplog):
    with pytest.raises(InputError, match="no folder with ESCO's files"):
        Coder(Sources(taxonomy=tmp_path))
    (tmp_path / "unpacked").mkdir()
    (tmp_path / "unpacked/occupations_en.csv").write_text(ESCO)
    coder = Coder(Sources(taxonomy=tmp_path))
    ads = [("Loaf Wizard", "", "en"), ("Praline Maker", "", "en"), ("Maçon", "", "fr")]
    firsts = [coding.candidates[0] for coding in coder([Ad("", *ad) for ad in ads])]
    assert [(first["isco"], first.get("uri")) for first in firsts] == [
        ("7512", "http://example.org/baker"),
        ("7512", "http://example.org/chocolatier"),
        ("7112", None),
    ]
    assert "no occupations_fr.csv" in caplog.text
    before = coder.identity()
    (tmp_path / "unpacked/occupations_en.csv").write_text(ESCO.replace("wizard", "witch"))
    assert Coder(Sources(taxonomy=tmp_path)).identity() != before


@pytest.mark.parametrize(
    ("label", "language", "forms"),
    [
        ("steward/hôtesse", "fr", 2),
        ("Leiter Einkauf/Leiterin Einkauf", "de", 2),
        ("Töpfer/in", "de", 1),
        ("CAD/CAM-Planer", "de", 1),
        ("pattern developer/grader", "en", 1),
    ],
)
def test_a_slash_in_an_esco_label_parts_only_whole_titles(label, language, forms):
    assert len(label_forms(label, language)) == forms


@pytest.fixture
def portal(tmp_path, monkeypatch):
    """A folder that a local server gives out in the Commission's place."""
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("JOBLINGUA_ESCO_URL", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield tmp_path
    server.shutdown()
    server.server_close()


def test_esco_is_downloaded_once_and_a_failure_leaves_nothing_behind(portal):
    archive = portal / "ESCO dataset - v1.2.1 - classification - en - csv.zip"
    with pytest.raises(InputError, match=r"cannot be downloaded .*HTTPError.*--taxonomy DIR"):
        codes(Coder(Sources(taxonomy="esco")), "Loaf Wizard")
    archive.write_text("<html>Please accept our cookies</html>")
    with pytest.raises(InputError, match=r"no whole archive with occupations_en\.csv"):
        codes(Coder(Sources(taxonomy="esco")), "Loaf Wizard")
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as files:
        files.writestr("occupations_en.csv", ESCO)
    archive.write_bytes(content.getvalue()[:48] + bytes([255] * 20) + content.getvalue()[68:])
    with pytest.raises(InputError, match="no whole archive"):
        codes(Coder(Sources(taxonomy="esco")), "Loaf Wizard")
    archive.write_bytes(content.getvalue())
    assert codes(Coder(Sources(taxonomy="esco")), "Loaf Wizard") == ["7512"]
    archive.unlink()
    assert codes(Coder(Sources(taxonomy="esco")), "Loaf Wizard") == ["7512"]
