"""Find out in seconds, before any training, whether a pretrained model can be had."""

from pathlib import Path

from joblingua.errors import InputError

CONFIG = "config.json"
TIMEOUT_SECONDS = 10


def require_model(name: str, key: str) -> None:
    """Refuse a model that is neither a folder, nor cached, nor on the hub. `key` is the param that names it."""
    if (Path(name) / CONFIG).is_file():
        return
    from huggingface_hub import get_hf_file_metadata, hf_hub_url, try_to_load_from_cache

    try:
        if not isinstance(try_to_load_from_cache(name, CONFIG), str):
            get_hf_file_metadata(hf_hub_url(name, CONFIG), timeout=TIMEOUT_SECONDS)
    except Exception as error:  # The hub client raises its HTTP library's errors as well as its own.
        raise InputError(
            f"params.yaml: {key} is {name!r}, which is no model folder and cannot be downloaded "
            f"({type(error).__name__}). Check the name and the connection, or give a folder."
        ) from error
