"""Times an endpoint on the requests of real episodes."""

from collections.abc import Callable, Sequence
from itertools import cycle

from ivg_stream.bench.jobs import open_models, play_job
from ivg_stream.bench.runner import Runner
from ivg_stream.common.errors import IvgStreamError
from ivg_stream.runtime.events import Replied
from ivg_stream.users.events import Event


class _Enough(Exception):
    """Ends the episode under way."""


async def time_calls(runner: Runner, calls: int, on_call: Callable[[], None] = lambda: None) -> list[Replied]:
    """Plays the runner's first arm, keeping no record, until that many calls have ended."""
    jobs, replies = [job for _, job in runner.jobs(runner.arms[0])], list[Replied]()

    def keep(events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, Replied):
                replies.append(event)
                on_call()
        if len(replies) >= calls:
            raise _Enough

    async with open_models(jobs) as models:
        try:
            for job in cycle(jobs):
                if (closed := (await play_job(job, models, keep)).closed) and closed.status == "void":
                    raise IvgStreamError(f"the model failed after {len(replies)} calls: {closed.reason}")
        except* _Enough:
            pass
    return replies[:calls]


def trace_text(replies: Sequence[Replied]) -> str:
    """A timeout is in it at its full length, as `measured` would charge it."""
    lines = ["call,latency_ms,first_text_ms,output_tokens,form"]
    for number, each in enumerate(replies, 1):
        first = "" if each.call.first_text_ms is None else f"{each.call.first_text_ms:.1f}"
        tokens = each.call.usage.output if each.call.usage else ""
        lines.append(f"{number},{each.call.elapsed_ms:.1f},{first},{tokens},{each.form}")
    return "\n".join(lines) + "\n"
