"""What an episode's calls met on the wire."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from ivg_stream.runtime.events import Replied


class CallCounts(Struct):
    retries: int = 0
    retry_ms: float = 0
    counted: int = 0
    uncounted: int = 0
    """Replies that came with no token count."""
    endings: dict[str, dict[str, int]] = {}
    """For `cut_off` and `refused`, the provider's reasons."""

    def add(self, event: Replied) -> None:
        call = event.call
        self.retries += call.retries
        self.retry_ms += call.retry_ms
        self.counted += call.usage is not None
        # A timeout, a filter's block and a reconnection bring no count from any provider.
        self.uncounted += (
            call.usage is None and event.form not in ("timeout", "refused") and call.sent_bytes > 0
        )
        if call.ending and not event.lost:
            reasons = self.endings.setdefault(event.form, {})
            reasons[call.ending] = reasons.get(call.ending, 0) + 1


def count_calls(events: Iterable[Replied]) -> CallCounts:
    counts = CallCounts()
    for event in events:
        counts.add(event)
    return counts


def reasons_for(form: str, counts: Iterable[CallCounts]) -> Counter[str]:
    return sum((Counter(each.endings.get(form)) for each in counts), Counter())
