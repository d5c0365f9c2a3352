"""Store what a release makes, and what it offers to programs. README.md says how to run this."""

import argparse
import ast
import csv
import dataclasses
import enum
import gzip
import importlib
import inspect
import io
import json
import logging
import os
import re
import shutil
import sys
import tarfile
import tempfile
from contextlib import chdir, redirect_stdout, suppress
from itertools import cycle, islice, permutations
from pathlib import Path
from typing import TypeVar
from unittest import mock

from ruamel.yaml import YAML

import joblingua
from joblingua.cli.main import COMMANDS, main

LIBRARY = Path(joblingua.__file__).resolve().parent
CHECKOUT = LIBRARY.parents[1]

PROGRAMS = ("experiments.gate", "experiments.grid", "report.f1_table", "report.record")
RECORDS = ("writer-C-original", "translator-t5-small")
# A journal names its model's files by path, size and time of change.
FOLDER, MTIME_NS = "@FOLDER@", 1_700_000_000 * 10**9

ADS = """id,title,text,language,office
007,red dog,old house,en,Bern
008,sea,old dog and house,en,Thun
009,old sea,red sea,en,Chur
010,Hund,Das Haus ist rot.,de,Sion
"""
BOOK = """joblingua phrase book, format 1
# One phrase a shape, so that the lines do not depend on how a phrase is drawn.

[en salary range PERIOD]
At Acme you will earn {min_salary} to {max_salary} gross <per period>.

[en <per period>]
hour: per hour
month: a month

[en contract permanent]
Acme offers a permanent contract.

[nl hours range]
Bij Acme werk je {min_hours} tot {max_hours} uur per week.

[de location place]
Ihr Arbeitsort bei Acme ist {place}.

[en own words]
Acme

[nl own words]
Acme

[de own words]
Acme
"""
VACANCIES = """id,language,min_salary,max_salary,salary_period,currency,min_hours,max_hours,contract,place
a1,en,2800,3400,month,EUR,,,permanent,
a2,en,18,22,hour,GBP,,,,
a3,nl,,,,,32,40,,
a4,de,,,,,,,,Zürich
"""
DATASET = {
    "dataset.toml": """version = 1

[benefits]
files = "export.csv"
encoding = "cp1252"
empty = ["NA", "Geen salaris gevonden"]
map = { salary = "Salaris", text = "Regel" }
default = { section = "salary", language = "nl", salary_period = "month", hide_salary = false }

[[ads]]
files = "feeds/*.json"
records = "message.jobs"
map = { id = "ref", text = ["intro", "body.tasks"] }
default = { language = "de" }

[[ads]]
files = ["crawl.xml"]

[glossary]
files = "words.dat"
format = "plain-tsv"
""",
    "export.csv": "Salaris;Regel\r\n€ 2.450 - € 3.000;Een salaris van € 2.450 tot € 3.000 per maand\r\n"
    "Geen salaris gevonden;Een goed salaris\r\n",
    "feeds/monday.json": '{"message": {"jobs": [{"ref": "007", "field": "Care", "intro": "Wir suchen Sie.", '
    '"body": {"tasks": ["Pflegen", "Planen"]}}]}}\n',
    "crawl.xml": '<ads><ad id="17" lang="fr"><title>Cuisinier</title><entry>Vous préparez les repas.</entry><entry/>'
    "<entry>Lieu : Genève</entry></ad></ads>\n",
    "places.txt": "Delft\n's-Hertogenbosch\n",
    "generic/news.de-en.de": "Das Haus ist alt.\nDer Hund ist rot.\n",
    "generic/news.de-en.en": "The house is old.\nThe dog is red.\n",
    "generic/de-fr.tmx": '<tmx version="1.4"><header/><body><tu><tuv xml:lang="de-CH"><seg>Das Meer</seg></tuv>'
    '<tuv xml:lang="fr"><seg>La mer</seg></tuv></tu></body></tmx>\n',
    "domain.tsv": "id\tde\ten\tsplit\nd1\tWir suchen einen Koch.\tWe are looking for a cook.\ttrain\n",
    "terms.csv": "de,it\nKoch,cuoco\n",
    "words.dat": 'de\tfr\n"EFZ"\t"CFC"\n',
    "translations.jsonl": '{"id": "17", "title": "Koch", "text": "Sie bereiten die Mahlzeiten zu."}\n',
}


