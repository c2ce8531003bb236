"""How far a run has got, and how long the rest should take."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec import Struct


class Progress(Struct):
    planned: int
    finished: int = 0
    resumed: int = 0
    """Of the finished, those that had been scored before."""
    void: int = 0
    tokens: int = 0
    cost: float = 0
    seconds_left: float | None = None
    """None until an episode has been played."""
    notes: list[str] = []
    """Why episodes are void or were left unplayed, and anything that distorts the figures."""

    @property
    def complete(self) -> bool:
        return self.finished == self.planned and not self.void

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)


class TimeLeft:
    """Each arm is timed by itself, since one arm of a sweep can be many times slower than another."""

    def __init__(self, waiting: Iterable[str]) -> None:
        """`waiting` has the arm of each episode that is still to play."""
        self._waiting, self._played = Counter(waiting), Counter[str]()
        self._seconds: dict[str, float] = defaultdict(float)

    def count(self, arm: str, seconds: float) -> None:
        self._waiting[arm] -= 1
        self._played[arm] += 1
        self._seconds[arm] += seconds

    def drop(self, arm: str) -> None:
        self._waiting[arm] -= 1

    def seconds(self, concurrency: int) -> float:
        """Once an episode has been counted. An arm that has played none is taken to be like the rest."""
        usual = sum(self._seconds.values()) / self._played.total()
        means = {arm: self._seconds[arm] / played for arm, played in self._played.items()}
        work = sum(count * means.get(arm, usual) for arm, count in self._waiting.items())
        return work / max(1, min(concurrency, self._waiting.total()))
