import copy
import random
import runpy
from pathlib import Path

import numpy as np
import pytest

from ivg_stream.bench.case_check import case_faults
from ivg_stream.bench.controls import Blind
from ivg_stream.bench.offline import play_offline
from ivg_stream.bench.suites import load_suite
from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.runtime.setup import Setup
from ivg_stream.streams.messages import Reply
from ivg_stream.users.events import Addressed, Cued, Heard, Settled
from ivg_stream.users.hearing.parser import RuleListener
from ivg_stream.users.hearing.understanding import Understanding
from ivg_stream.users.personas import load_persona
from ivg_stream.worlds.cases import Case, EventSpec
from ivg_stream.worlds.phone import planner
from ivg_stream.worlds.phone.kind import PHONE
from ivg_stream.worlds.phone.pages import DARK_THEME, PAGES, layout_named
from ivg_stream.worlds.phone.tasks import TASKS
from ivg_stream.worlds.phone.world import UNTOUCHED
from ivg_stream.worlds.protocol import Command

SUITE = load_suite("phone")
BASELINE = load_persona("baseline")
HERE = Path(__file__).parent


def build(task="easier-reading", *events, layout="phone-0"):
    return PHONE.build(Case("test", "phone", task, layout, events), Dice(0))


def do(world, command):
    assert world.start(command, 1.0) is None, command
    while world.doing:
        world.advance(100)


def go(world, page):
    while command := planner.to_page(world.hand.screen, page):
        do(world, command)


def finish(world):
    for _ in range(300):
        if world.ending():
            return world.ending()
        do(world, world.plan())


def intents(world, text):
    listener = RuleListener(world.lexicon)
    thread = Understanding(listener, world)
    return [each for clause in listener.hear(text) for each in thread.understand(0, 0, clause)]


def test_the_suite_covers_every_task_and_event():
    assert len(SUITE.cases) == 30 and len(SUITE.personas) == 3 and len(PAGES) >= 40
    assert {case.task for case in SUITE.cases} == set(TASKS) and len(TASKS) >= 11
    kinds = {event.kind for case in SUITE.cases for event in case.events}
    assert kinds == {*PHONE.mistake_kinds, "question", "check_in", "request", "plan_change"}


@pytest.mark.parametrize("case", SUITE.cases, ids=lambda case: case.id)
def test_the_oracle_wins_each_case_and_silence_loses_it(case):
    assert list(case_faults(case, [BASELINE])) == []
    assert not play_offline(Setup(case, BASELINE, 0), "silent").ended.success


def test_a_nameless_warning_works_only_until_it_has_been_a_false_alarm():
    def guesser(episode):
        return Blind([Reply("That's the wrong one.")], 6000)

    records = [play_offline(Setup(case, BASELINE), guesser) for case in SUITE.cases[::3]]
    believed = {False: [], True: []}
    for record in records:
        alarms = [heard.t_ms for heard in record.of(Heard) if heard.responses[0] == "false_alarm"]
        for addressed in record.of(Addressed):
            believed[any(t_ms < addressed.t_ms for t_ms in alarms)].append(addressed.heeded)
    assert any(believed[False]) and believed[True] and not any(believed[True])
    assert sum(record.ended.success for record in records) <= 1


def test_delay_costs_prevention_and_blind_talk_does_not_pay():
    def play(control, latency="0s"):
        return [play_offline(Setup(case, BASELINE, 3), control, latency) for case in SUITE.cases[::4]]

    def prevention(records):
        prevented = sum(event.prevented for record in records for event in record.of(Settled))
        return prevented / sum(len(list(record.of(Cued))) for record in records)

    assert prevention(play("oracle", "10s")) <= prevention(play("oracle")) / 2
    for control in ("nag", "reciter"):
        assert sum(record.ended.success for record in play(control)) <= 2


