"""`dataset.toml`: which files hold a data set's tables, and how to read them. docs/data.md describes it."""

import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, ValidationError

from joblingua.errors import InputError
from joblingua.files.presets import NAMES
from joblingua.files.source import Source
from joblingua.settings import Settings

OPTIONS = "dataset.toml"
VERSION = 1

Several = Annotated[tuple[str, ...], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]


class Options(Settings):
    """One block. But for `files`, each key is the commands' option of that name."""

    files: Several = ()
    format: str | None = None
    encoding: str | None = None
    records: str | None = None
    map: dict[str, Several] = {}  # noqa: RUF012 (pydantic copies defaults)
    default: dict[str, str | bool | int | float] = {}  # noqa: RUF012
    empty: Several = ()
    preset: str | None = None

    def source(self, file: Path) -> Source:
        return Source(
            file,
            format=self.format,
            encoding=self.encoding,
            records=self.records,
            mapping=tuple((column, path) for column, paths in self.map.items() for path in paths),
            defaults=tuple((column, str(value)) for column, value in self.default.items()),
            empty=self.empty,
            preset=self.preset,
        )


def read_options(folder: Path, tables: Collection[str]) -> dict[str, list[Options]]:
    """The blocks of each table that has any. A data set need not have the file."""
    file = next((file for file in folder.iterdir() if file.name.casefold() == OPTIONS), folder / OPTIONS)
    try:
        content: dict[str, Any] = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, RecursionError) as error:
        raise InputError(f"{file} is not readable TOML in UTF-8: {error}.") from error
    version = content.pop("version", None)
    if type(version) is not int or version < 1:
        raise InputError(f"{file} does not state its version as a number. Start it with the line: version = {VERSION}")
    if version > VERSION:
        raise InputError(f"{file} is in version {version}; this release reads {VERSION}. Upgrade joblingua.")
    if unknown := [name for name in content if name not in tables]:
        raise InputError(f"{file}: {unknown[0]} is not a table. Put options under one of {', '.join(tables)}.")
    return {
        name: [_block(file, name, block) for block in (blocks if isinstance(blocks, list) else [blocks])]
        for name, blocks in content.items()
    }


def _block(file: Path, name: str, block: Any) -> Options:
    try:
        options = Options.model_validate(block)
    except ValidationError as error:
        fault = error.errors()[0]
        key = ".".join(map(str, (name, *fault["loc"][:2])))
        if fault["type"] == "extra_forbidden":
            raise InputError(f"{file}: {key} is not an option. Use {', '.join(Options.model_fields)}.") from error
        raise InputError(f"{file}: {key} has the wrong type. Write a name or value in quotes.") from error
    if options.preset is None or options.preset.casefold() in NAMES:
        return options
    own = Path(options.preset)
    if own.is_absolute() or ".." in own.parts or not (file.parent / own).is_file():
        raise InputError(
            f"{file}: {name}.preset is no known export ({', '.join(NAMES)}), and no file in the data set's folder, "
            "where DVC sees its changes. Correct the name, or copy the file in."
        )
    return options.model_copy(update={"preset": str(file.parent / own)})
