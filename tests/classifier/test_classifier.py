import sys
from random import Random

import pytest
from tiny_encoder import tiny_encoder_fixture  # noqa: F401

from joblingua.classifier.calibration import Calibration
from joblingua.classifier.embeddings import EmbeddingClassifier
from joblingua.classifier.linear import LinearClassifier
from joblingua.classifier.own import ClassifierSettings, OwnClassifier
from joblingua.classifier.prediction import Prediction
from joblingua.classifier.preprocessing import STEPS
from joblingua.classifier.stored import load_classifier, point_to_own, train_classifier
from joblingua.errors import InputError
from joblingua.scoring.items import Item

WORDS = {
    "Bau": ["Maurer", "Straße", "Beton"],
    "IT": ["Java", "Server", "Netzwerk"],
    "Pflege": ["Spital", "Patient", "Wunde"],
}


def ads(fields):
    rng = Random(1)
    labels = [field for field in fields for _ in range(6)]
    return [" ".join(["Wir", "suchen", *rng.sample(WORDS[field], 2)]) for field in labels], labels


@pytest.mark.parametrize("fields", [["Bau", "IT"], ["Bau", "IT", "Pflege"]])
def test_learns_the_data_sets_labels_and_reloads(tmp_path, fields):
    train_classifier(*ads(fields), seed=1, dataset="toy", folder=tmp_path)
    texts = ["Strassenbau", "Javaentwickler", "Wir suchen"]
    road, java, unclear = predictions = load_classifier(tmp_path)(texts)
    assert (road.field, java.field) == ("Bau", "IT")
    assert unclear.confidence < java.confidence
    assert predictions == LinearClassifier.train(*ads(fields), seed=1)(texts)


def test_a_damaged_classifier_and_a_single_field_are_refused(tmp_path):
    with pytest.raises(InputError, match="at least two fields"):
        LinearClassifier.train(*ads(["IT"]), seed=1)
    train_classifier(*ads(WORDS), seed=1, dataset="toy", folder=tmp_path)
    (tmp_path / "weights.npz").write_bytes(b"PK\x03\x04")
    with pytest.raises(InputError, match="damaged"):
        load_classifier(tmp_path)


def own(project, command=None, function=None):
    return OwnClassifier(ClassifierSettings(command=command, function=function, files=[]), project)


def test_the_users_command_gets_text_as_text(tmp_path):
    script = tmp_path / "classify.py"
    script.write_text("import json, sys\nfor line in sys.stdin: print(json.loads(line)['text'].split()[-1])")
    classifier = own(tmp_path, command=[sys.executable, "classify.py"])
    assert classifier(["Koch\n$(exit) Gastro", "a\u2028Bau"]) == [Prediction("Gastro"), Prediction("Bau")]
    before = classifier.fingerprint()
    script.write_text("print('IT')")
    assert classifier.fingerprint() != before
    with pytest.raises(InputError, match="1 answers for 2 ads"):
        classifier(["a", "b"])


def test_the_users_function(tmp_path):
    (tmp_path / "own_fields.py").write_text(
        "def predict(texts): return [dict(field=t, confidence=1 / len(t)) for t in texts]"
    )
    classifier = own(tmp_path, function="own_fields:predict")
    assert classifier(["IT"]) == [Prediction("IT", 0.5)]
    with pytest.raises(InputError, match=r"classifier\.function failed: ZeroDivisionError"):
        classifier([""])
    with pytest.raises(InputError, match="no_such_module"):
        own(tmp_path, function="no_such_module:predict").fingerprint()


def test_a_folder_alone_runs_no_command(tmp_path):
    point_to_own(own(tmp_path, command=[sys.executable, "-c", "print('IT')"]), tmp_path)
    assert "print" not in (tmp_path / "joblingua.json").read_text()
    with pytest.raises(InputError, match="inside that project"):
        load_classifier(tmp_path)


def test_calibration_brings_confidence_to_accuracy_for_the_same_models_only(tmp_path):
    def items(confidence, right):
        return [Item("model", "dev", "en", "en", "1", "a", "a" if n < right else "b", confidence) for n in range(100)]

    Calibration.fit(items(0.95, right=60) + items(0.6, right=20)).save(tmp_path, "digest")
    calibration = Calibration.load(tmp_path, "digest")
    assert [calibration.apply(confidence, "en") for confidence in (0.95, 0.6)] == pytest.approx([0.6, 0.2], abs=0.03)
    assert calibration.apply(0.95, "fr") == Calibration.load(tmp_path, "other").apply(0.95, "en") == 0.95
    assert Calibration.load(tmp_path, "digest", title_memory=True).curves == {}


TEXT = "Fragen an Frau Dr. Anna Müller, Bahnhofstrasse 12, 8001 Zürich, jobs@example.org, 80%"


@pytest.mark.parametrize(
    ("step", "text"),
    [
        ("unchanged", TEXT),
        ("contacts_masked", TEXT.replace("jobs@example.org", "[contact]")),
        ("names_masked", TEXT.replace("Frau Dr. Anna Müller", "[name]")),
        ("streets_masked", TEXT.replace("Bahnhofstrasse 12, 8001 Zürich", "[address]")),
        ("digits_zeroed", TEXT.replace("12, 8001", "00, 0000").replace("80%", "00%")),
        ("umlauts_spelt_out", TEXT.replace("ü", "ue")),
        ("all", "fragen an [name], [address], [contact], 00%"),
    ],
)
def test_preprocessing_steps(step, text):
    assert STEPS[step](TEXT) == text


@pytest.mark.slow
def test_the_embedding_baseline_keeps_the_order_of_its_ads(tiny_encoder):
    texts = [f"{word} " * times for times in range(4, 12) for word in ("java", "beton")]
    classify = EmbeddingClassifier(str(tiny_encoder), texts, ["IT", "Bau"] * 8)
    assert [field for field, _ in classify(["beton " * 9, "java " * 5, "beton " * 6])] == ["Bau", "IT", "Bau"]
