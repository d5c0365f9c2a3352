import shutil

import numpy as np
import pytest
from tiny_encoder import tiny_encoder_fixture  # noqa: F401

from joblingua.errors import InputError
from joblingua.ml.encoder import Encoder, open_encoder

pytestmark = pytest.mark.slow

TEXTS = ["night nurse", "nurse", "forklift driver", "", "nurse", "x" * 100_000, "a lone \ud800 surrogate"]


def test_vectors_have_unit_length_and_follow_the_words(tiny_encoder):
    vectors = open_encoder(tiny_encoder)(TEXTS)
    assert vectors.shape == (len(TEXTS), 64)
    assert np.linalg.norm(vectors[:3], axis=1) == pytest.approx(1, abs=1e-5)
    assert vectors[0] @ vectors[1] > 0.5 > vectors[0] @ vectors[2]
    assert open_encoder(tiny_encoder)([]).shape == (0, 64)


def test_a_vector_does_not_depend_on_its_neighbours(tiny_encoder):
    encoder = open_encoder(tiny_encoder)
    assert np.array_equal(encoder(TEXTS), np.concatenate([encoder([text]) for text in TEXTS]))


def test_only_the_first_tokens_count(tiny_encoder):
    one, other = open_encoder(tiny_encoder)(["ab cd ef", "ab cd gh"], tokens=4)
    assert np.array_equal(one, other)


def test_a_folder_without_an_encoder_names_the_way_out(tmp_path, tiny_encoder):
    (tmp_path / "config.json").write_text('{"model_type": "t5"}')
    with pytest.raises(InputError, match=r"it is a t5 model.*--encoder"):
        Encoder(tmp_path)(["cook"])


def test_a_copy_of_the_converted_folder_is_the_same_encoder(tiny_encoder, tmp_path):
    encoder = open_encoder(tiny_encoder)
    copy = Encoder(shutil.copytree(encoder.folder, tmp_path / "copy"))
    assert (copy.identity, copy.folder) == (encoder.identity, tmp_path / "copy")
    assert np.array_equal(copy(TEXTS), encoder(TEXTS))
