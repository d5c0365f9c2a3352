"""ESCO's occupations, from a folder of its CSV files or downloaded from the European Commission."""

import hashlib
import logging
import os
import zipfile
from pathlib import Path
from urllib.parse import quote

from joblingua.errors import InputError
from joblingua.files.reading import column_name, read_rows
from joblingua.ml.cache import cache_folder, cached_folder
from joblingua.occupations.isco import unit_group
from joblingua.occupations.labels import Label

log = logging.getLogger(__name__)

DOWNLOAD = "esco"
VERSION = "v1.2.1"
ADDRESS = "https://ec.europa.eu/esco/download"
PORTAL = "https://esco.ec.europa.eu/en/use-esco/download"
TIMEOUT_SECONDS = 30

_URI, _GROUP, _PREFERRED, _OTHERS, _DESCRIPTION = map(
    column_name, ("conceptUri", "iscoGroup", "preferredLabel", "altLabels", "description")
)


def checked_taxonomy(taxonomy: str | Path) -> str:
    """The word `esco`, or the path of a folder that holds in any working folder."""
    if taxonomy == DOWNLOAD:
        return DOWNLOAD
    if not any(Path(taxonomy).rglob("occupations_*.csv")):
        raise InputError(
            f"--taxonomy {taxonomy} is no folder with ESCO's files, such as occupations_en.csv. Unpack the CSV "
            f"classification from {PORTAL} there, or give `--taxonomy esco` to download it."
        )
    return str(Path(taxonomy).absolute())


def taxonomy_identity(taxonomy: str) -> str:
    if taxonomy == DOWNLOAD:
        return VERSION
    files = sorted(Path(taxonomy).rglob("occupations_*.csv"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def occupations_file(taxonomy: str, language: str) -> Path | None:
    """None if the user's folder lacks the language. Each language's archive may be unpacked into a folder below it."""
    name = f"occupations_{language}.csv"
    if taxonomy != DOWNLOAD:
        return max(Path(taxonomy).rglob(name), default=None)
    return cached_folder("esco", f"{VERSION}-{language}", lambda draft: _download(language, draft / name)) / name


def read_occupations(file: Path) -> tuple[list[Label], list[Label]]:
    """The occupations' labels, and their descriptions."""
    labels, descriptions = [], []
    for row in read_rows(file, (_URI, _GROUP, _PREFERRED, _OTHERS, _DESCRIPTION), (_URI, _GROUP, _PREFERRED)):
        code = unit_group(row[_GROUP])
        if code is None:
            raise InputError(f"{row.place}: iscoGroup is {row[_GROUP]!r}, which is no unit group. Use ESCO's own file.")
        names = [row[_PREFERRED], *row[_OTHERS].replace("|", "\n").splitlines()]
        labels += [Label(form, code, row[_URI]) for name in names for form in label_forms(name)]
        descriptions.append(Label(row[_DESCRIPTION], code, row[_URI]))
    if not labels:
        raise InputError(f"{file} holds no occupations. Download it again from {PORTAL}.")
    return labels, descriptions


def label_forms(label: str) -> list[str]:
    """ESCO writes `steward/hôtesse` for the two genders, and `pattern developer/grader` for one title."""
    sides = label.split("/")
    return sides if len(sides) == 2 and len(sides[0].split()) == len(sides[1].split()) else [label]


def _download(language: str, file: Path) -> None:
    import pooch

    archive = f"ESCO dataset - {VERSION} - classification - {language} - csv.zip"
    url = f"{os.environ.get('JOBLINGUA_ESCO_URL', ADDRESS).rstrip('/')}/{quote(archive)}"
    log.info("Downloading ESCO %s in %s, once, into %s.", VERSION, language, cache_folder("esco"))
    pooch.get_logger().setLevel(logging.WARNING)
    try:
        # The Commission publishes no checksums. The archive's own are checked as it is read.
        download = Path(
            pooch.retrieve(url, None, "esco.zip", file.parent, None, pooch.HTTPDownloader(timeout=TIMEOUT_SECONDS))
        )
        with zipfile.ZipFile(download) as files:
            members = {Path(name).name: name for name in files.namelist()}
            file.write_bytes(files.read(members[file.name]))
        download.unlink()
    except (OSError, zipfile.BadZipFile, KeyError) as error:
        cause = type(error).__name__ if isinstance(error, OSError) else f"it is no archive with {file.name}"
        raise InputError(
            f"ESCO cannot be downloaded from {url} ({cause}). Get the CSV classification from {PORTAL}, unpack it, and "
            "give its folder as --taxonomy DIR. Without --taxonomy, the built-in titles are used."
        ) from error
