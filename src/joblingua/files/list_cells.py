"""A cell that holds a list: as joblingua writes one, as pandas saves one, or as people type one."""

import ast
import json
import re


def list_items(cell: str, separators: str = r"[|;\n]") -> list[str]:
    """The items that are not empty. `separators` is the pattern between typed items."""
    items = stored_items(cell)
    return [item.strip() for item in (re.split(separators, cell) if items is None else items) if item.strip()]


def stored_items(cell: str) -> list[str] | None:
    """The items of a JSON or Python list, with the `label` of each of `extract`'s skills. None for other text."""
    if not cell.startswith(("[", "{")):
        return None
    try:
        try:
            values = json.loads(cell)
        except ValueError:
            # pandas writes an array to CSV without commas.
            values = ast.literal_eval(re.sub(r"(?<=['}])\s+(?=['{])", ", ", cell))
        values = values if isinstance(values, list) else [values]
        items = [one["label"] if isinstance(one, dict) else one for one in values if one is not None]
    except (ValueError, SyntaxError, TypeError, KeyError, RecursionError, MemoryError):
        return None
    return items if all(isinstance(item, str) for item in items) else None
