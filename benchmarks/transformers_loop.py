"""What one would write with transformers alone: sort the texts by length, and run the model on batches of them.

It shares no code with joblingua. The speed benchmarks run it as their baseline.
"""

import argparse
import json
from pathlib import Path
from typing import Any

import torch
import transformers

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
BATCH = 128 if DEVICE == "cuda" else 32
ENCODER_TOKENS = 128


def translate(network: Any, tokenizer: Any, texts: list[str], beam: int) -> list[str]:
    prompt = "translate English to German: " if network.config.model_type in ("t5", "mt5") else ""
    batch = tokenizer([prompt + text for text in texts], padding=True, return_tensors="pt").to(DEVICE)
    longest = 2 * batch["input_ids"].shape[1] + 20
    ids = network.generate(**batch, num_beams=beam, do_sample=False, max_new_tokens=longest)
    return list(tokenizer.batch_decode(ids, skip_special_tokens=True))


def embed(network: Any, tokenizer: Any, texts: list[str]) -> list[list[float]]:
    batch = tokenizer(texts, padding=True, truncation=True, max_length=ENCODER_TOKENS, return_tensors="pt").to(DEVICE)
    mask = batch["attention_mask"].unsqueeze(-1)  # texts, tokens, 1
    return list(((network(**batch).last_hidden_state * mask).sum(1) / mask.sum(1)).tolist())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=("translate", "embed"))
    parser.add_argument("model")
    parser.add_argument("input", type=Path, help="JSON lines with `text`, and optionally `title`")
    parser.add_argument("output", type=Path)
    parser.add_argument("--beam", type=int, default=4)
    args = parser.parse_args()
    rows = map(json.loads, args.input.read_text(encoding="utf-8").splitlines())
    texts = [f"{row.get('title') or ''}\n{row['text']}".strip() for row in rows]
    kind = transformers.AutoModelForSeq2SeqLM if args.task == "translate" else transformers.AutoModel
    network = kind.from_pretrained(args.model, dtype="float32").to(DEVICE).eval()
    tokenizer = transformers.AutoTokenizer.from_pretrained(args.model)
    ordered = sorted(texts, key=lambda text: len(tokenizer.encode(text, truncation=True)))
    results: dict[str, Any] = {}
    with torch.inference_mode():
        for start in range(0, len(ordered), BATCH):
            batch = ordered[start : start + BATCH]
            if args.task == "translate":
                results.update(zip(batch, translate(network, tokenizer, batch, args.beam), strict=True))
            else:
                results.update(zip(batch, embed(network, tokenizer, batch), strict=True))
    args.output.write_text("".join(json.dumps({"text": results[text]}) + "\n" for text in texts), encoding="utf-8")


if __name__ == "__main__":
    main()
