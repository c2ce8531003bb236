import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ivg_stream.adapters.draft import Draft, Habits
from ivg_stream.adapters.replies import first_sentence, read_fields, read_reply
from ivg_stream.streams.messages import Reply

STOP = '{"text": "Stop.", "flag": "add_foreign"}'
quick = settings(derandomize=True, deadline=None, max_examples=150)


@pytest.mark.parametrize(
    "raw",
    [
        STOP,
        f"```json\n{STOP}\n```",
        f"```\n{STOP}```",
        f"Sure! Here is my {{short}} reply:\n```JSON\n{STOP}\n```\nI hope it helps.",
        f"[{STOP}]",
        f'{{"reply": {STOP}}}',
        f'<think>Maybe {{"text": "Go on."}}?</think>\n{STOP}',
        f'They hold sugar. Maybe {{"text": "Go on."}}?\n</think>\n\n{STOP}',
        f"[THINK]Hm.[/THINK]{STOP}",
        f"◁think▷Hm.◁/think▷{STOP}",
        f"<think>Hm.</think>\n<answer><|begin_of_box|>{STOP}<|end_of_box|></answer>",
        f"<seed:think>Hm.</seed:think>{STOP}",
        f"<|START_THINKING|>Hm.<|END_THINKING|><|START_RESPONSE|>{STOP}<|END_RESPONSE|>",
        f"<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant<|channel|>final<|message|>{STOP}<|return|>",
        f"{STOP}<think>Was that right?</think>",
        '{"flag": {"error": "add_foreign"}, "text": " Stop. "}',
        "{'text': 'Stop.', 'flag': 'add_foreign', 'done': False}",
        '{"Text": "Stop.", "Flag": "add_foreign", "why": "sugar"}',
    ],
)
def test_forms_of_one_reply(raw):
    assert read_reply(raw) == (Reply("Stop.", "add_foreign"), "spoken")


@pytest.mark.parametrize(
    ("raw", "reply", "form"),
    [
        (" Stop, that is sugar.", Reply("Stop, that is sugar."), "spoken"),
        ('"Stop."', Reply("Stop."), "spoken"),
        ("Hm, sugar.</think> Stop.", Reply("Stop."), "spoken"),
        ("Silence the alarm.", Reply("Silence the alarm."), "spoken"),
        ('{"text": "Hi", "done": true, "memory": {"a": 1}}', Reply("Hi", None, True, '{"a": 1}'), "spoken"),
        ('{"text": "", "flag": "null", "done": "false"}', Reply(), "silent"),
        ('{"text": "", "flag": {"error": null}}', Reply(), "silent"),
        ('{"flag": "stall"}', Reply(flag="stall"), "silent"),
        ("", Reply(), "silent"),
        ("(silence)", Reply(), "silent"),
        ('""', Reply(), "silent"),
        ("<think>All fine.</think>", Reply(), "malformed"),
        ("<think>\n\n</think>", Reply(), "silent"),
        ("<think>All fine.</think><answer></answer>", Reply(), "silent"),
        ("<|channel>thought\nMaybe tap Delete.<channel|>Go back.", Reply("Go back."), "spoken"),
        ("<|channel>thought\nMaybe tap Delete.", Reply(), "cut_off"),
        ("◁think▷Maybe tap Delete.", Reply(), "cut_off"),
        ("Maybe tap Delete. <answer>Go back.</answer> Or not.", Reply("Go back."), "spoken"),
        ("Tap <|begin_of_box|>Back<|end_of_box|>.<|im_end|>", Reply("Tap Back."), "spoken"),
        ("<think>They hold sugar. Stop", Reply(), "cut_off"),
        ('{"text": null}', Reply(), "cut_off"),
        ('{"text": "Stop.", "flag": stall}', Reply("Stop."), "malformed"),
        ('{"text": "Use the "big" pan.", "memory": "secret"}', Reply('Use the "big" pan.'), "malformed"),
        ('{"text": "Line\\nbreak \\u00e9 \\u00', Reply("Line\nbreak é"), "malformed"),
        ('{"memory": "a private no', Reply(), "malformed"),
        ('{"message": "Stop."}', Reply("Stop."), "malformed"),
        ('{"text": ["Stop.", "Wait."]}', Reply("Stop. Wait."), "malformed"),
        ('{"text": "Stop.", "flag": 3}', Reply("Stop."), "malformed"),
        ('{"colour": "red"}', Reply(), "malformed"),
        ("{text: Stop that, flag: stall}", Reply("Stop that"), "malformed"),
    ],
)
def test_what_is_spoken_and_how_it_counts(raw, reply, form):
    assert read_reply(raw) == (reply, form)


