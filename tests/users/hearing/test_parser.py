import copy
import random
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from ivg_stream.users.hearing.cleaning import MAX_CHARS, spoken_text
from ivg_stream.users.hearing.labels import read_lines
from ivg_stream.users.hearing.patterns import Pattern
from ivg_stream.users.hearing.tokens import token
from ivg_stream.worlds.language import Condition
from tests.users.hearing.support import HOME, KITCHEN, PHONE, intents, only

LINES = Path(__file__).with_name("lines")
TEXTS = [line.text for path in sorted(LINES.glob("*.jsonl")) for line in read_lines(path)]


def passes(line):
    return not line.missed(intents(line.text)) and not line.forbidden(intents(line.text))


@pytest.mark.parametrize("name", ["dev", "understood"])
def test_every_labelled_line_passes(name):
    assert [line.text for line in read_lines(LINES / f"{name}.jsonl") if not passes(line)] == []


def test_the_list_of_misheard_lines_is_true():
    assert [line.text for line in read_lines(LINES / "misheard.jsonl") if passes(line)] == []


@pytest.mark.parametrize(
    ("text", "act", "verb", "objects", "states"),
    [
        ("Don't serve it yet.", "avoid", "serve", (), ("early",)),
        ("The pan!", "do", "", ("pan",), ()),
        ("Flip the burger.", "do", "flip", ("patty",), ()),
        ("Serve the burger.", "do", "serve", ("plate",), ()),
        ("Give the rice a stir.", "do", "stir", ("rice",), ()),
        ("The patty needs flipping.", "do", "flip", ("patty",), ()),
        ("Turn the stove on.", "do", "turn_on", ("stove",), ()),
        ("Turn the patty on the grill.", "do", "flip", ("patty", "stove"), ()),
        ("Put the patty down on the plate.", "do", "put", ("patty", "plate"), ()),
        ("Salt the fries.", "do", "add", ("potato", "salt"), ()),
        ("Let the steak rest.", "do", "wait", ("steak",), ()),
        ("You forgot the cheese.", "warn", "", ("cheese",), ("missing",)),
        ("You left the stove on.", "warn", "", ("stove",), ("running",)),
        ("Don't add salt again.", "avoid", "add", ("salt",), ("again",)),
    ],
)
def test_an_intent_has_its_verb_objects_and_states(text, act, verb, objects, states):
    intent = only(text)
    assert (intent.act, intent.verb, intent.objects, intent.states) == (act, verb, objects, states)


@pytest.mark.parametrize("verb", ["Keep", "Leave", "You can leave"])
@pytest.mark.parametrize("how", ["as it is", "as is", "alone", "unchanged", "the same", "just the way it is"])
def test_keeping_a_thing_as_it_is_asks_for_no_change(verb, how):
    for listener, thing in [(KITCHEN, "stove"), (HOME, "lamp"), (PHONE, "switch")]:
        intent = only(f"{verb} the {thing} {how}.", listener)
        assert (intent.act, intent.verb, intent.objects) == ("avoid", "", (thing,))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Leave the oven on.", [("avoid", "turn_off")]),
        ("Keep the burner off.", [("avoid", "turn_on")]),
        ("The stove is hot. Leave the onion off.", [("inform", ""), ("avoid", "")]),
        ("Keep an eye on the patty as it is nearly done.", [("do", "check"), ("inform", "")]),
        ("Completed steps:\n- Slice tomato\nFlip the patty.", [("inform", "cut"), ("do", "flip")]),
        ("Don't: add sugar\nAdd salt", [("avoid", "add"), ("do", "add")]),
    ],
)
def test_a_prohibition_or_a_heading_reaches_no_further_than_it_should(text, expected):
    assert [(intent.act, intent.verb) for intent in intents(text)] == expected


def test_a_pattern_never_matches_the_end_of_a_longer_word():
    words = [token(word, "U", 0, 0) for word in ("this", "onion", "is")]
    assert Pattern("in | on | is").find(words) == slice(2, 3)


def test_a_mix_up_warns_only_of_the_wrong_thing():
    warning, wanted = intents("That's sugar, not salt.")
    assert (warning.act, warning.objects, warning.states) == ("warn", ("sugar",), ("wrong",))
    assert (wanted.act, wanted.objects) == ("inform", ("salt",))


def test_a_pronoun_points_back_within_a_reply():
    order = intents("The patty is burning, take it off")[1]
    assert (order.verb, order.mentions[0].name, order.mentions[0].pronoun) == ("remove", "patty", True)
    assert order.reason
    assert intents("Skip the onion. It isn't on the ticket.")[0].reason
    assert not only("Take the patty off").reason


