"""What the user has been told to do and has yet to do."""

from collections import deque

from msgspec import Struct

from ivg_stream.worlds.language import Intent
from ivg_stream.worlds.protocol import Command, World

QUEUED = 6
REMEMBERED = 2
REMEMBERED_MS = 150_000


class HeardIntent(Struct, frozen=True):
    intent: Intent
    reply: int
    heard_ms: int


class Agenda:
    def __init__(self) -> None:
        self.current: HeardIntent | None = None
        self.unplanned = False
        self.commands: deque[Command] = deque()
        self.queued: deque[HeardIntent] = deque()
        """Further steps. Each is interpreted only when its turn comes."""
        self._conditional: deque[HeardIntent] = deque(maxlen=REMEMBERED)

    def take_up(self, advice: HeardIntent, commands: tuple[Command, ...], unplanned: bool) -> None:
        if self.current and self.current.reply != advice.reply:
            self._drop_earlier(advice)
        self.current, self.commands, self.unplanned = advice, deque(commands), unplanned

    def queue(self, advice: HeardIntent, appends: bool) -> bool:
        """False when it is more than a person can keep in their head."""
        if not appends:
            self._drop_earlier(advice)
        if len(self.queued) < QUEUED:
            self.queued.append(advice)
        return advice in self.queued

    def _drop_earlier(self, advice: HeardIntent) -> None:
        """New steps take the place of an earlier reply's. A reminder of the step in hand does not."""
        self.queued = deque(
            each for each in self.queued if each.reply == advice.reply or each.heard_ms > advice.heard_ms
        )

    def clear(self) -> None:
        self.current = None
        self.commands.clear()
        self.queued.clear()

    def remember(self, advice: HeardIntent) -> None:
        if all(advice.intent != kept.intent for kept in self._conditional):
            self._conditional.append(advice)

    def take_due(self, t_ms: int, world: World) -> HeardIntent | None:
        for advice in list(self._conditional):
            condition, waited_ms = advice.intent.condition, t_ms - advice.heard_ms
            assert condition
            due = (
                waited_ms >= condition.delay_ms if condition.delay_ms else world.holds(condition) is not False
            )
            if due or waited_ms > REMEMBERED_MS + condition.delay_ms:
                self._conditional.remove(advice)
            if due:
                return advice
        return None
