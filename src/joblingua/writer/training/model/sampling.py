"""Top-k sampling in batches, where each row's text depends on its own prompt and seed alone."""

import inspect
import random
from collections.abc import Sequence
from contextlib import nullcontext

import torch
from torch.nn.utils.rnn import pad_sequence

from joblingua.ml.devices import mixed_precision
from joblingua.writer.training.model.storage import TextModel

BATCH_SIZE = 128


def sample(model: TextModel, prompts: Sequence[str], seeds: Sequence[int], top_k: int, exact: bool = True) -> list[str]:
    """One text for each prompt. Unless `exact` it runs in bf16, whose rounding lets the batch change a row's draws."""
    model.network.eval()
    encoded = model.encode(prompts)
    order = sorted(range(len(encoded)), key=lambda row: len(encoded[row]))
    texts = [""] * len(encoded)
    for start in range(0, len(order), BATCH_SIZE):
        rows = order[start : start + BATCH_SIZE]
        with nullcontext() if exact else mixed_precision(model.network.device):
            pieces = _sample_batch(model, [encoded[row] for row in rows], [seeds[row] for row in rows], top_k)
        for row, ids in zip(rows, pieces, strict=True):
            texts[row] = model.tokenizer.decode(ids).strip()
    return texts


def pad(rows: Sequence[Sequence[int]], value: int, device: torch.device) -> torch.Tensor:
    return pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=value).to(device)


def draw(logits: torch.Tensor, uniforms: torch.Tensor, top_k: int) -> torch.Tensor:
    """Invert the top k's distribution: (rows, pieces) and (rows,) in [0, 1) -> (rows,)."""
    best = logits.topk(min(top_k, logits.shape[-1]))
    below = best.values.softmax(dim=-1).cumsum(dim=-1)[:, :-1] <= uniforms[:, None]
    return best.indices.gather(-1, below.sum(dim=-1, keepdim=True))[:, 0]


@torch.no_grad()
def _sample_batch(model: TextModel, prompts: list[list[int]], seeds: list[int], top_k: int) -> list[list[int]]:
    network, config = model.network, model.network.config
    device = network.device
    banned = [index for index in (config.pad_token_id, model.tokenizer.token_to_id("<unk>")) if index is not None]
    generators = [random.Random(seed) for seed in seeds]
    inputs = pad(prompts, config.pad_token_id, device)
    mask = inputs != config.pad_token_id
    states = network.encoder(input_ids=inputs, attention_mask=mask).last_hidden_state
    last = torch.full((len(prompts),), config.decoder_start_token_id, device=device)
    rows = list(range(len(prompts)))
    pieces: list[list[int]] = [[] for _ in prompts]
    ended: set[int] = set()
    # transformers renamed this argument within its fifth release.
    cache_name = "cache" if "cache" in inspect.signature(network.forward).parameters else "past_key_values"
    cache = None
    for _ in range(model.max_tokens):
        output = network(
            encoder_outputs=(states,),
            attention_mask=mask,
            decoder_input_ids=last[:, None],
            use_cache=True,
            **{cache_name: cache},
        )
        cache, logits = output[cache_name], output.logits[:, -1].float()
        logits[:, banned] = -torch.inf
        last = draw(logits, torch.tensor([generators[row].random() for row in rows], device=device), top_k)
        for row, piece in zip(rows, last.tolist(), strict=True):
            if piece == config.eos_token_id:
                ended.add(row)
            elif row not in ended:
                pieces[row].append(piece)
        going = [position for position, row in enumerate(rows) if row not in ended]
        if not going:
            break
        # Dropping rows copies the cache, so it waits until a fifth of them have ended.
        if len(going) <= 0.8 * len(rows):
            keep = torch.tensor(going, device=device)
            cache.batch_select_indices(keep)
            rows, states, mask, last = [rows[position] for position in going], states[keep], mask[keep], last[keep]
    return pieces