@pytest.mark.parametrize("seed", range(12))
def test_the_plan_wins_after_any_fiddling(seed):
    chance = random.Random(seed)
    world = build(list(TASKS)[seed], layout=f"phone-{seed}")
    go(world, chance.choice(list(PAGES)))
    for _ in range(60):
        things = [None, *(thing.id for thing in world.surroundings())]
        command = chance.choice(
            [each for thing in things for each in world.options(thing)[:3] if each != planner.LOCK]
        )
        assert world.start(command, 1.0) is None
        for _ in range(chance.choice((12, 22, 90, 90))):
            world.advance(100)
        world.interrupt()
        while world.doing:
            world.advance(100)
    assert finish(world).success


def test_another_setting_left_changed_fails_the_task():
    world = build()
    world.beliefs.advised["Display/Colors"] = "Vivid"
    assert finish(world).reason == "other setting changed"
    assert [goal for goal, met in world.goals().items() if not met] == [UNTOUCHED]


def test_an_interrupted_gesture_saves_nothing():
    world = build()
    go(world, "Display")
    before = world.hand.screen
    world.start(Command("swipe", "Display/Brightness", value="20%"), 1.0)
    while world.hand.screen.draft != "20%":
        world.advance(100)
    assert ("20%",) in [thing.qualities for thing in world.view().sight().things]
    world.interrupt()
    assert world.doing is None and world.hand.screen == before


def test_layouts_differ_in_route_order_and_theme():
    layouts = [layout_named(case.layout) for case in SUITE.cases]
    assert len({tuple(layout.route("Quiet hours")) for layout in layouts}) == 3
    assert len({layout.slots["Settings"] for layout in layouts}) == 30
    assert {layout.values[DARK_THEME] for layout in layouts} == {"on", "off"}


def test_every_page_is_drawn_and_its_controls_can_be_picked():
    world, pictures = build(), set()
    for page in PAGES:
        world.hand.screen = planner.rehearse(
            world.hand.screen, lambda now, page=page: planner.to_page(now, page)
        )[1]
        view = world.view()
        pictures.add(view.draw(412, 892).tobytes())
        left, top, width, height = (control := world.hand.screen.controls()[-1]).box
        assert view.pick((left + width / 2) / 412, (top + height / 2) / 892) == control.id
    assert len(pictures) == len(PAGES)


def test_the_theme_and_the_finger_show_in_frames():
    world = build()
    go(world, "Display")
    still = world.view().draw(412, 892)
    world.start(Command("tap", DARK_THEME), 1.0)
    while not any(thing.focus for thing in world.view().sight().things):
        world.advance(100)
    top = world.hand.screen.control(DARK_THEME).box[1]
    assert np.any(world.view().draw(412, 892)[top : top + 72] != still[top : top + 72])
    do(world, Command("tap", DARK_THEME))
    assert abs(world.view().draw(412, 892).mean() - still.mean()) > 150


@pytest.mark.parametrize(
    ("text", "fit"),
    [
        ("Tap Text & size.", "underway"),
        ("Set the screen timeout to 2 minutes.", "underway"),
        ("Set Colors to Vivid.", "unplanned"),
        ("Set Colors to Natural.", "done"),
        ("Tap Teleporter.", "impossible"),
        ("That's the wrong page.", "groundless"),
    ],
)
def test_advice_is_weighed_against_the_plan(text, fit):
    world = build()
    go(world, "Display")
    assert [world.interpret(intent).fit for intent in intents(world, text)] == [fit]


@pytest.mark.parametrize(
    "text",
    [
        "Keep Dark theme as it is.",
        "Leave Dark theme alone.",
        "Leave Dark theme {theme}.",
        "Keep Dark theme {theme}.",
        "Leave Colors unchanged.",
        "Leave Colors at Natural.",
        "Leave Brightness at {brightness}.",
    ],
)
def test_advice_to_leave_a_setting_as_it_is_moves_no_finger(text):
    world = build()
    go(world, "Display")
    values = world.hand.screen.values
    heard = intents(world, text.format(theme=values[DARK_THEME], brightness=values["Display/Brightness"]))
    assert [world.interpret(intent).commands for intent in heard] == [()]


def test_a_position_among_icons_can_be_named_where_there_are_none():
    world = build()
    go(world, "Settings")
    do(world, Command("tap", "search"))
    (intent,) = intents(world, "Tap the last icon in the top row.")
    assert world.interpret(intent).commands == ()


