"""Time whole-ad translation against the model's own toolkit: `sockeye.translate`, or a transformers `generate` loop.

Run it in a project, after `dvc repro export`. Ours is timed from raw ads to German ones. The toolkit gets every segment
that ours asked the model for, ready tokenised, sorted by length and in batches. Both have the same weights and beam,
one thread, and no ban on repeats, which Sockeye lacks. Imports and loading are not timed, and times are processor time.
"""

import argparse
import json
import os
import shutil
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from unittest.mock import patch

from project_ads import EXPORT, add_source_argument, foreign_ads

from joblingua.files.manifest import MANIFEST
from joblingua.files.reading import Row
from joblingua.pipeline.stage import last_made
from joblingua.translator.engines.decoder import Decoder
from joblingua.translator.engines.opening import open_export
from joblingua.translator.engines.pretrained.loading import load_network, load_tokenizer
from joblingua.translator.engines.pretrained.models import direction, read_models
from joblingua.translator.engines.sockeye.engine import ExportedEngine
from joblingua.translator.rows import translate_rows
from joblingua.translator.translating import AdTranslator

MODELS = [Path("models/translator", name) for name in ("base", "adapted", "readapted")]
BATCH = 32
WARM_UP_ADS = 10

Inputs = dict[str, list[list[str]]]
"""Tokenised segments, by source language."""


def open_without_ban(folder: Path) -> Any:
    shutil.copytree(EXPORT, folder, dirs_exist_ok=True)
    manifest = json.loads((folder / MANIFEST).read_bytes())
    manifest["decoding"]["no_repeat"] = 0
    (folder / MANIFEST).write_text(json.dumps(manifest))
    return open_export(folder)


def time_ours(engine: Any, ads: Sequence[dict[str, str]]) -> tuple[float, float, Inputs]:
    """All seconds, the seconds inside CTranslate2, and what the model was asked for."""
    asked, decoding = [], []
    translate, decode = engine.translate, Decoder.decode

    def noted(segments: Sequence[str], source: str, target: str) -> Any:
        asked.append((segments, source))
        return translate(segments, source, target)

    def timed(*arguments: Any) -> Any:
        start = time.process_time()
        outputs = decode(*arguments)
        decoding.append(time.process_time() - start)
        return outputs

    rows = [Row(number, ad["origin"], ad) for number, ad in enumerate(ads, 1)]
    with patch.object(engine, "translate", noted), patch.object(Decoder, "decode", timed):
        start = time.process_time()
        translate_rows(rows, AdTranslator(engine))
        seconds = time.process_time() - start
    inputs: Inputs = defaultdict(list)
    for segments, source in asked:
        inputs[source] += [part for segment in segments for part in engine.inputs(segment, source, "de")]
    return seconds, sum(decoding), inputs


def sorted_batches(inputs: Sequence[list[str]]) -> Iterator[list[list[str]]]:
    ordered = sorted(inputs, key=len)
    return (ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH))


def time_sockeye(model: Path, inputs: Inputs, beam: int) -> float:
    from sockeye import arguments, translate

    seconds, read_and_translate = [], translate.read_and_translate

    def timed(**options: Any) -> None:
        start = time.process_time()
        read_and_translate(**options)
        seconds.append(time.process_time() - start)

    parser = arguments.ConfigArgumentParser()
    arguments.add_translate_cli_args(parser)
    with tempfile.TemporaryDirectory() as folder, patch.object(translate, "read_and_translate", timed):
        lines = [" ".join(tokens) + "\n" for segments in inputs.values() for tokens in segments]
        Path(folder, "in").write_text("".join(lines), encoding="utf-8")
        flags = {"models": model, "input": f"{folder}/in", "output": f"{folder}/out", "beam-size": beam}
        flags |= {"batch-size": BATCH, "chunk-size": len(lines)}
        translate.run_translate(parser.parse_args(["--use-cpu", "--quiet", *(f"--{k}={v}" for k, v in flags.items())]))
    return seconds[0]


def time_transformers(name: str, inputs: Sequence[list[str]], beam: int) -> float:
    import torch

    network, tokenizer = load_network(name).eval(), load_tokenizer(name)
    start = time.process_time()
    for batch in sorted_batches(inputs):
        ids = tokenizer.pad({"input_ids": list(map(tokenizer.convert_tokens_to_ids, batch))}, return_tensors="pt")
        with torch.inference_mode():
            network.generate(**ids, num_beams=beam, do_sample=False, max_new_tokens=2 * len(batch[-1]) + 20)
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ads", type=int, default=100, help="how many test ads (default: 100)")
    add_source_argument(parser)
    args = parser.parse_args()
    os.environ |= {"OMP_NUM_THREADS": "1", "CUDA_VISIBLE_DEVICES": ""}
    with tempfile.TemporaryDirectory() as folder:
        engine = open_without_ban(Path(folder))
        time_ours(engine, foreign_ads(WARM_UP_ADS, ("dev",), args.without))
        ours, decoding, inputs = time_ours(engine, foreign_ads(args.ads, ("test",), args.without))
    model, beam = last_made(*MODELS), engine.decoding.beam
    if isinstance(engine, ExportedEngine):
        toolkit, theirs = "sockeye.translate", time_sockeye(model, inputs, beam)
    else:
        names, toolkit = read_models(model), "generate"
        theirs = sum(time_transformers(names[direction(code, "de")], part, beam) for code, part in inputs.items())
    print(f"{args.ads} ads, {sum(map(len, inputs.values()))} segments, {engine.decoding}")
    print(f"ours {ours:.1f} s, {toolkit} {theirs:.1f} s: {theirs / ours:.1f} times as fast")
    print(f"outside CTranslate2: {1 - decoding / ours:.1%} of our time")


if __name__ == "__main__":
    main()
