"""A project's YAML files of settings, each of which states its format's version under `format`."""

from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from ruamel.yaml import YAML, YAMLError

from joblingua.errors import InputError

FORMAT = 1

T = TypeVar("T")


def read_versioned(file: Path) -> dict[str, Any]:
    """The file's keys. One that states no format is in the first; one in a later format is refused."""
    try:
        content = YAML(typ="safe").load(file)
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror}. Run this in the project's top folder.") from error
    except YAMLError as error:
        raise InputError(f"{file} is not valid YAML: {' '.join(str(error).split())}") from error
    if not isinstance(content, dict):
        raise InputError(f"{file} holds no keys. Restore it from git.")
    found = content.get("format", 1)
    if type(found) is not int or found < 1:
        raise InputError(f"{file}: format is {found!r}. Set it to {FORMAT}.")
    if found > FORMAT:
        raise InputError(f"{file} is in format {found}; this release reads {FORMAT}. Upgrade joblingua.")
    return content


def read_settings(file: Path, schema: type[T]) -> T:
    """All but the `format` line, as a typed value."""
    content = {key: value for key, value in read_versioned(file).items() if key != "format"}
    return validate(content, schema, str(file))


def validate(content: object, schema: type[T], place: str) -> T:
    try:
        return TypeAdapter(schema).validate_python(content)
    except ValidationError as error:
        faults = (f"{place}: {'.'.join(map(str, fault['loc']))}: {fault['msg']}." for fault in error.errors())
        raise InputError("\n".join(faults)) from error