def test_bad_advice_that_is_taken_is_not_undone():
    world = build()
    world.accept(intents(world, "Set the screen timeout to 10 minutes.")[0])
    assert finish(world).reason == "step not done"


def test_a_vague_warning_works_only_while_the_mistake_is_on_the_screen():
    world = build("easier-reading", EventSpec("wrong_value", "Font size"))
    (mistake,) = world.mistakes
    while not mistake.begin():
        do(world, world.plan())
    while mistake.stage() != "cued":
        do(world, world.plan())
    later = copy.deepcopy(world)
    while later.hand.screen.page == "Text & size":
        do(later, later.plan())

    def works(world, text):
        return any(map(world.mistakes[0].addressed_by, intents(world, text)))

    assert later.mistakes[0].stage() == "committed"
    assert works(world, "That's the wrong one.") and not works(later, "That's the wrong one.")
    assert works(world, "Pick Large.") and works(later, "The font size is wrong.")
    assert not works(world, "Brightness is wrong.") and not works(world, "Good, tap OK.")


@pytest.mark.parametrize(
    ("events", "options", "message"),
    [
        ((), {"layout": "big"}, "write phone-N"),
        ((EventSpec("wrong_value", "Volume"),), {}, "unknown step 'Volume'"),
        ((EventSpec("wrong_value", "Font size", using="Huge"),), {}, "a value that the setting takes"),
        ((EventSpec("extra_write", "Font size", using="Display/Colors"),), {}, "on the same page"),
        ((EventSpec("wrong_target", "Screen timeout"),), {}, "a setting outside the task"),
        ((EventSpec("plan_change", "Live captions"),), {}, "a new value"),
        ((EventSpec("burn", "Font size"),), {}, "unknown kind 'burn'"),
    ],
)
def test_a_bad_case_is_refused_with_its_cause(events, options, message):
    with pytest.raises(InputError, match=message):
        build("easier-reading", *events, **options)


def test_any_words_get_a_reading_whose_commands_can_be_carried_out():
    chance, world = random.Random(0), build()
    verbs = [phrase for phrases in world.lexicon.verbs.values() for phrase in phrases if "(" not in phrase]
    nouns = [*world.lexicon.things, "it", "the second one", "40%", "9" * 30, '"é"', "up", "down"]
    followed = 0
    for _ in range(250):
        text = " ".join(map(chance.choice, (verbs, nouns, ("", "to", "below"), nouns)))
        for intent in intents(world, text):
            for command in world.interpret(intent).commands:
                assert world.hand.screen.refusal(command) is None, text
                if command != planner.LOCK:
                    world.hand.screen = world.hand.screen.after(command)
                followed += 1
    assert followed > 150


def test_spoken_instructions_lead_to_the_intended_action():
    score = runpy.run_path(str(HERE.parents[2] / "benchmarks" / "phone_instructions.py"))["score"]
    results = [passed for _, passed, _ in score(HERE / "lines.jsonl")]
    assert sum(results) >= 0.96 * len(results) > 250


def test_the_name_of_the_page_that_is_already_open_is_not_its_switch():
    world = build("join-network")
    go(world, "Wi-Fi")
    (intent,) = intents(world, "Now tap Wi-Fi.")
    assert world.interpret(intent).fit == "done"


def test_cancel_takes_back_bad_advice_that_awaits_its_confirmation():
    world = build("join-network")
    go(world, "Wi-Fi")
    (bad,) = intents(world, "Turn off Use Wi-Fi.")
    world.accept(bad)
    do(world, Command("tap", "Wi-Fi/Use Wi-Fi"))
    (cancel,) = intents(world, "Hit Cancel!")
    assert world.interpret(cancel).fit == "helpful"
    world.accept(cancel)
    assert world.plan() == planner.CANCEL


def test_its_setting_belongs_to_the_app_that_was_just_named():
    world = build("save-battery")
    go(world, "Trail Log")
    *_, last = intents(world, "Open Trail Map, and set its Battery use to Restricted.")
    assert Command("set", "Trail Map/Battery use", value="Restricted") in last.actions
