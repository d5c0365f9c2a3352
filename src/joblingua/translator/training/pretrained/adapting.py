"""Pretrained models as the start of an adaptation. Each is fine-tuned on the directions that it serves."""

import json
import shutil
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from statistics import geometric_mean

from joblingua.errors import InputError
from joblingua.files.atomic import write_json
from joblingua.tally import Tally
from joblingua.translator.corpora.pairs import Example
from joblingua.translator.engines.pretrained.loading import load_network
from joblingua.translator.engines.pretrained.models import Directions, direction, read_origins, write_models
from joblingua.translator.engines.pretrained.text import PretrainedText
from joblingua.translator.training.curves import CURVE
from joblingua.translator.training.ewc import Consolidation
from joblingua.translator.training.launching import launch
from joblingua.translator.training.pretrained.batches import BatchWriter, Encoded, as_tensors
from joblingua.translator.training.pretrained.job import DEV, EWC, JOB, TRAIN, TRAINED, Job
from joblingua.translator.training.pretrained.settings import FineTuning


@dataclass(frozen=True)
class PretrainedStart:
    base: Path
    training: FineTuning
    seed: int
    processes: int = 1
    _texts: dict[str, PretrainedText] = field(default_factory=dict, repr=False)

    @cached_property
    def _origins(self) -> Directions:
        return read_origins(self.base)

    def fits(self, text: str, language: str) -> bool:
        return self._text(self._origins[direction(language, "de")]).joins(text, language)

    def adapt(
        self,
        examples: Iterable[Example],
        validation: Sequence[Example],
        remembered: Sequence[Example],
        work: Path,
        output: Path,
    ) -> Tally:
        from joblingua.translator.training.pretrained.trainer import train

        # A model's folder is named after the first direction that it serves.
        folders = {name: work / way for way, name in reversed(self._origins.items())}
        tally = Tally()
        trained = self._write_batches(examples, folders, TRAIN, tally)
        if not trained:
            raise InputError(f"No training pair is left for the translator: {dict(tally.dropped)}.")
        self._write_batches(validation, folders, DEV, Tally())
        curve, perplexities = [], []
        for name in dict.fromkeys(self._origins[way] for way in sorted(trained)):
            folder = folders[name]
            if not (folder / CURVE).exists():
                job = Job(model=name, tuning=self.training, seed=self.seed, processes=self.processes)
                (folder / JOB).write_text(job.model_dump_json(), encoding="utf-8")
                self._consolidate(name, remembered, folder / EWC)
                launch(train, folder, self.processes)
            self._text(name).tokenizer.save_pretrained(shutil.copytree(folder / TRAINED, output / folder.name))
            points = json.loads((folder / CURVE).read_text(encoding="utf-8"))
            curve += [point | {"model": folder.name} for point in points]
            perplexities += [point["generic_perplexity"] for point in points[-1:] if "generic_perplexity" in point]
        write_json(output / CURVE, curve)
        adapted = {way: folders[self._origins[way]].name for way in sorted(trained)}
        scores = {"generic_perplexity": round(geometric_mean(perplexities), 2)} if perplexities else {}
        write_models(output, self._origins, adapted, **scores)
        return tally

    def _text(self, name: str) -> PretrainedText:
        if name not in self._texts:
            self._texts[name] = PretrainedText(name)
        return self._texts[name]

    def _write_batches(
        self, examples: Iterable[Example], folders: Mapping[str, Path], file: str, tally: Tally
    ) -> Counter[str]:
        """Give each model its examples, and count them by direction."""
        counts: Counter[str] = Counter()
        with ExitStack() as stack:
            writers = {}
            for name, folder in folders.items():
                folder.mkdir(exist_ok=True)
                writers[name] = stack.enter_context(BatchWriter(folder / file, self.training.batch_tokens))
            for example in examples:
                way = direction(example.source_language, example.target_language)
                if way not in self._origins:
                    tally.drop(f"no model for {way}")
                elif encoded := self._encode(example, self._origins[way], tally):
                    writers[self._origins[way]].add(encoded)
                    counts[way] += 1
        return counts

    def _encode(self, example: Example, name: str, tally: Tally) -> Encoded | None:
        text = self._text(name)
        source = text.source_tokens(example.source, example.source_language, example.target_language)
        target = text.target_tokens(example.target, example.target_language)
        if len(source) > text.limit or len(target) > text.longest_output(text.limit):
            tally.drop("too many tokens")
        elif text.tokenizer.unk_token in target:
            tally.drop("a character that the model cannot write")
        else:
            tally.keep()
            return text.tokenizer.convert_tokens_to_ids(source), text.tokenizer.convert_tokens_to_ids(target)
        return None

    def _consolidate(self, name: str, examples: Sequence[Example], file: Path) -> None:
        import torch

        own = (e for e in examples if self._origins.get(direction(e.source_language, e.target_language)) == name)
        if encoded := [ids for example in own if (ids := self._encode(example, name, Tally()))]:
            network = load_network(name).to("cuda" if torch.cuda.is_available() else "cpu")
            batches = (as_tensors([source], [target], network.config.pad_token_id) for source, target in encoded)
            losses = (network(**{key: ids.to(network.device) for key, ids in batch.items()}).loss for batch in batches)
            Consolidation.around(network, losses, self.training.ewc_weight).save(file)
