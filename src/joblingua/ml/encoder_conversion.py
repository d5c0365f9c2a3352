"""Convert a sentence-transformers model to CTranslate2's format. `Encoder` runs this module as a program."""

import json
import sys
from pathlib import Path
from typing import Any

from joblingua.errors import InputError
from joblingua.ml.weights import ModelSource

DETAILS, TOKENIZER = "encoder.json", "tokenizer.json"
POOLING = "1_Pooling/config.json"
FILES = ("config.json", "model*.safetensors*", "tokenizer*.json", "special_tokens_map.json", "vocab.txt", POOLING)
# XLM-RoBERTa is RoBERTa with another vocabulary. CTranslate2's loader of that name wants a classification head.
LOADERS = {
    "bert": "BertLoader",
    "camembert": "CamembertLoader",
    "distilbert": "DistilBertLoader",
    "roberta": "RobertaLoader",
    "xlm-roberta": "RobertaLoader",
}


def convert_encoder(name: str, folder: Path) -> None:
    source = _fetched(name)
    kind = json.loads((source / "config.json").read_text(encoding="utf-8")).get("model_type")
    if kind not in LOADERS:
        raise ValueError(f"it is a {kind} model, and not one of {', '.join(LOADERS)}")

    from ctranslate2.converters import transformers as converters

    # By its name if it has only a .bin file, which `_fetched` leaves on the hub.
    model = ModelSource(str(source) if any(source.glob("*.safetensors")) else name, "a sentence encoder")
    tokenizer, network = model.tokenizer(), model.network("AutoModel")
    spec = getattr(converters, LOADERS[kind])()(network, tokenizer)
    tokenizer.backend_tokenizer.save(str(folder / TOKENIZER), pretty=False)
    del tokenizer  # A quarter of the peak memory.
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(folder))
    config = network.config
    # RoBERTa's positions start at 2.
    details = {"dimensions": config.hidden_size, "tokens": config.max_position_embeddings - 2}
    (folder / DETAILS).write_text(json.dumps(details | {"pooling": _pooling(source)}), encoding="utf-8")


def _fetched(name: str) -> Path:
    if Path(name).is_dir():
        return Path(name)
    from huggingface_hub import snapshot_download

    return Path(snapshot_download(name, allow_patterns=list(FILES)))


def _pooling(source: Path) -> str:
    modes: dict[str, Any] = {}
    if (source / POOLING).is_file():
        modes = json.loads((source / POOLING).read_text(encoding="utf-8"))
    return "first" if modes.get("pooling_mode_cls_token") or modes.get("pooling_mode") == "cls" else "mean"


if __name__ == "__main__":
    try:
        convert_encoder(sys.argv[1], Path(sys.argv[2]))
    except KeyboardInterrupt:
        sys.exit(130)
    except InputError as error:
        print(error)
        sys.exit(1)
    except Exception as error:  # tokenizers and safetensors raise bare exceptions, and the hub its HTTP library's.
        cause = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
        print(f"{sys.argv[1]} cannot be loaded as a sentence encoder: {cause}. Check the name and the connection.")
        sys.exit(1)
