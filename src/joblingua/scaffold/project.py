"""`joblingua init` as a function."""

import logging
from pathlib import Path

from joblingua.errors import InputError
from joblingua.pipeline.data_safety import warn_of_data_at_risk
from joblingua.pipeline.release import check_pipeline, is_project, recorded_pipeline
from joblingua.scaffold.creating import create_project
from joblingua.scaffold.environment import path_command, provide_sockeye

log = logging.getLogger(__name__)


def init_project(folder: Path, update: bool = False) -> None:
    """Make `folder` a git and DVC project in which `dvc repro` runs, and install Sockeye if it is missing.

    A folder that is a project already, such as a colleague's clone, keeps its files and only gets Sockeye. With
    `update` it also gets this release's dvc.yaml, stages and new params. What was done is logged. Raises a
    `JoblinguaError` if the folder cannot be used or Sockeye cannot be installed.
    """
    if update:
        from joblingua.scaffold.updating import update_project

        update_project(folder)
    elif is_project(folder):
        _inspect(folder)
    else:
        create_project(folder)
    warn_of_data_at_risk(folder)
    provide_sockeye()
    if command := path_command():
        log.warning("Stages call `python` from PATH, which is not this environment's. First run: %s", command)
    log.info("Run `dvc repro` in %s.", folder.resolve())


def _inspect(folder: Path) -> None:
    recorded_pipeline(folder)
    log.info("%s is a project already. Its files are unchanged.", folder)
    try:
        check_pipeline(folder)
    except InputError as error:
        log.warning("%s", error)
