"""Time the base model's updates on one CPU thread, with glibc keeping its memory, and on the GPU if there is one.

Run it in a project, after `dvc repro learn_bpe`. It times the model and the batches of the project's scale.
"""

import argparse
import multiprocessing
import os
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random

from joblingua.pipeline.params import scaled
from joblingua.translator.corpora.pairs import read_pairs
from joblingua.translator.training.examples import training_examples, validation_examples
from joblingua.translator.training.sockeye.options import Architecture, Training
from joblingua.translator.training.sockeye.training import TrainingJob, train_sockeye

GENERIC = Path("data/clean/generic")
BPE = Path("models/translator/bpe")
PAIRS = 20_000
KEEP_MEMORY = "glibc.malloc.mmap_max=0:glibc.malloc.trim_threshold=17179869184:glibc.malloc.hugetlb=1"
BASELINE = "one CPU thread"


def seconds_an_update(updates: int, on_gpu: bool) -> float | None:
    """The first quarter of the updates warms up and is not timed."""
    if not on_gpu:
        os.environ["CUDA_VISIBLE_DEVICES"] = ""
    import torch
    from torch.optim.optimizer import register_optimizer_step_post_hook

    if on_gpu and not torch.cuda.is_available():
        return None
    torch.set_num_threads(1)
    training = scaled("translator.base", Training).model_copy(
        update={"updates": updates, "checkpoint_interval": updates}
    )
    times: list[float] = []
    architecture = scaled("translator.architecture", Architecture)
    job = TrainingJob(architecture, training, BPE, seed=1)
    register_optimizer_step_post_hook(lambda *_: times.append(time.perf_counter()))
    pairs, rng = read_pairs(GENERIC), Random(1)
    examples = training_examples(rng.sample(pairs, min(PAIRS, len(pairs))), training.from_german_share, rng)
    with tempfile.TemporaryDirectory() as work, tempfile.TemporaryDirectory() as output:
        train_sockeye(job, examples, validation_examples(pairs, 10), Path(work), Path(output))
    timed = times[updates // 4 :]
    return (timed[-1] - timed[0]) / (len(timed) - 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cpu-updates", type=int, default=100)
    parser.add_argument("--gpu-updates", type=int, default=400)
    args = parser.parse_args()
    total = scaled("translator.base", Training).updates
    seconds = {}
    setups = {
        BASELINE: (args.cpu_updates, ""),
        "one CPU thread, keeping memory": (args.cpu_updates, KEEP_MEMORY),
        "GPU": (args.gpu_updates, ""),
    }
    for setup, (updates, tunables) in setups.items():
        os.environ["GLIBC_TUNABLES"] = tunables
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            if measured := process.submit(seconds_an_update, updates, setup == "GPU").result():
                seconds[setup] = measured
                print(
                    f"{setup}: {measured:.3f} s an update, so {measured * total / 60:.0f} min for {total} updates; "
                    f"{seconds[BASELINE] / measured:.2f} times the speed of {BASELINE}"
                )


if __name__ == "__main__":
    main()
