"""Serve the import paths of earlier releases from `moved.toml`, each with a `DeprecationWarning`.

A module that is gone becomes an empty one. It, and a module that has lost some names, looks those up when asked.
"""

import sys
import tomllib
import warnings
from collections.abc import Sequence
from functools import cache, partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

PREFIX = "joblingua."


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("moved.toml").read_text(encoding="utf-8"))


@cache
def _old_modules() -> frozenset[str]:
    modules = {*_table()["modules"], *(name.rpartition(".")[0] for name in _table()["names"])}
    return frozenset(PREFIX + module for module in modules)


def new_places(module: str, name: str) -> list[tuple[str, str]]:
    """The modules that may now hold `name` of an old module, each with the name that it has there."""
    old = module.removeprefix(PREFIX)
    if moved := _table()["names"].get(f"{old}.{name}"):
        new_module, _, new_name = moved.rpartition(".")
        return [(PREFIX + new_module, new_name)]
    if f"{old}.{name}" in _table()["modules"]:
        return []  # A submodule, which the import system asks for next.
    return [(PREFIX + new_module, name) for new_module in _table()["modules"].get(old, [])]


def _look_up(module: str, name: str) -> Any:
    if name == "__all__":
        held = [vars(import_module(new_module)) for new_module, _ in new_places(module, name)]
        return [key for names in [vars(sys.modules[module]), *held] for key in names if not key.startswith("_")]
    for new_module, new_name in [] if name.startswith("__") else new_places(module, name):
        if hasattr(import_module(new_module), new_name):
            warnings.warn(f"{module}.{name} is now {new_module}.{new_name}.", DeprecationWarning, stacklevel=2)
            return getattr(sys.modules[new_module], new_name)
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


class _GoneModule:
    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        new_modules = " and ".join(new_module for new_module, _ in new_places(module.__name__, ""))
        warnings.warn(f"{module.__name__} is now {new_modules}.", DeprecationWarning, stacklevel=2)
        vars(module)["__getattr__"] = partial(_look_up, module.__name__)


class _ChangedModule(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = partial(_look_up, module.__name__)


class OldPaths:
    """A finder for `sys.meta_path`."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if not name.startswith(PREFIX) or name not in _old_modules():
            return None
        spec = PathFinder.find_spec(name, path)
        # A folder that holds nothing but an earlier release's `__pycache__` has no origin.
        if spec is None or spec.origin is None:
            loader: Any = _GoneModule()
            return ModuleSpec(name, loader, is_package=True)
        spec.loader = _ChangedModule(name, spec.origin)
        return spec
