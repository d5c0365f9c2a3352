"""The first stage's work. A project made by an earlier release calls `prepare`, so it keeps its name and arguments."""

from importlib.metadata import version
from pathlib import Path

from joblingua.classifier.own import OwnClassifier
from joblingua.files.atomic import new_folder
from joblingua.pipeline.fingerprints import fingerprint
from joblingua.pipeline.params import PARAMS
from joblingua.pipeline.schema import Params, check_params
from joblingua.pipeline.versioned import read_versioned
from joblingua.scaffold.release import is_project, require_current_pipeline

STAGES = Path("stages")


def prepare(output: Path) -> None:
    """Refuse whatever would fail later, and write the fingerprints into the folder `output`."""
    if is_project(Path()):
        require_current_pipeline(Path())
    read_versioned(PARAMS)
    found = fingerprints(check_params())
    with new_folder(output) as draft:
        for name, text in found.items():
            (draft / name).write_text(text, encoding="utf-8")


def fingerprints(params: Params) -> dict[str, str]:
    """Each stage's, and that of the user's own classifier.

    In a project, a stage's names the installed version too. In the checkout it does not: there the files say it all,
    and a new version number would outdate the committed dvc.lock.
    """
    release = f"joblingua {version('joblingua')}\n" if is_project(Path()) else ""
    scripts = [script for script in sorted(STAGES.glob("*.py")) if script.stem != "prepare"]
    stages = {script.stem: release + fingerprint(script) for script in scripts}
    return stages | {"own_classifier": OwnClassifier(params.classifier, Path()).fingerprint()}
