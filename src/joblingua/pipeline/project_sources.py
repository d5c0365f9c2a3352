"""The project around the working folder, and how its `dataset.toml` reads ads and vacancies.

Every command imports this, so whatever is slow to import waits until there is a `dataset.toml`.
"""

import logging
from dataclasses import replace
from pathlib import Path

from joblingua.errors import InputError
from joblingua.files.source import Source

log = logging.getLogger(__name__)

SUGGESTING_TABLES = ("ads", "benefits")


def find_project() -> Path | None:
    """The nearest folder, from the working one upwards, that holds a pipeline."""
    here = Path.cwd()
    projects = (f for f in (here, *here.parents) if (f / "dvc.yaml").is_file() and (f / "params.yaml").is_file())
    return next(projects, None)


def project_sources(file: Path) -> tuple[Source, ...]:
    """The options of each block of the chosen data set, to suggest for `file`. It is the path of those that name it."""
    project = find_project()
    if project is None or not any(path.name.casefold() == "dataset.toml" for path in project.glob("data/raw/*/*")):
        return ()
    from joblingua.pipeline.dataset import RAW, TABLES
    from joblingua.pipeline.dataset_options import OPTIONS, read_options
    from joblingua.pipeline.params import PARAMS, param

    try:
        folder = RAW / param("dataset", str, project / PARAMS)
        options = read_options(project / folder, TABLES) if (project / folder).is_dir() else {}
    except InputError as error:
        log.warning("The project's %s is not used. %s", OPTIONS, error)
        return ()
    sources = []
    for table in SUGGESTING_TABLES:
        for block in options.get(table, ()):
            is_named = _is_among(file, project / folder, block.files or (f"{table}.*", f"{table}/**/*"))
            source = block.source(file if is_named else project / folder / OPTIONS)
            sources.append(replace(source, label=f"[{table}] in {(folder / OPTIONS).as_posix()}"))
    return tuple(sources)


def _is_among(file: Path, folder: Path, patterns: tuple[str, ...]) -> bool:
    # Not resolved to its end, since DVC may have made it a link into its cache.
    file, folder = file.parent.resolve() / file.name, folder.resolve()
    inside = [pattern for pattern in patterns if pattern and not Path(pattern).is_absolute()]
    return file.is_relative_to(folder) and any(file in (folder / name, *folder.glob(name)) for name in inside)
