"""Training batches of like lengths, in a file that is mapped into memory and so may be of any size."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from types import TracebackType
from typing import Any

import pyarrow

IGNORED = -100
POOL_EXAMPLES = 50_000
SCHEMA = pyarrow.schema({"source": pyarrow.list_(pyarrow.int32()), "target": pyarrow.list_(pyarrow.int32())})

Encoded = tuple[list[int], list[int]]


class BatchWriter:
    """Each batch holds about `batch_tokens` tokens on its longer side, padding included."""

    def __init__(self, file: Path, batch_tokens: int) -> None:
        self._writer = pyarrow.ipc.new_file(str(file), SCHEMA)
        self._batch_tokens = batch_tokens
        self._pool: list[Encoded] = []

    def __enter__(self) -> "BatchWriter":
        return self

    def __exit__(self, kind: object, error: object, trace: TracebackType | None) -> None:
        self._flush()
        self._writer.close()

    def add(self, example: Encoded) -> None:
        self._pool.append(example)
        if len(self._pool) == POOL_EXAMPLES:
            self._flush()

    def _flush(self) -> None:
        for batch in _of_like_length(self._pool, self._batch_tokens):
            self._writer.write_batch(pyarrow.record_batch(list(zip(*batch, strict=True)), schema=SCHEMA))
        self._pool = []


class Batches:
    """A torch data set whose items are whole batches."""

    def __init__(self, file: Path, pad: int) -> None:
        self._reader = pyarrow.ipc.open_file(pyarrow.memory_map(str(file)))
        self._pad = pad

    def __len__(self) -> int:
        return int(self._reader.num_record_batches)

    def __getitem__(self, index: int) -> dict[str, Any]:
        batch = self._reader.get_batch(index).to_pydict()
        return as_tensors(batch["source"], batch["target"], self._pad)


def as_tensors(sources: Sequence[list[int]], targets: Sequence[list[int]], pad: int) -> dict[str, Any]:
    import torch
    from torch.nn.utils.rnn import pad_sequence

    ids = pad_sequence(list(map(torch.tensor, sources)), batch_first=True, padding_value=pad)  # (examples, length)
    labels = pad_sequence(list(map(torch.tensor, targets)), batch_first=True, padding_value=IGNORED)
    return {"input_ids": ids, "attention_mask": ids != pad, "labels": labels}


def _of_like_length(pool: Sequence[Encoded], batch_tokens: int) -> Iterator[list[Encoded]]:
    def length(example: Encoded) -> int:
        return max(map(len, example))

    batch: list[Encoded] = []
    # The hash spreads an oversampled example's copies, and mixes the corpora, among examples of one length.
    for _, example in sorted(enumerate(pool), key=lambda item: (length(item[1]), hash((item[0], 1)))):
        if batch and (len(batch) + 1) * length(example) > batch_tokens:
            yield batch
            batch = []
        batch.append(example)
    if batch:
        yield batch
