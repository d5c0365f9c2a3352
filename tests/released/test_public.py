"""Every name, argument, flag, param and metric key of the release is still there. Additions are free."""

import argparse
import csv
import inspect
import json
import pkgutil
import sys
from contextlib import suppress
from fnmatch import fnmatchcase
from importlib import import_module
from pathlib import Path

import pytest
from ruamel.yaml import YAML

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")

ROOT = Path(__file__).parents[2]
PUBLIC = json.loads((Path(__file__).parent / "v1/public.json").read_text(encoding="utf-8"))


def broken_calls(released, function):
    """Why a call that suited the `released` parameters fails now, or hands a value to another parameter."""
    old = [parameter.split() for parameter in released]
    positional = [name for name, kind, *_ in old if kind.startswith("positional")]
    unnamed = [name for name, kind, *_ in old if kind == "positional_only"]
    named = [name for name, kind, *_ in old if kind in ("positional_or_keyword", "keyword_only")]
    required = [name for name, _, *optional in old if not optional]
    kinds = {kind for _, kind, *_ in old}
    more_values = ["*"] * 2 * ("var_positional" in kinds)
    more_names = ["any_other_name"] * ("var_keyword" in kinds)
    calls = [
        (positional + more_values, [name for name in named if name not in positional] + more_names),
        (unnamed, named),
        ([name for name in unnamed if name in required], [name for name in named if name in required]),
    ]
    signature = inspect.signature(function)
    for values, names in calls:
        try:
            bound = signature.bind(*values, **{name: name for name in names}).arguments
        except TypeError as error:
            yield str(error)
            continue
        for name, value in bound.items():
            if isinstance(value, str) and value != name and value not in unnamed:
                yield f"{name} has taken the place of {value}"


@pytest.mark.parametrize(
    ("function", "breaks"),
    [
        (lambda a, b=1, *, c=2: None, False),
        (lambda a=0, b=1, c=2, d=3, *, e=4: None, False),
        (lambda a, b=1: None, True),
        (lambda a, b, *, c=2: None, True),
        (lambda a, d=0, b=1, *, c=2: None, True),
        (lambda a, *, b=1, c=2: None, True),
        (lambda a, /, b=1, *, c=2: None, True),
        (lambda z, b=1, *, c=2: None, True),
        (lambda a, b=1, *, c=2, d: None, True),
    ],
)
def test_additions_are_told_from_breaks(function, breaks):
    released = ["a positional_or_keyword", "b positional_or_keyword optional", "c keyword_only optional"]
    assert bool(list(broken_calls(released, function))) == breaks


def broken_functions(owner, released):
    for name, parameters in released.items():
        if not hasattr(owner, name):
            yield f"{name} is gone"
        else:
            yield from (f"{name}: {fault}" for fault in broken_calls(parameters, getattr(owner, name)))


def broken_class(cls, released):
    if "parameters" in released:
        yield from broken_calls(released["parameters"], cls)
    yield from broken_functions(cls, released.get("methods", {}))
    present = {*dir(cls), *(name for base in cls.__mro__ for name in inspect.get_annotations(base))}
    for name in [*released.get("fields", ()), *released.get("attributes", ())]:
        if name not in present:
            yield f"{name} is gone"
    for name, value in released.get("members", {}).items():
        if name not in cls.__members__ or cls[name].value != value:
            yield f"{name} is no longer {value!r}"
    for base in released.get("bases", ()):
        if pkgutil.resolve_name(base) not in cls.__mro__:
            yield f"it is no longer a {base}"


@pytest.mark.parametrize("name", PUBLIC["modules"])
def test_a_module_keeps_its_names_and_signatures(name):
    module, released = import_module(name), PUBLIC["modules"][name]
    classes = released.get("classes", {})
    faults = [f"{name} is gone" for name in [*released.get("constants", ()), *classes] if not hasattr(module, name)]
    faults += broken_functions(module, released.get("functions", {}))
    for name, described in classes.items():
        if hasattr(module, name):
            faults += [f"{name}: {fault}" for fault in broken_class(getattr(module, name), described)]
    assert faults == []


class Parsed(BaseException):
    """Stops a command between reading its arguments and doing its work."""


@pytest.fixture
def refused(monkeypatch):
    """Gives the command lines of the release that a `main` function does not accept."""
    parse = argparse.ArgumentParser.parse_args

    def parse_and_stop(*arguments, **options):
        raise Parsed(parse(*arguments, **options))

    def accepts(main, words):
        monkeypatch.setattr(sys, "argv", ["joblingua", *words])
        try:
            with suppress(SystemExit):
                main()
        except Parsed:
            return True
        return False

    def refused(main, released, *command):
        lines = [[*command, *released["positionals"], *flag] for flag in [[], *released["flags"]]]
        return [words for words in lines if not accepts(main, words)]

    monkeypatch.setattr(argparse.ArgumentParser, "parse_args", parse_and_stop)
    return refused


@pytest.mark.parametrize("name", PUBLIC["commands"])
def test_a_command_accepts_its_flags(name, refused):
    main = import_module("joblingua.cli.main").main
    assert refused(main, PUBLIC["commands"][name], name) == []
    assert refused(main, PUBLIC["commands"][name], name, "--no-such-flag")


@pytest.mark.parametrize("name", PUBLIC["programs"])
def test_a_program_accepts_its_flags(name, refused):
    assert refused(import_module(name).main, PUBLIC["programs"][name]) == []


def has_key(value, parts):
    if isinstance(value, list) and parts:
        return any(has_key(item, parts) for item in value)
    if not parts:
        return True
    found = [inner for key, inner in value.items() if fnmatchcase(key, parts[0])] if isinstance(value, dict) else []
    return any(has_key(inner, parts[1:]) for inner in found)


def test_params_keep_their_keys():
    params = YAML(typ="safe").load(ROOT / "params.yaml")
    assert [key for key in PUBLIC["params"] if not has_key(params, key.split("/"))] == []


@pytest.mark.parametrize("name", PUBLIC["metrics"])
def test_the_committed_metrics_keep_their_keys(name):
    text = (ROOT / name).read_text(encoding="utf-8")
    metrics = list(csv.DictReader(text.splitlines())) if name.endswith(".csv") else json.loads(text)
    assert [key for key in PUBLIC["metrics"][name] if not has_key(metrics, key.split("/"))] == []
