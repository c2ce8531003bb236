import pytest

from ivg_stream.adapters.protocol import Completion
from ivg_stream.users.consultant import Consultant
from ivg_stream.users.hearing.model_listener import ModelListener
from ivg_stream.worlds.kitchen.lexicon import LEXICON
from ivg_stream.worlds.language import Percept, Situation
from tests.users.hearing.support import KITCHEN


def listener(answer, log, prompts=None):
    def consult(role, system, prompt):
        if prompts is not None:
            prompts.append(prompt)
        return Completion(answer)

    return ModelListener(LEXICON, Consultant("listener", consult, log, lambda: 0))


def read(text, hearing):
    ((intent,),) = [hearing.read(clause, Situation()) for clause in hearing.hear(text)]
    return intent


@pytest.mark.parametrize(
    "answer",
    [
        '{"act": "avoid", "verb": "add", "objects": ["sugar"]}',
        'Sure!\n```json\n{"intents": [{"Act": "AVOID", "verb": "sprinkle", "object": "the sugar"}]}\n```',
        "{act: 'avoid', verb: 'add', objects: ['sugar'],}",
        '{"act": "avoid", "verb": "add", "objects": ["sugar"',
        '{"act": "avoid", "verb": "add", "objects": ["sugar"]}\nHelper: Stop!\n{"act": "stop"}',
    ],
)
def test_answers_are_read_leniently(answer):
    intent = read("No sugar.", listener(answer, []))
    assert (intent.act, intent.verb, intent.objects) == ("avoid", "add", ("sugar",))


@pytest.mark.parametrize("answer", ["", "I like sugar.", '{"act": "dance"}', '{"act": [1]}', "[" * 5000])
def test_an_unusable_answer_is_unclear_and_counted(answer):
    log = []
    assert read("No sugar.", listener(answer, log)).act == "unclear"
    assert [event.usable for event in log] == [False]


def test_clauses_keep_their_timing_and_the_model_gets_the_situation_but_no_later_words():
    text, prompts = "Stop, that is sugar. Take the salt.", []
    hearing = listener('{"act": "inform"}', [], prompts)
    heard = hearing.hear(text)
    assert [clause.text for clause in heard] == [clause.text for clause in KITCHEN.hear(text)]
    for clause in heard:
        hearing.read(clause, Situation((Percept("onion#1", "onion", held=True),)))
    assert [("onion" in prompt, "salt" in prompt) for prompt in prompts] == [
        (True, False),
        (True, False),
        (True, True),
    ]