def store_json(file, value):
    text = json.dumps(value, indent=1, ensure_ascii=False)
    text = re.sub(r'\[\s+("[^"\n]*"(?:,\s+"[^"\n]*")*)\s+\]', lambda m: "[" + re.sub(r"\n\s*", " ", m[1]) + "]", text)
    file.write_text(text + "\n", encoding="utf-8")


def printed(*arguments):
    with redirect_stdout(io.StringIO()) as output:
        assert main(list(map(str, arguments))) == 0
    return output.getvalue()


def rows(*arguments):
    return [json.loads(line) for line in printed(*arguments).splitlines()]


def parameters(function):
    """Each as `name kind`, with a third word if it has a default."""
    return [
        f"{name} {found.kind.name.lower()}" + " optional" * (found.default is not found.empty)
        for name, found in inspect.signature(function).parameters.items()
    ]


def describe_class(cls):
    if issubclass(cls, enum.Enum):
        described = {"members": {name: member.value for name, member in cls.__members__.items()}}
    else:
        described = {}
        if not getattr(cls, "_is_protocol", False):
            with suppress(ValueError):  # An exception without its own __init__ has no signature.
                described["parameters"] = parameters(cls)
    ours = [base for base in cls.__mro__ if base.__module__.startswith("joblingua")]
    bases = [base for base in cls.__mro__[1:-1] if base in ours or base.__module__ == "builtins"]
    if dataclasses.is_dataclass(cls):
        fields = [field.name for field in dataclasses.fields(cls)]
    else:
        fields = list(getattr(cls, "model_fields", None) or getattr(cls, "_fields", ()))
    names = {name for base in ours for name in vars(base) if not name.startswith("_") or name == "__call__"}
    names = sorted(names - {*fields, *described.get("members", ()), "model_config", "model_post_init"})
    methods = {name: parameters(getattr(cls, name)) for name in names if is_function(getattr(cls, name))}
    optional = {
        "bases": [f"{base.__module__}:{base.__name__}" for base in bases if not base.__name__.startswith("_")],
        "fields": [name for name in fields if not name.startswith("_")],
        "methods": methods,
        "attributes": [name for name in names if name not in methods],
    }
    return described | {key: value for key, value in optional.items() if value}


def is_function(value):
    return callable(value) and (inspect.isfunction(inspect.unwrap(value)) or inspect.ismethod(value))


def describe_module(name, file):
    module = importlib.import_module(name)
    described = {"functions": {}, "classes": {}, "constants": []}
    for node in ast.parse(file.read_text(encoding="utf-8")).body:
        if isinstance(node, ast.FunctionDef) and not node.name.startswith("_"):
            described["functions"][node.name] = parameters(getattr(module, node.name))
        elif isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
            described["classes"][node.name] = describe_class(getattr(module, node.name))
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in ast.walk(node):
                if isinstance(target, ast.Name) and isinstance(target.ctx, ast.Store) and target.id in vars(module):
                    value = getattr(module, target.id)
                    own_logger = isinstance(value, logging.Logger) and value.name == name
                    if not (target.id.startswith("_") or own_logger or isinstance(value, TypeVar)):
                        described["constants"].append(target.id)
    return {key: value for key, value in described.items() if value}


def modules():
    files = (file for file in sorted(LIBRARY.rglob("*.py")) if file.stem != "__main__")
    names = {".".join(file.relative_to(LIBRARY.parent).with_suffix("").parts): file for file in files}
    names = {name.removesuffix(".__init__"): file for name, file in names.items()}
    return {name: describe_module(name, file) for name, file in names.items()}


def example_values(action):
    """The words that may follow a flag, for each way of using it."""
    if action.nargs == 0:
        return [[]]
    values = action.choices or ["3" if action.type is int else "a=b" if "=" in (action.metavar or "") else "x"]
    return [[value] for value in values] + [[]] * (action.nargs in ("?", "*"))


def describe_parser(parser):
    actions = [action for action in parser._actions if action.dest != "help"]
    needed = [action for action in actions if not action.option_strings]
    return {
        "positionals": [word for action in needed for word in example_values(action)[0]],
        "flags": [
            [flag, *value] for action in actions for flag in action.option_strings for value in example_values(action)
        ],
    }


def commands():
    found = {}
    for name in COMMANDS:
        importlib.import_module(f"joblingua.cli.{name}").add_arguments(parser := argparse.ArgumentParser())
        found[name] = describe_parser(parser)
    return found


