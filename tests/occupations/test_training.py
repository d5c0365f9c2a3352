import json
from dataclasses import replace

import numpy as np
import pytest
from tiny_encoder import tiny_encoder_fixture  # noqa: F401

import joblingua
from joblingua.ads.ad import Ad
from joblingua.errors import InputError, RowError
from joblingua.files.reading import Row
from joblingua.occupations.calibration import LEVELS, confidences, fit_curves
from joblingua.occupations.coder import Coder
from joblingua.occupations.examples import CodedAd, read_coded_ad
from joblingua.occupations.isco import unit_groups
from joblingua.occupations.model import CoderModel, built_in_model
from joblingua.occupations.ranker import Candidates, Penalties, Ranker
from joblingua.occupations.scoring import score
from joblingua.occupations.training import fit


def coded(title, code):
    return CodedAd(Ad("", title, "", "en"), (code,))


def test_the_ranker_learns_which_feature_marks_the_right_candidate(tmp_path):
    random = np.random.default_rng(0)
    features = random.normal(size=(200, 4, 2)).astype(np.float32)
    columns = np.tile(np.arange(4), (200, 1))
    candidates = Candidates(("noise", "signal"), columns, features, np.zeros((200, 0), int), columns)
    best = features[..., 1].argmax(axis=1)
    ranker = Ranker.untrained(candidates.names, random)
    ranker.fitted(candidates, np.eye(4, dtype=bool)[best], np.ones(200), Penalties(0.1, 4, 2)).save(tmp_path / "r.npz")
    later = replace(candidates, names=("signal", "new", "noise"), features=features[..., [1, 0, 0]])
    assert (Ranker.load(tmp_path / "r.npz").probabilities(later).argmax(axis=1) == best).mean() > 0.97


def test_a_word_is_learnt_for_a_class_wherever_a_taxonomy_numbers_it():
    columns, keys = np.array([[0, 1]] * 2), np.array([[70, 80]] * 2)
    candidates = Candidates(("none",), columns, np.zeros((2, 2, 1), np.float32), np.array([[5], [6]]), keys)
    ranker = Ranker.untrained(candidates.names, np.random.default_rng(0))
    ranker = ranker.fitted(candidates, np.eye(2, dtype=bool), np.ones(2), Penalties(0.1, 4, 2))
    renumbered = replace(candidates, columns=columns[:, ::-1] + 2)
    assert ranker.of_all(renumbered, 4).argmax(axis=1).tolist() == [3, 2]
    assert ranker.probabilities(candidates.without_words()).tolist() == [[0.5, 0.5]] * 2


def test_calibration_brings_each_level_to_its_own_share_of_right_answers():
    probabilities = np.zeros((400, len(unit_groups())))
    probabilities[:, [unit_groups().index("2512"), unit_groups().index("5120")]] = 0.9, 0.1
    examples = [coded("", code) for code in ("2512", "2512", "2513", "7112") * 100]
    found = confidences(probabilities[:1], fit_curves(probabilities, examples, None))
    assert [found[level][0] for level in LEVELS] == pytest.approx([0.75, 0.75, 0.75, 0.5, 0.75], abs=0.02)


@pytest.mark.slow
@pytest.mark.usefixtures("tiny_encoder")
def test_a_teams_own_coding_is_learnt_stored_and_used_by_the_command(tmp_path):
    training = [coded(f"{kind} Chef", "5120") for kind in ("Head", "Executive", "Hotel", "Pub", "Private", "Event") * 2]
    unseen, coder = [coded("Executive Head Chef", "5120"), coded("Bricklayer", "7112")], Coder()
    ads = [example.ad for example in unseen]
    (folder := tmp_path / "reader/coder").mkdir(parents=True)
    fit(training, coder).save(folder)
    adapted = Coder(model=CoderModel.load(folder))
    assert [score(one(ads), unseen)["accuracy"] for one in (coder, adapted)] == [0.5, 1]
    assert joblingua.classify([{"title": ads[0].title, "language": "en"}], model=tmp_path).isco[0] == "5120"


def test_a_damaged_or_later_model_is_refused(tmp_path):
    built_in_model(False).save(tmp_path)
    (tmp_path / "groups.npz").write_bytes((tmp_path / "groups.npz").read_bytes()[:999])
    with pytest.raises(InputError, match="the coder is damaged"):
        CoderModel.load(tmp_path)
    (tmp_path / "joblingua.json").write_text(json.dumps({"kind": "occupation coder", "format": 2}))
    with pytest.raises(InputError, match="Upgrade joblingua"):
        CoderModel.load(tmp_path)


def test_a_row_has_one_code_or_several():
    cells = {"title": "Officer", "language": "en"}
    assert read_coded_ad(Row(1, "row 2", cells | {"isco": "110 | 2512.4"})).codes == ("0110", "2512")
    for faulty in ({"isco": "2512|25"}, {"isco": ""}, {"isco": "2512", "weight": "-1"}):
        with pytest.raises(RowError, match=r"row 2: (isco|weight) is"):
            read_coded_ad(Row(1, "row 2", cells | faulty))
