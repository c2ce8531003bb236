"""Reads token counts, in any provider's spelling."""

from typing import Any

from ivg_stream.adapters.json_text import count
from ivg_stream.adapters.protocol import Usage

# Each is a list of names, of which the first with a count is read. `APART` ones are not within the main count.
_INPUT = "prompt_tokens input_tokens promptTokenCount inputTokens"
_INPUT_APART = "cache_read_input_tokens cache_creation_input_tokens toolUsePromptTokenCount"
_OUTPUT = "completion_tokens output_tokens candidatesTokenCount responseTokenCount outputTokens"
_TOTAL = "total_tokens totalTokenCount totalTokens"
_THINKING_APART = "thoughtsTokenCount thinking_tokens"
_THINKING = (
    "completion_tokens_details.reasoning_tokens output_tokens_details.reasoning_tokens "
    f"output_token_details.reasoning_tokens reasoning_tokens reasoningTokens {_THINKING_APART}"
)
_CACHED = (
    "prompt_tokens_details.cached_tokens input_tokens_details.cached_tokens input_token_details.cached_tokens "
    "cached_tokens prompt_cache_hit_tokens cache_read_input_tokens cachedContentTokenCount"
)


def _first(usage: Any, names: str) -> int:
    return next((number for name in names.split() if (number := count(usage, *name.split(".")))), 0)


def thinking_tokens(usage: Any) -> int:
    return _first(usage, _THINKING)


def read_usage(usage: Any) -> Usage | None:
    """None if nothing is counted: gateways that do not count send zeros."""
    input, output, total = (_first(usage, names) for names in (_INPUT, _OUTPUT, _TOTAL))
    if not count(usage, "prompt_tokens"):
        input += sum(count(usage, name) for name in _INPUT_APART.split())
    # Some count thinking within the output and some beside it. Where there is a total, it tells which.
    thinking = thinking_tokens(usage)
    if thinking > output or (_first(usage, _THINKING_APART) and not total):
        output += thinking
    if input:
        output = max(output, total - input)
    elif output:
        input = max(0, total - output)
    return Usage(input, output, min(input, _first(usage, _CACHED))) if input or output else None
