"""Read a file with the options that a project keeps for others like it, if its headers fit them."""

import logging
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from joblingua.errors import InputError
from joblingua.files.cells import bare_name, follow
from joblingua.files.presets import built_in, load_preset
from joblingua.files.source import Source

log = logging.getLogger(__name__)

Records = Sequence[Mapping[str, Any]]
FirstRecords = Callable[[Source, Collection[str]], Records]
"""Reads the start of a source in which these columns are looked for."""


def with_suggestion(source: Source, columns: Collection[str], first_records: FirstRecords) -> Source:
    """`source` with the options of the suggestion that fits it best, for those `columns` alone. Its own options win."""
    wanted = set(map(bare_name, columns))
    best, best_fit = replace(source, suggested=()), 0.0
    label = ""
    for suggestion in () if source.preset else source.suggested:
        for trial in _trials(source, suggestion):
            all_columns = [*columns, *(column for column, _ in suggestion.mapping)]
            with suppress(InputError), _quietly():
                records = first_records(replace(trial, mapping=suggestion.mapping + source.mapping), all_columns)
                held = [pair for pair in suggestion.mapping if any(list(follow(one, pair[1])) for one in records)]
                if (fit := _fit(source, suggestion, held, records, wanted)) > best_fit:
                    best, best_fit, label = _merged(trial, suggestion, held, wanted), fit, suggestion.label
    if label:
        taken = [f"{path} as {column}" for column, path in best.mapping[len(source.mapping) :]]
        taken += [f"{column} {value} by default" for column, value in best.defaults[len(source.defaults) :]]
        log.info("%s is read as %s says%s.", source.name, label, f": {', '.join(taken)}" if taken else "")
    return best


def _trials(source: Source, suggestion: Source) -> list[Source]:
    """The same export may have been saved in another format, or in UTF-8."""
    encoding = source.encoding
    if encoding is None and suggestion.encoding and source.rows is None and not _is_utf8(source):
        encoding = suggestion.encoding
    plain = replace(source, encoding=encoding, preset=suggestion.preset, suggested=())
    as_stated = replace(plain, format=source.format or suggestion.format, records=source.records or suggestion.records)
    return [plain] if as_stated == plain else [as_stated, plain]


def _is_utf8(source: Source) -> bool:
    try:
        with source.open_text() as file:
            while text := file.read(1 << 20):
                if "\0" in text[:100]:
                    return False
    except UnicodeError:
        return False
    return True


def _fit(
    source: Source, suggestion: Source, held: Sequence[tuple[str, str]], records: Records, wanted: Collection[str]
) -> float:
    """0 for a file that is another one. `held` is the part of the suggestion's mapping that it has."""
    if suggestion.path == source.path:  # It is one of the data set's own files.
        return float("inf") if records else 0
    if suggestion.preset:
        preset = load_preset(suggestion.preset)
        has_fields = sum(any(list(follow(one, path)) for one in records) for path in preset.paths)
        is_it = any(map(preset.recognises, records)) if preset.recognise else 2 * has_fields > len(preset.paths)
        return len(held) + has_fields if is_it else 0
    if any(preset.recognises(records[0]) for preset in built_in() if records):
        # A known export shares `title` or `description` with many a file, which says nothing about its language.
        return len(held) if len(held) == len(suggestion.mapping) > 2 else 0
    usable = [pair for pair in suggestion.mapping if bare_name(pair[0]) in wanted]
    # A new file may lack the labels, or a field. An id alone says nothing about what a file holds.
    has_all_usable = set(usable) <= set(held) and any(column != "id" for column, _ in usable)
    has_most = 2 * len(held) > len(suggestion.mapping) and any(column != "id" for column, _ in set(usable) & set(held))
    return len(held) if has_all_usable or has_most else 0


def _merged(trial: Source, suggestion: Source, held: Sequence[tuple[str, str]], wanted: Collection[str]) -> Source:
    def adding(own: tuple[tuple[str, str], ...], pairs: Sequence[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
        free = set(wanted) - {bare_name(column) for column, _ in own}
        return own + tuple(pair for pair in pairs if bare_name(pair[0]) in free)

    return replace(
        trial,
        mapping=adding(trial.mapping, held),
        defaults=adding(trial.defaults, suggestion.defaults),
        empty=trial.empty + suggestion.empty,
    )


@contextmanager
def _quietly() -> Iterator[None]:
    """What a trial has to say is said again by the reading that counts."""
    readers = logging.getLogger(__package__)
    level = readers.level
    readers.setLevel(logging.ERROR)
    try:
        yield
    finally:
        readers.setLevel(level)
