"""Plays kitchen episodes with assistants that say set lines at set moments."""

from ivg_stream.bench.controls import Silent
from ivg_stream.bench.offline import play_offline
from ivg_stream.runtime.setup import Setup
from ivg_stream.streams.messages import Reply
from ivg_stream.users.events import Heard, Said
from ivg_stream.users.personas import Persona
from ivg_stream.worlds.cases import Case, EventSpec

ONION = EventSpec("add_foreign", "onion", "cheese")


class Script(Silent):
    """Each step is a line, or a test of the episode that must pass before the next line."""

    def __init__(self, episode, steps):
        self.episode, self.steps, self.next_ms = episode, list(steps), 0

    def reply(self, request):
        while self.steps and callable(self.steps[0]) and self.steps[0](self.episode):
            self.steps.pop(0)
        if not self.steps or callable(self.steps[0]) or request.t_ms < self.next_ms:
            return Reply()
        self.next_ms = request.t_ms + 340 * len(self.steps[0].split())
        return Reply(self.steps.pop(0))


def cued(episode):
    return bool(episode.user.schedule.active and episode.user.schedule.active.cued)


def plated(food):
    return lambda episode: episode.world.room.plated(food) > 0


def cooking(food):
    return lambda episode: any(id.startswith(food) for id in episode.world.room.cooking.values())


def cook(*steps, events=(), task="cheeseburger", layout="spread", **axes):
    setup = Setup(Case("test", "kitchen", task, layout, tuple(events)), Persona("test", **axes))
    return play_offline(setup, lambda episode: Script(episode, steps))


def responses(record):
    return [response for heard in record.of(Heard) for response in heard.responses]


def lines(record):
    return [said.text for said in record.of(Said)]
