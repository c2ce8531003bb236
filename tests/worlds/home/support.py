from collections import deque

from ivg_stream.bench.offline import play_offline
from ivg_stream.common.files import read_yaml
from ivg_stream.runtime.metered_episode import ControlAssistant
from ivg_stream.runtime.setup import Setup
from ivg_stream.streams.messages import Reply
from ivg_stream.users.events import Said
from ivg_stream.users.personas import built_in_personas
from ivg_stream.worlds.cases import Case, Suite
from ivg_stream.worlds.home.kind import HOME
from ivg_stream.worlds.home.script import in_words

BASELINE = built_in_personas()["baseline"]
EVERYDAY = read_yaml(HOME.suites["everyday"], Suite)
CHORES = read_yaml(HOME.suites["home"], Suite)


class Script(ControlAssistant):
    """Once the user has asked, says each line when they have been idle for a while. A number is a pause in seconds."""

    def __init__(self, episode, lines):
        self.world, self.lines = episode.world, deque(lines)
        self.asked, self.next_ms = False, 0

    def observe(self, outgoing):
        self.asked |= any(line.remark for line in outgoing.lines)
        if self.world.doing and not self.world.task.routine:
            self.next_ms = max(self.next_ms, outgoing.t_ms + 1000)

    def reply(self, request):
        if not (self.asked and self.lines and request.t_ms >= self.next_ms):
            return Reply()
        line = self.lines.popleft()
        if isinstance(line, int):
            self.next_ms = request.t_ms + 1000 * line
            return Reply()
        line = Reply(line) if isinstance(line, str) else line
        self.next_ms = request.t_ms + 400 * len(line.text.split()) + 1000
        return line


def told(task, lines_for, layout="alder", seed=0):
    """Plays a task with an assistant who is shown the plot, and says what `lines_for` makes of it."""
    setup = Setup(Case(task, "home", task, layout), BASELINE, seed)
    return play_offline(setup, lambda episode: Script(episode, lines_for(episode.world.plot)))


def sentences(steps):
    return [f"{in_words(step).capitalize()}." for step in steps]


def said(record):
    return " ".join(event.text for event in record.of(Said))