def programs():
    found = {}
    for name in PROGRAMS:
        with mock.patch.object(argparse.ArgumentParser, "parse_args", autospec=True, side_effect=SystemExit) as parse:
            with suppress(SystemExit):
                importlib.import_module(f"joblingua.{name}").main()
            found[f"joblingua.{name}"] = describe_parser(parse.call_args.args[0])
    return found


def key_paths(value, above=()):
    """The items of a list count as the list itself."""
    if isinstance(value, dict) and value:
        for key, inner in value.items():
            yield from key_paths(inner, (*above, key))
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        for item in value:
            yield from key_paths(item, above)
    else:
        yield above


def metric_key(file, path):
    """With `*` for a name that comes from the data, such as a test set, a job field or a kind of fact."""
    parts = ["*" if above in ("classes", "kinds") else part for above, part in zip(("", *path), path, strict=False)]
    if file.endswith("translator/details.json") and parts[2] != "all":
        parts[2] = "*"
    if file.endswith("writer/details.json") and parts[0] == "lines":
        parts[2] = "*"
    if len(parts) > 1 and parts[-2] in ("dropped", "noted"):  # Only the reasons that came up are listed.
        parts.pop()
    return "/".join(parts)


def metric_keys():
    found = {}
    for file in sorted((CHECKOUT / "metrics").rglob("*.*")):
        name, text = file.relative_to(CHECKOUT).as_posix(), file.read_text(encoding="utf-8")
        if file.suffix == ".csv":
            found[name] = next(csv.reader(text.splitlines()))
        else:
            found[name] = sorted({metric_key(name, path) for path in key_paths(json.loads(text))})
    return found


def freeze_public(output):
    public = {
        "commands": commands(),
        "programs": programs(),
        "params": ["/".join(path) for path in key_paths(YAML(typ="safe").load(CHECKOUT / "params.yaml"))],
        "metrics": metric_keys(),
        "modules": modules(),
    }
    store_json(output / "public.json", public)


def freeze_project(output):
    printed("init", "project")
    shutil.copyfile("project/params.yaml", output / "params.yaml")
    with gzip.GzipFile(output / "project.tar.gz", "wb", mtime=0) as packed, tarfile.open(None, "w", packed) as archive:
        for file in sorted(Path("project").rglob("*")):
            name = file.relative_to("project").as_posix()
            if file.is_file() and not name.startswith((".git/", ".dvc/tmp/")):
                entry = tarfile.TarInfo(name)
                entry.size = file.stat().st_size
                archive.addfile(entry, io.BytesIO(file.read_bytes()))


def freeze_dataset(output):
    from joblingua.pipeline.dataset import find_tables, ingest_table
    from joblingua.pipeline.ingested import read_ingested

    for name, text in DATASET.items():
        (file := output / "dataset" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text.encode("cp1252" if name == "export.csv" else "utf-8"))
    shutil.copytree(output / "dataset", "data/raw/mine")
    tables = {}
    for name, sources in find_tables("mine").items():
        (folder := Path("ingested", name)).mkdir(parents=True)
        ingest_table(name, sources, folder)
        tables[name] = [{key: cell for key, cell in row.items() if key != "origin"} for row in read_ingested(folder)]
    return tables


def export_sockeye(folder):
    import tiny_translator
    from joblingua.translator.exporting import export_model

    for made in (Path("bpe"), Path("sockeye"), folder):
        made.mkdir(parents=True)
    packaging = tiny_translator.prepare(Path("bpe").absolute())
    export_model(tiny_translator.train(packaging, Path("sockeye").absolute()), packaging, folder)


def export_pretrained(folder):
    """By relative paths, since an export names the model that it started from."""
    from joblingua.translator.exporting import export_model
    from joblingua.translator.packaging import Packaging
    from tiny_pretrained import tiny_marian

    tests = importlib.import_module("translator.test_pretrained")
    adapted = tests.adapt(Path("pretrained"), {"en-de": tiny_marian(Path("tiny-marian"), tests.TEXTS)})
    folder.mkdir()
    export_model(adapted, Packaging(folder, folder, ["en"], tests.GREEDY, False, "toy"), folder)


