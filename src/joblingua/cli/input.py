"""Where a command's rows come from: FILE or standard input, and the options that say how to read it."""

import argparse
from pathlib import Path

from joblingua.files.presets import NAMES
from joblingua.files.reading import FORMATS
from joblingua.files.source import Source
from joblingua.pipeline.project_sources import project_sources


def add_input_arguments(parser: argparse.ArgumentParser, holds: str = "a table") -> None:
    """`holds` says in the help what FILE is, such as `a table of vacancies`."""
    parser.add_argument("file", type=Path, metavar="FILE", help=f"{holds}; - is standard input")
    reading = parser.add_argument_group("reading FILE")
    reading.add_argument(
        "--preset",
        metavar="NAME_OR_FILE",
        help=f"read FILE as this export ({', '.join(NAMES)}), or by a preset file (default: recognise it)",
    )
    reading.add_argument(
        "--map",
        action="append",
        default=[],
        type=_pair,
        metavar="COLUMN=NAME",
        help="take COLUMN from the header or dotted path NAME; repeat it for one COLUMN to join fields",
    )
    reading.add_argument(
        "--default",
        action="append",
        default=[],
        type=_pair,
        metavar="COLUMN=VALUE",
        help="fill COLUMN where it is empty or absent; may be repeated",
    )
    reading.add_argument(
        "--empty", action="append", default=[], metavar="WORD", help="read such a cell as empty; may be repeated"
    )
    reading.add_argument(
        "--records", metavar="PATH", help="the list of records in JSON (message.jobs), their XML element, or a sheet"
    )
    reading.add_argument("--encoding", metavar="NAME", help="such as cp1252 or utf-16 (default: UTF-8)")
    reading.add_argument(
        "--format",
        choices=FORMATS,
        metavar="NAME",
        help="csv, tsv, plain-tsv, xlsx, json, jsonl, parquet, xml or html (default: by the extension)",
    )


def source_from_arguments(args: argparse.Namespace) -> Source:
    return Source(
        args.file,
        format=args.format,
        encoding=args.encoding,
        records=args.records,
        mapping=tuple(args.map),
        defaults=tuple(args.default),
        empty=tuple(args.empty),
        preset=getattr(args, "preset", None),
        suggested=project_sources(args.file),
    )


def _pair(argument: str) -> tuple[str, str]:
    column, _, value = (part.strip() for part in argument.partition("="))
    if not (column and value):
        raise argparse.ArgumentTypeError(f"{argument!r} needs a column, an equals sign and a name or value")
    return column, value
