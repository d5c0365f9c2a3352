import pytest
import tiny_translator

from joblingua.translator.engines.sockeye.engine import ExportedEngine
from joblingua.translator.training.exporting import export_model


@pytest.fixture(scope="session")
def packaging(tmp_path_factory):
    return tiny_translator.prepare(tmp_path_factory.mktemp("bpe"))


@pytest.fixture(scope="session")
def base(packaging, tmp_path_factory):
    return tiny_translator.train(packaging, tmp_path_factory.mktemp("base"))


@pytest.fixture(scope="session")
def export(base, packaging, tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    export_model(base, packaging, folder)
    return folder


@pytest.fixture(scope="session")
def engine(export):
    return ExportedEngine(export)