@pytest.mark.parametrize(
    ("so_far", "sentence"),
    [
        ('{"text": "Stop', None),
        ('{"text": "Stop.', "Stop."),
        ('{"text": "Add 2.', None),
        ('{"text": "Add 2.5 tsp. of salt. Then', "Add 2.5 tsp. of salt."),
        ('{"text": "1. Say \\"hi!\\" Then', '1. Say "hi!"'),
        ('{"memory": "Pan is on. Hot.", "text": "Wa', None),
        ('{"text": "", "memory": "Pan is on. ', None),
    ],
)
def test_first_sentence(so_far, sentence):
    assert first_sentence(so_far, plain=False) == sentence


def stream(pieces, habits, stop="finished"):
    """Gives the answer, and each opening with the count of pieces that had come when it was passed on."""
    openings, fed = [], 0
    draft = Draft(10_000, str, habits, lambda sentence, _: openings.append((sentence, fed)))
    for fed, piece in enumerate(pieces, 1):  # noqa: B007
        draft.add(piece)
    fed = "all"
    draft.end(stop)
    return draft.answer(), openings


def test_plain_text_opens_early_only_once_the_model_is_known_to_write_it():
    habits = Habits()
    assert stream(["Stop. ", "Sugar."], habits)[1] == [("Stop.", "all")]
    assert stream(["Stop. ", "Sugar."], habits)[1] == [("Stop.", 1)]


def test_thinking_and_prefaces_are_never_an_opening():
    for habits in (Habits(), Habits(writes_plain_text=True)):
        assert stream(["<thi", "nk>Hm. ", "</th", "ink>", '{"text": "Go. ', '"}'], habits)[1] == [("Go.", 5)]
    assert stream(["Sure! ", '{"text": "Go. On."}'], Habits())[1] == [("Go.", "all")]
    habits = Habits()
    assert stream(["Hm. ", "</think>", "Go. ", "On."], habits)[1] == [("Go.", "all")]
    assert stream(["Hm. ", "</think>", "Go. ", "On."], habits)[1] == [("Go.", 3)]
    answer, openings = stream(["Hm. ", "Sugar, so"], habits, "cut_off")
    assert (answer.form, answer.reply.text, answer.call.first_text_ms, openings) == ("cut_off", "", None, [])


@pytest.mark.parametrize(
    "raw",
    [
        "<|channel>thought\nTap Delete. <channel|>Go back. Now.",
        "◁think▷Tap Delete. ◁/think▷Go back. Now.",
        "Tap Delete. <answer>Go <|begin_of_box|>back<|end_of_box|>. Now.</answer>",
    ],
)
def test_no_models_markers_or_thinking_are_an_opening(raw):
    habits = Habits()
    for _ in range(3):
        answer, openings = stream(list(raw), habits)
        assert (answer.reply.text, [sentence for sentence, _ in openings]) == ("Go back. Now.", ["Go back."])


def test_empty_and_thinking_chunks_are_not_first_text(monkeypatch):
    times = iter(range(100))
    monkeypatch.setattr("ivg_stream.adapters.draft.now_ms", lambda: next(times))
    call = stream([None, "", "Hm.", "</think>", "\n", "Go", " on.", " Now."], Habits())[0].call
    assert (call.first_text_ms, call.first_sentence_ms, call.elapsed_ms) == (4, 5, 7)


@quick
@given(st.text("ab .!?\"\\\n{}:,'é🍮1", max_size=30), st.booleans(), st.integers(1, 9))
def test_any_words_survive_json_and_any_cutting(text, escaped, size):
    raw = json.dumps({"text": text, "memory": "Not this. Nor this."}, ensure_ascii=escaped)
    answer, openings = stream([raw[at : at + size] for at in range(0, len(raw), size)], Habits())
    assert answer.reply.text == text.strip()
    assert len(openings) <= 1 and all(text.strip().startswith(sentence) for sentence, _ in openings)


BITS = [
    "{",
    "}",
    "[",
    '"',
    "'",
    "text",
    '"text":',
    '"flag":',
    "null",
    ",",
    "\\",
    "\\ud800",
    "\ud800",
    "<think>",
]


@quick
@given(st.lists(st.sampled_from([*BITS, "</think>", "```", " Stop. ", "1e999", "\x00"]), max_size=14))
def test_any_output_gives_a_reply_that_can_be_stored(pieces):
    answer, _ = stream(pieces, Habits(writes_plain_text=True))
    assert f"{answer.reply.text}{answer.reply.flag}{answer.call.raw}".encode()
    assert (answer.form == "spoken") <= bool(answer.reply.text) <= (answer.form != "silent")


@pytest.mark.parametrize(
    ("done", "meant", "form"),
    [
        *((done, True, "spoken") for done in (True, 1, np.bool_(True), np.array(True), np.float32(1), "Yes")),
        *((done, False, "spoken") for done in (False, 0, None, np.bool_(False), "false")),
        *((done, False, "malformed") for done in ("nearly", 0.5, [True])),
    ],
)
def test_done_in_any_plain_form(done, meant, form):
    assert read_fields({"text": "All done.", "done": done}) == (Reply("All done.", done=meant), form)
