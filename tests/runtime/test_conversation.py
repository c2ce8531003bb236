from ivg_stream.bench.controls import Silent
from ivg_stream.bench.offline import play_offline
from ivg_stream.bench.suites import load_suite
from ivg_stream.runtime.setup import Setup
from ivg_stream.streams.messages import Reply
from ivg_stream.users.personas import load_persona


class Interrupter(Silent):
    def __init__(self):
        self.lines, self.history = ["That looks lovely. The weather is fine today. So it goes.", "Good."], ()

    def reply(self, request):
        self.history = request.conversation
        return Reply(self.lines.pop(0) if self.lines else "")


def test_a_models_history_holds_only_the_words_that_were_heard():
    assistant = Interrupter()
    play_offline(Setup(load_suite("kitchen").cases[0], load_persona("baseline"), 0), lambda _: assistant)
    said = [line.text for line in assistant.history if line.speaker == "assistant"]
    assert said == ["That looks lovely. The weather is fine today.", "Good."]
