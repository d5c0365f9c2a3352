"""Whether a stage's outputs belong to the params beside them, by `dvc.lock`.

`dvc repro STAGE` and `dvc exp run STAGE` leave the other track's scores as they were. Read with the new params, those
would pass for another variant's, or another data set's.
"""

from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, YAMLError

from joblingua.errors import InputError
from joblingua.pipeline.params import PARAMS, param

LOCK = "dvc.lock"


def is_outdated(root: Path, stage: str) -> bool:
    """Whether `stage`, or one before it, last ran with other params or inputs. Edited code does not count."""
    try:
        stages = YAML(typ="safe").load(root / LOCK)["stages"]
    except (OSError, YAMLError, KeyError, TypeError) as error:
        raise InputError(f"{LOCK} is missing or damaged. Run `dvc repro`.") from error
    params = param("", dict, root / PARAMS)
    made = {out["path"]: (name, out.get("md5")) for name, entry in stages.items() for out in entry.get("outs", [])}
    waiting, seen = [stage], set()
    while waiting:
        seen.add(name := waiting.pop())
        if name not in stages:
            return True
        if any(
            _differs(params, key, value) for key, value in stages[name].get("params", {}).get(PARAMS.name, {}).items()
        ):
            return True
        for dep in stages[name].get("deps", []):
            if dep["path"] in made:
                maker, digest = made[dep["path"]]
                if digest != dep.get("md5"):
                    return True
                waiting += [] if maker in seen or maker in waiting else [maker]
    return False


def _differs(params: Any, key: str, locked: Any) -> bool:
    parts = key.split(".")
    if parts[0] == "scales" and parts[1] != params.get("scale"):
        return True
    for part in parts:
        params = params.get(part) if isinstance(params, dict) else None
    return bool(params != locked)
