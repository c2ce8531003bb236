"""The one stage machine. A mistake only declares when it begins, shows and commits, and its signs."""

from abc import abstractmethod

from ivg_stream.common.errors import InputError
from ivg_stream.worlds import meanings
from ivg_stream.worlds.language import Command, Intent
from ivg_stream.worlds.meanings import Signs
from ivg_stream.worlds.protocol import Mistake, Stage, World, grounded


class DeclaredMistake(Mistake):
    ruinous = True
    allowance_ms = 15_000
    begun = surfaced = cued = committed = realised = False

    def __init__(self, world: World, kind: str, about: str) -> None:
        self.world, self.kind, self.about = world, kind, about

    @abstractmethod
    def take_hold(self) -> bool:
        """If the task has come to the right point, give the user their false belief."""

    def let_go(self) -> None:
        """Take the false belief away."""

    @abstractmethod
    def has_surfaced(self) -> bool:
        """Whether there is something to see. The cue is the first moment after this at which it is in view."""

    @abstractmethod
    def has_committed(self) -> bool: ...

    def is_over(self) -> bool:
        """Whether it can no longer commit."""
        return self.realised

    @abstractmethod
    def signs(self) -> Signs: ...

    def errand(self) -> Command | None:
        """What the user does in place of their plan, until they realise."""
        return None

    def begin(self) -> bool:
        self.begun = self.take_hold()
        return self.begun

    def stage(self) -> Stage:
        self.surfaced = self.surfaced or (not self.realised and self.has_surfaced())
        self.cued = self.cued or (self.surfaced and self.shows_in(self.world.view().sight()))
        self.committed = self.surfaced and self.has_committed()
        if self.committed and not self.ruinous:
            self.realise()
        return (
            "committed"
            if self.committed
            else "averted"
            if self.is_over()
            else "cued"
            if self.cued
            else "hidden"
        )

    def realise(self) -> None:
        self.realised = True
        self.let_go()

    def distraction(self) -> Command | None:
        return self.errand() if self.begun and not self.realised else None

    def addressed_by(self, intent: Intent) -> bool:
        return meanings.corrects(grounded(self.world, intent), self.signs())

    def encouraged_by(self, intent: Intent) -> bool:
        return meanings.encourages(grounded(self.world, intent), self.signs())

    def is_guess(self, intent: Intent) -> bool:
        return meanings.is_guess(grounded(self.world, intent), self.signs())

    def require(self, holds: object, what: str) -> None:
        if not holds:
            raise InputError(f"{self.kind} about {self.about!r} needs {what}")