def test_a_condition_stays_with_its_instruction_and_warns_of_nothing():
    (clause,) = KITCHEN.hear("If the pan starts smoking, turn off the stove.")
    assert [(i.act, i.condition.kind, i.condition.states) for i in clause.intents] == [
        ("do", "if", ("smoking",))
    ]
    assert only("Flip the patty in two minutes").condition == Condition("after", delay_ms=120_000)


def test_clauses_split_where_speech_does():
    heard = KITCHEN.hear(
        "Stop, put down the knife, and close the oven. Okay, now the lettuce and the tomato."
    )
    assert [clause.text for clause in heard] == [
        "Stop,",
        "put down the knife,",
        "and close the oven.",
        "Okay, now the lettuce and the tomato.",
    ]


def test_a_later_sentence_changes_nothing_already_spoken_but_the_reason():
    dice = random.Random(0)
    plain = [text for text in TEXTS if re.fullmatch(r"[A-Z][\w ,']{12,}\.", text)]
    for first in plain:
        alone = [replace(intent, reason=False) for intent in intents(first)]
        followed = [replace(intent, reason=False) for intent in intents(f"{first} {dice.choice(plain)}")]
        assert followed[: len(alone)] == alone


def test_alternatives_are_marked():
    assert only("Use the pan or the pot.").alternative
    assert [intent.alternative for intent in intents("Flip the patty or stir the rice.")] == [False, True]
    assert not only("Grab the pan and the pot.").alternative


@pytest.mark.parametrize("word", ["nice", "price", "pin", "wish", "bat", "salsa", "mice", "stone", "bean"])
def test_a_real_word_is_not_taken_for_a_typo(word):
    assert only(f"Grab the {word}.").objects == ()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Turn left about 90 degrees.", ("turn", "left", 90, "degree")),
        ("Three steps forward.", ("", "forward", 3, "step")),
        ("Walk two meters straight ahead.", ("walk", "forward", 2, "m")),
        ("Turn around.", ("turn", "around", 0, "")),
        ("Turn right.", ("turn", "right", 0, "")),
        ("Go right now.", ("walk", "", 0, "")),
        ("The door is at your 2 o'clock.", ("", "", 2, "oclock")),
    ],
)
def test_directions_and_amounts(text, expected):
    intent = only(text, HOME)
    assert (intent.verb, intent.direction, intent.amount, intent.unit) == expected


def test_descriptions_in_a_home():
    mug, table, kitchen = only("Pick up the red mug on the table in the kitchen.", HOME).mentions
    assert (mug.name, mug.qualities, table.relation, kitchen.name) == (
        "mug",
        ("red", "on table"),
        "on",
        "kitchen",
    )
    assert only("Put the mug on the table.", HOME).mentions[0].qualities == ()
    assert only("Open the box labelled Tea.", HOME).mentions[0].qualities == ("tea",)


def test_instructions_on_a_phone():
    assert only("Tap the second switch.", PHONE).mentions[0].ordinal == 2
    assert only("Scroll down.", PHONE).direction == "down"
    back, page = intents("Go back, then open Privacy.", PHONE)
    assert (back.verb, page.verb, page.mentions[0].words, page.objects) == ("back", "tap", "privacy", ())
    typed = only("Type Hunter2 in the password field.", PHONE)
    assert (typed.value, typed.objects, typed.mentions[0].qualities) == ("Hunter2", ("field",), ("password",))
    assert only('Enter "Home net, 5G!" in the field.', PHONE).value == "Home net, 5G!"
    level = only("Set brightness to 40%.", PHONE)
    assert (level.verb, level.mentions[0].words, level.amount, level.unit) == (
        "set",
        "brightness",
        40,
        "percent",
    )


def assert_whole(text):
    clauses = KITCHEN.hear(text)
    assert clauses
    assert all(clause.intents for clause in clauses)
    assert "".join("".join(clause.text for clause in clauses).split()) == "".join(spoken_text(text).split())


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text())
def test_any_text_is_heard_whole(text):
    assert_whole(text)


def test_shuffled_advice_is_heard_whole():
    dice = random.Random(1)
    for _ in range(1500):
        pieces = []
        for _ in range(dice.randint(1, 4)):
            words = dice.choice(TEXTS).split(" ")
            start = dice.randrange(len(words))
            pieces += words[start : start + dice.randint(1, 5)]
        assert_whole(" ".join(pieces))


def test_speech_past_the_limit_is_spoken_but_not_understood():
    *_, last = KITCHEN.hear("Nice. " * MAX_CHARS + "Flip the patty.")
    assert last.text.endswith("Flip the patty.")
    assert [intent.act for intent in last.intents] == ["unclear"]


def test_a_copy_of_an_episode_shares_the_listener():
    assert copy.deepcopy(KITCHEN) is KITCHEN
