"""Adds up what a run spends, and holds it to `--max-cost`."""

from ivg_stream.adapters.registry import is_provider
from ivg_stream.bench.config import Arm
from ivg_stream.bench.jobs import JobResult
from ivg_stream.bench.progress import Progress


class CostCap:
    def __init__(self, most: float | None, progress: Progress) -> None:
        self.most = most
        self.uncounted_payer = ""
        """A model that costs money and has reported no tokens."""
        self._progress = progress
        self._costliest = 0.0

    def spend(self, result: JobResult, arm: Arm) -> None:
        cost, calls = result.cost, result.calls
        if arm.prices and is_provider(arm.model) and calls.counted and calls.uncounted:
            cost *= 1 + calls.uncounted / calls.counted
            self._progress.note(
                f"the cost so far is an estimate, since {arm.name} counts tokens for only some replies"
            )
        self._progress.tokens += result.tokens
        self._progress.cost += cost
        self._costliest = max(self._costliest, cost)

    def allows_another(self, playing: int) -> bool:
        """It and each episode that is `playing` are taken to cost as much as the costliest so far."""
        if self.most is None:
            return True
        if self.uncounted_payer:
            self._progress.note(
                f"stopped, since {self.uncounted_payer} reports no token counts, without which --max-cost cannot "
                "hold: have it report usage, or leave out --max-cost to resume"
            )
            return False
        if self._progress.cost + (playing + 1) * self._costliest <= self.most:
            return True
        if not playing:
            self._progress.note(
                f"stopped, since another episode could pass --max-cost {self.most:g}: raise it to resume"
            )
        return False
