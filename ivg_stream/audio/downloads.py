"""Fetches a speech model once, and opens it."""

import importlib.util
from pathlib import Path
from typing import Any

from ivg_stream.common.errors import InputError, IvgStreamError

LIBRARIES = ("onnxruntime", "huggingface_hub", "gruut_lang_en")


def require_extra() -> None:
    if not all(map(importlib.util.find_spec, LIBRARIES)):
        raise InputError(
            '--voice needs the `voice` extra: run pip install ".[voice]" in the ivg-stream folder'
        )


def fetch(repository: str, name: str) -> Path:
    """A file that is in Hugging Face's cache is used with no look at the network."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if isinstance(cached := try_to_load_from_cache(repository, name), str):
        return Path(cached)
    try:
        return Path(hf_hub_download(repository, name))
    except Exception as error:  # Its HTTP client's errors come through as they are.
        raise IvgStreamError(
            f"cannot download the speech model {name} from {repository} on Hugging Face "
            f"({type(error).__name__}). Go online for the first voice run, or set HF_HOME to a folder that has it"
        ) from None


def open_model(repository: str, name: str) -> Any:
    """On one thread, so that it leaves a core to the clock and gives the same numbers every time."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(fetch(repository, name), options, ["CPUExecutionProvider"])
