"""What a reply's finish reason means, in any provider's spelling. An unknown one is never a good reply."""

import re
from typing import Literal

Stop = Literal["finished", "cut_off", "refused"]

_FINISHED = re.compile(
    "stop|stop_sequence|stop_token|end_turn|eos|eos_token|completed?|normal|need_more_input", re.I
)
_REFUSED = re.compile(
    "filter|refus|safe|sensitive|guardrail|moderat|toxic|policy|censor|bl[ao]cklist|blocked"
    "|recitation|prohibited|spii|rejected|armor|^input_|^generated_",
    re.I,
)
_FAILED = re.compile(
    "^error$|_error$|abort|cancel|fail|overload|^timeout$|insufficient_system_resource", re.I
)
_TOKEN_LIMIT = re.compile("^(model_)?length$|max_?(output_|new_|completion_)?tokens|token_limit", re.I)


def stop_for(ending: str) -> Stop | None:
    """What a reply's stated ending means. None: the server failed, and this is no reply at all."""
    if _FINISHED.fullmatch(ending):
        return "finished"
    if _FAILED.search(ending):
        return None
    return "refused" if _REFUSED.search(ending) else "cut_off"


def is_token_limit(ending: str) -> bool:
    return bool(_TOKEN_LIMIT.search(ending))
