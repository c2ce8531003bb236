"""What the user brings up: questions, check-ins, standing requests and changes of plan."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping

from ivg_stream.common.chance import Dice
from ivg_stream.worlds.cases import EventSpec
from ivg_stream.worlds.language import Lexicon
from ivg_stream.worlds.protocol import Aside, Remark

ASIDES = ("question", "check_in", "request", "plan_change")


class ScheduledAside(Aside):
    """A world says when an aside is due and what is true. Answers are graded elsewhere, from its remark.

    Each of the four kinds gives a topic: `NAME:DETAILS`, where NAME is a key of `wordings`.
    """

    allowance_ms = 5000
    wordings: Mapping[str, tuple[str, ...]]
    lexicon: Lexicon

    def __init__(self, spec: EventSpec, dice: Dice, subject: str, **blanks: str) -> None:
        """`subject` is the lexicon's name for what it is about, and `blanks` fill in the wordings."""
        self.spec, self._dice, self._subject, self._blanks = spec, dice, subject, blanks

    @abstractmethod
    def due(self) -> bool: ...

    @abstractmethod
    def question(self) -> tuple[str, str, Iterable[str]]:
        """The topic, the answer, and all that could have been the answer."""

    @abstractmethod
    def check_in(self) -> tuple[str, bool]:
        """The topic, and whether the user has done it."""

    def request(self) -> tuple[str, tuple[str, ...]]:
        """The topic, and the ways to say that the moment has come. A world may refuse this kind and the next."""
        raise NotImplementedError

    def plan_change(self) -> tuple[str, str]:
        """Make the change. Gives the topic, and what is now wanted."""
        raise NotImplementedError

    def raise_if_due(self) -> Remark | None:
        if not self.due():
            return None
        match self.spec.kind:
            case "question":
                topic, truth, answers = self.question()
                right = self.names(truth)
                wrong = tuple(each for answer in answers for each in self.names(answer) if each not in right)
                return Remark("question", self._words(topic), topic, right[0], (right,), wrong, self._about())
            case "check_in":
                topic, done = self.check_in()
                return Remark(
                    "check_in", self._words(topic), topic, "yes" if done else "no", about=self._about()
                )
            case "request":
                topic, right = self.request()
                return Remark("request", self._words(topic), topic, right[0], (right,), about=self._about())
            case _:
                topic, truth = self.plan_change()
                return Remark("plan_change", self._words(topic), topic, truth)

    def raise_now(self) -> None:
        if self.spec.kind == "plan_change":
            self.plan_change()

    def names(self, name: str) -> tuple[str, ...]:
        """The ways to say a thing or a state, the plainest first."""
        others = (*self.lexicon.things.get(name, ()), *self.lexicon.states.get(name, ()))
        return (name.replace("_", " "), *(each for each in others if "(" not in each))

    def _about(self) -> tuple[str, ...]:
        return self.names(self._subject)

    def _words(self, topic: str) -> str:
        return self._dice.pick(self.wordings[topic.partition(":")[0]], "wording").format(**self._blanks)