def freeze_models(output):
    from joblingua.classifier.calibration import Calibration, models_digest
    from joblingua.classifier.stored import train_classifier
    from joblingua.scoring.items import Item

    models, ads = output / "models", output / "ads.csv"
    export_sockeye(models / "sockeye")
    export_pretrained(models / "pretrained")
    for name in ("classifier", "calibration"):
        (models / name).mkdir()
    texts = ["Hund Haus", "Meer", "alt Haus", "rot Meer", "rot Hund", "alt Meer", "Hund und Meer", "Haus am Meer"]
    train_classifier(texts, ["Land", "See"] * 4, 1, "toy", models / "classifier")
    items = [
        Item("model", "dev", "en", "en", str(n), "Land", "Land" if n % 3 and n > 5 else "See", 0.5 + n / 62)
        for n in range(30)
    ]
    Calibration.fit(items).save(models / "calibration", models_digest(models / "sockeye", models / "classifier"))
    ads.write_text(ADS, encoding="utf-8")
    return {
        "translate": {
            name: rows("translate", ads, "--model", models / name, "--keep", "office")
            for name in ("sockeye", "pretrained")
        },
        "classify": rows("classify", ads, "--model", models / "sockeye", "--classifier", models / "classifier"),
    }


def freeze_journals(output):
    """Interrupt each command in its second batch, and then let it finish."""
    from joblingua.serving.job import TranslationJob

    texts = islice(cycle(map(" ".join, permutations(["red", "old", "dog", "house", "sea"], 2))), 110)
    (output / "journals").mkdir()
    table = "id,language,text\n" + "".join(f"j{number},en,{text}\n" for number, text in enumerate(texts))
    for folder in (Path(), output / "journals"):
        (folder / "many.csv").write_text(table, encoding="utf-8")
    for file in shutil.copytree(output / "models", Path("models")).rglob("*"):
        os.utime(file, ns=(MTIME_NS, MTIME_NS))
    translate, found = TranslationJob.__call__, {}

    def interrupted(job, batch):
        if batch[0].number > 1:
            raise KeyboardInterrupt
        return translate(job, batch)

    for name, more in {"translate": [], "classify": ["--classifier", "models/classifier"]}.items():
        command = [name, "many.csv", "--model", "models/sockeye", *more, "-o", "out.jsonl"]
        with mock.patch.object(TranslationJob, "__call__", interrupted):
            assert main(command) == 130
        journal = Path(".out.jsonl.journal").read_text(encoding="utf-8").replace(str(Path.cwd()), FOLDER)
        (output / "journals" / f"{name}.jsonl").write_text(journal, encoding="utf-8")
        printed(*command)
        done = [json.loads(line) for line in Path("out.jsonl").read_text(encoding="utf-8").splitlines()]
        found[name] = {"command": command, "mtime_ns": MTIME_NS, "unfinished": done[100:]}
    return found


def freeze_books(output):
    from joblingua.writer.phrase_book import read_book, write_book

    (books := output / "books").mkdir()
    (books / "edited.txt").write_text(BOOK, encoding="utf-8")
    (books / "vacancies.csv").write_text(VACANCIES, encoding="utf-8")
    write_book(books / "written.txt", read_book(books / "edited.txt"))
    return rows("write", books / "vacancies.csv", "--model", books / "edited.txt")


def freeze_records(output):
    """The release's committed records, with the point estimates in its tables. Intervals depend on the draws."""
    figures = {}
    for name in RECORDS:
        record = shutil.copytree(CHECKOUT / "results" / name, output / "records" / name)
        table_rows = [line for line in printed("report", record, "--markdown").splitlines() if line.startswith("|")]
        figures[name] = sorted(set(re.findall(r"\| \**(\d+\.\d+)", "\n".join(table_rows))))
    return figures


def freeze(output):
    output.mkdir()
    sys.path.insert(0, str(CHECKOUT / "tests"))
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        freeze_project(output)
        expected = {"dataset": freeze_dataset(output), "write": freeze_books(output), "records": freeze_records(output)}
        freeze_public(output)
        expected |= freeze_models(output)
        expected["journals"] = freeze_journals(output)
        store_json(output / "expected.json", expected)
    for file in filter(Path.is_file, output.rglob("*")):
        content = gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
        if leaked := [str(path) for path in (scratch, output, CHECKOUT, sys.prefix) if os.fsencode(path) in content]:
            sys.exit(f"error: {file} holds the path {leaked[0]}.")


if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("output", type=Path, help="a new folder, such as tests/released/v2")
    freeze(arguments.parse_args().output.resolve())
