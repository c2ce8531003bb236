"""The history that an assistant is given, worked out from an episode's events."""

from collections import defaultdict

from msgspec.structs import replace

from ivg_stream.runtime.events import Landed, SpeechEnded
from ivg_stream.runtime.turns import WORD
from ivg_stream.streams.messages import Briefing, Observation, Utterance
from ivg_stream.users.events import Event, Said

MOST_LINES = 200
FIRST_LINES = 4
"""The first lines are never dropped, since they often say what the user wants."""


class Conversation:
    """A reply is added when it lands. Words that are then cut off are taken out again."""

    def __init__(self, briefing: Briefing, keeps_unheard: bool = False) -> None:
        self._briefing, self._keeps_unheard = briefing, keeps_unheard
        self._lines: list[Utterance] = []
        self._replies: list[int | None] = []
        self._cut_before_landing: defaultdict[int, list[str]] = defaultdict(list)
        self._memory = ""

    def take(self, event: Event) -> None:
        match event:
            case Said():
                self._add(Utterance(event.t_ms, event.text), None)
            case Landed(reply=reply):
                self._memory = self._memory if reply.memory is None else reply.memory
                if reply.text.strip():
                    self._add(Utterance(event.t_ms, reply.text, "assistant"), event.id)
                    for words in self._cut_before_landing.pop(event.id, ()):
                        self._cut(event.id, words)
            case SpeechEnded(how="cut_off" | "repeat") if not self._keeps_unheard:
                self._cut(event.reply, event.unspoken)

    def observation(self, t_ms: int, request: int) -> Observation:
        """The observation has no frames: whoever sends it draws them."""
        surplus = slice(FIRST_LINES, max(FIRST_LINES, len(self._lines) - MOST_LINES + FIRST_LINES))
        del self._lines[surplus], self._replies[surplus]
        return Observation(t_ms, self._briefing, (), tuple(self._lines), self._memory, request)

    def _add(self, line: Utterance, reply: int | None) -> None:
        self._lines.append(line)
        self._replies.append(reply)

    def _cut(self, reply: int, unspoken: str) -> None:
        if reply not in self._replies:
            self._cut_before_landing[reply].append(unspoken)
            return
        at = self._replies.index(reply)
        if text := _without(self._lines[at].text, unspoken):
            self._lines[at] = replace(self._lines[at], text=text)
        else:
            del self._lines[at], self._replies[at]


def _without(text: str, unspoken: str) -> str:
    """The text with its unspoken words taken out."""
    words, lost = list(WORD.finditer(text)), WORD.findall(unspoken)
    if not lost or not words:
        return text
    spelt = [word.group() for word in words]
    last = max(0, len(words) - len(lost))
    # Only a reply that opened early can lose words from its middle.
    first = next((at for at in range(last, -1, -1) if spelt[at : at + len(lost)] == lost), last)
    after = text[words[first + len(lost)].start() :] if first < last else ""
    return ((text[: words[first].start()] if first else "") + after).strip()
