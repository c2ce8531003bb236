"""Sets off a world's scheduled events as the task progresses, and logs how each mistake turns out."""

from ivg_stream.users.events import Cued, Event, Ripened, Said, Settled
from ivg_stream.worlds.protocol import Aside, Mistake, World

REMEMBERED_MS = 45_000
"""How long after a mistake has settled the user still connects advice with it."""


class MistakeProgress:
    """One scheduled mistake, and how far it has got."""

    def __init__(self, index: int, mistake: Mistake) -> None:
        self.index = index
        self.mistake = mistake
        self.cued = False
        self.realised = False
        self.settled_ms: int | None = None

    @property
    def mended(self) -> bool:
        """The user has seen it, with help or, if it is not ruinous, by themselves."""
        return self.realised or (self.settled_ms is not None and not self.mistake.ruinous)


class Schedule:
    def __init__(self, world: World, log: list[Event]) -> None:
        self._log = log
        self._waiting = [MistakeProgress(index, mistake) for index, mistake in enumerate(world.mistakes)]
        self._begun: list[MistakeProgress] = []
        self._asides = world.asides
        self._unraised = dict.fromkeys(range(len(world.asides)), 0)
        """Each has the time before which it is not raised."""
        self._standing: dict[int, Aside] = {}
        self.active: MistakeProgress | None = None

    def raise_aside(self, t_ms: int) -> Said | None:
        """What the user now has to say, for the caller to log."""
        for index, aside in enumerate(self._asides):
            if t_ms >= self._unraised.get(index, t_ms + 1) and (remark := aside.raise_if_due()):
                del self._unraised[index]
                if remark.kind == "request":
                    self._standing[index] = aside
                return Said(t_ms, remark.text, index, remark)
        return None

    def put_off(self, aside: int, until_ms: int) -> None:
        self._unraised[aside] = until_ms

    def begin_mistake(self) -> None:
        if self.active is None:
            self.active = next((lapse for lapse in self._waiting if lapse.mistake.begin()), None)
            if self.active:
                self._waiting.remove(self.active)
                self._begun.append(self.active)

    def watch(self, t_ms: int) -> None:
        for index in [index for index, aside in self._standing.items() if aside.ripe()]:
            del self._standing[index]
            self._log.append(Ripened(t_ms, index))
        if (lapse := self.active) is None or (stage := lapse.mistake.stage()) == "hidden":
            return
        # One that was averted before it showed never began, and counts for nobody.
        if not lapse.cued and stage != "averted":
            self.cue(t_ms, lapse)
        if stage != "cued":
            lapse.settled_ms, self.active = t_ms, None
            if stage == "averted":
                lapse.realised = True
                lapse.mistake.realise()
            if lapse.cued:
                self._log.append(Settled(t_ms, lapse.index, prevented=stage == "averted"))

    def cue(self, t_ms: int, lapse: MistakeProgress) -> None:
        lapse.cued, mistake = True, lapse.mistake
        self._log.append(Cued(t_ms, lapse.index, mistake.kind, mistake.ruinous, mistake.subjects))

    def addressable(self, t_ms: int) -> list[MistakeProgress]:
        """Newest first. A warning before the cue prevents nothing: a slip is no lack of knowledge."""
        return [
            lapse
            for lapse in reversed(self._begun)
            if lapse.cued
            and (lapse.settled_ms is None or not lapse.mended or t_ms - lapse.settled_ms < REMEMBERED_MS)
        ]
