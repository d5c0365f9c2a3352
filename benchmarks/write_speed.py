"""Start-up time of `joblingua write`, and its speed against sampling a model for each line of each vacancy.

`write` is timed as a whole process, with start-up, reading, checking and output. The model is timed on the first
`--sampled` vacancies and scaled up; it samples in batches, and its imports and loading are not counted. Both use one
thread. The ratio is of processor time, which other work on the machine disturbs less than it does the clock.
"""

import argparse
import json
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from write_oracle import make_rows, save_rows

PLACES = Path(__file__).parents[1] / "data/raw/sample/places.txt"
STARTS = 7
TOP_K = 10


def time_write(table: Path) -> tuple[float, float]:
    """Seconds on the clock, and of processor time."""
    clock, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-m", "joblingua", "write", str(table)], stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.perf_counter() - clock, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def time_model(folder: Path, table: Path) -> tuple[float, float]:
    """Seconds on the clock, and of processor time."""
    import torch

    from joblingua.files.reading import read_rows
    from joblingua.vacancy.cells.parsing import parse_vacancy
    from joblingua.vacancy.fields import VACANCY_COLUMNS, section_fields
    from joblingua.writer.training.model.sampling import sample
    from joblingua.writer.training.model.storage import load_model, model_details
    from joblingua.writer.training.paper.prompts import PromptSettings, to_prompt

    torch.set_num_threads(1)
    model = load_model(folder)
    settings = PromptSettings(**model_details(folder)["prompts"])
    vacancies = map(parse_vacancy, read_rows(table, VACANCY_COLUMNS))
    prompts = [to_prompt(section_fields(v, section), settings) for v in vacancies for section in v.sections]
    sample(model, prompts[:4], range(4), TOP_K)
    clock, processor = time.perf_counter(), time.process_time()
    sample(model, prompts, range(len(prompts)), TOP_K)
    return time.perf_counter() - clock, time.process_time() - processor


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="the folder of a trained writer model")
    parser.add_argument("--vacancies", type=int, default=10_000)
    parser.add_argument("--sampled", type=int, default=256, help="how many of them the model is timed on")
    args = parser.parse_args()

    rows = make_rows(args.vacancies, PLACES.read_text(encoding="utf-8").splitlines(), random.Random(0))
    # In a language that it was not trained on, the model would ramble and seem slower than it is.
    rows = [row | {"language": ("nl", "en")[number % 2]} for number, row in enumerate(rows)]
    sampled = rows[: args.sampled]
    with tempfile.TemporaryDirectory() as folder:
        one, some, every = (Path(folder, f"{name}.csv") for name in ("one", "some", "every"))
        for table, chosen in ((one, rows[:1]), (some, sampled), (every, rows)):
            save_rows(table, chosen)
        start_clock, start_processor = map(
            statistics.median, zip(*(time_write(one) for _ in range(STARTS)), strict=True)
        )
        write_clock, write_processor = time_write(every)
        model_clock, model_processor = (seconds * len(rows) / len(sampled) for seconds in time_model(args.model, some))
    report = {
        "start_up_s": round(start_clock, 3),
        "start_up_processor_s": round(start_processor, 3),
        "vacancies": len(rows),
        "write_s": {"clock": round(write_clock, 2), "processor": round(write_processor, 2)},
        "model_sampled": len(sampled),
        "model_s_scaled": {"clock": round(model_clock), "processor": round(model_processor)},
        "ratio": round(model_processor / write_processor, 1),
    }
    print(json.dumps(report, indent=2))


if __name__ == "__main__":
    main()
