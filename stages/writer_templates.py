"""The template baseline: data/split -> models/writer/templates, and its lines in data/generated/templates."""

from pathlib import Path

from joblingua.files.atomic import new_folder, write_json
from joblingua.pipeline.stage import is_skipped, run_stage, skip
from joblingua.writer.training.paper.lines import DEV, TEST, TRAIN, load_lines, save_lines
from joblingua.writer.training.paper.templates import from_templates, learn_templates

SPLIT = Path("data/split/benefits")
PROBES = Path("data/split/places")
TEMPLATES = Path("models/writer/templates")
GENERATED = Path("data/generated/templates")


def main() -> None:
    if is_skipped(SPLIT):
        return skip("there are no benefit lines", TEMPLATES, GENERATED)
    templates = learn_templates(load_lines(SPLIT, TRAIN))
    with new_folder(TEMPLATES) as draft:
        write_json(draft / "templates.json", templates)
    lines = [*load_lines(SPLIT, DEV, TEST), *load_lines(PROBES)]
    with new_folder(GENERATED) as draft:
        save_lines(draft, (from_templates(line, templates) for line in lines))


if __name__ == "__main__":
    run_stage(main)
