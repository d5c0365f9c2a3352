"""Translate short lines with a pretrained model: Marian (Opus-MT), or a T5 that takes an instruction."""

from collections.abc import Sequence

import torch

from joblingua.languages import english_name
from joblingua.ml.devices import best_device, mixed_precision
from joblingua.ml.signs import Signs
from joblingua.writer.training.model.storage import load_seq2seq

BATCH_SIZE = 64


def translate_texts(model: str, texts: Sequence[str], source: str, target: str) -> list[str]:
    """Greedy translations, in the order of `texts`."""
    network, tokenizer = load_seq2seq(model)
    network.to(best_device()).eval()
    instruction = f"Translate {english_name(source)} to {english_name(target)}: "
    # The space keeps Marian's tokenizer from taking a leading `>>…<<` for a language tag.
    prefix = " " if network.config.model_type == "marian" else instruction
    signs = Signs(lambda sign: tokenizer.unk_token_id not in tokenizer.encode(sign))
    distinct = sorted(set(texts), key=lambda text: (len(text), text))
    translations: dict[str, str] = {}
    with torch.no_grad(), mixed_precision(network.device):
        for start in range(0, len(distinct), BATCH_SIZE):
            batch = distinct[start : start + BATCH_SIZE]
            prompts = [prefix + signs.plain(text) for text in batch]
            inputs = tokenizer(prompts, padding=True, return_tensors="pt").to(network.device)
            limit = inputs["input_ids"].shape[1] * 3 // 2 + 4
            pieces = network.generate(**inputs, do_sample=False, num_beams=1, max_new_tokens=limit)
            translations.update(zip(batch, tokenizer.batch_decode(pieces, skip_special_tokens=True), strict=True))
    return [translations[text] for text in texts]
