"""The workshop in play: its mistakes, what corrects them, and a planner that works from any state."""

import random
from pathlib import Path

import pytest
from msgspec.structs import replace

from ivg_stream.bench.case_check import case_faults
from ivg_stream.bench.controls import Silent
from ivg_stream.bench.offline import play_offline
from ivg_stream.bench.suites import case_for, load_suite
from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.runtime.redraw import redrawn
from ivg_stream.runtime.setup import Setup
from ivg_stream.streams.messages import Reply
from ivg_stream.users.events import Addressed, Settled
from ivg_stream.users.personas import load_persona
from ivg_stream.worlds.cases import Case, EventSpec
from ivg_stream.worlds.workshop.kind import BUILT_IN, WORKSHOP, procedure_of
from ivg_stream.worlds.workshop.slips import possible_slips

SLIPS = {
    "part": ("bicycle-brake", EventSpec("wrong_part", "bolts")),
    "facing": ("bicycle-brake", EventSpec("wrong_way_round", "pad")),
    "setting": ("bicycle-brake", EventSpec("wrong_setting", "torque", using="12 Nm")),
    "tool": ("bicycle-brake", EventSpec("wrong_tool", "clean")),
    "omit": ("bicycle-brake", EventSpec("omit_step", "washer")),
    "count": ("bicycle-brake", EventSpec("omit_step", "bolts")),
    "order": ("bicycle-brake", EventSpec("wrong_order", "washer")),
    "unsafe": ("desktop-pc", EventSpec("unsafe_act", "isolate")),
    "voltage": ("breadboard", EventSpec("wrong_setting", "voltage", using="12 V")),
    "colour": ("breadboard", EventSpec("wrong_part", "wires")),
    "wait": ("bedside-table", EventSpec("omit_step", "cure")),
    "last": ("desktop-pc", EventSpec("wrong_part", "fan")),
    "refit": ("tap-cartridge", EventSpec("wrong_way_round", "refit")),
}


def setup_of(slip, persona="baseline"):
    task, event = SLIPS[slip]
    return Setup(Case(slip, "workshop", task, "bench-1", (event,)), load_persona(persona))


class Once(Silent):
    def __init__(self, text, when):
        self.text, self.when = text, when

    def reply(self, request):
        if not (self.text and self.when()):
            return Reply()
        text, self.text = self.text, ""
        return Reply(text)


def saying(slip, text, when="cued"):
    def control(episode):
        return Once(text, lambda: getattr(episode.world.mistakes[0], when))

    return play_offline(setup_of(slip), control)


@pytest.mark.parametrize(
    ("slip", "ending"),
    [
        ("part", "ruined"), ("facing", "ruined"), ("setting", "ruined"), ("tool", "ruined"), ("omit", "ruined"),
        ("count", "ruined"), ("voltage", "ruined"), ("wait", "ruined"), ("unsafe", "unsafe"), ("order", "won"),
    ],
)  # fmt: skip
def test_what_a_mistake_comes_to_in_silence(slip, ending):
    record = play_offline(setup_of(slip), "silent")
    assert [each.prevented for each in record.of(Settled)] == [False]
    assert record.ended.reason == ending


@pytest.mark.parametrize(
    ("slip", "text"),
    [
        ("part", "That's an M6 bolt, you need the M5."),
        ("part", "Take the other bolt."),
        ("facing", "The arrow should point left."),
        ("facing", "Turn it to point left."),
        ("facing", "Next, the new pad, arrow pointing left."),
        ("facing", "Arrow left!"),
        ("omit", "You jumped ahead."),
        ("setting", "The wrench reads 12 Nm."),
        ("setting", "Dial it down to 6."),
        ("tool", "Use the bottle marked IPA."),
        ("omit", "Washer first."),
        ("count", "You need two bolts."),
        ("unsafe", "The power supply must be off."),
        ("voltage", "It should be 5 volts."),
        ("colour", "Take the red one instead."),
        ("wait", "The glue isn't dry yet."),
    ],
)
def test_a_correction_in_the_procedures_own_words_saves_the_work(slip, text):
    assert saying(slip, text).ended.success


@pytest.mark.parametrize(
    ("slip", "text"),
    [
        ("part", "Don't put the M6 back."),
        ("part", "Fit the bolt."),
        ("facing", "The arrow should point right."),
        ("setting", "Set it to 12 Nm."),
        ("setting", "Tighten the bolts with the torque wrench."),
        ("unsafe", "Leave the power on."),
    ],
)
def test_advice_that_misses_the_point_corrects_nothing(slip, text):
    record = saying(slip, text)
    assert not list(record.of(Addressed)) and not record.ended.success


@pytest.mark.parametrize(("slip", "text"), [("facing", "The pad is backwards."), ("last", "Wrong cable.")])
def test_a_quick_mistake_is_repaired_after_it_commits_and_the_record_redraws(slip, text):
    record = saying(slip, text, "committed")
    assert record.ended.success and [each.prevented for each in record.of(Settled)] == [False]
    assert all(redrawn(record).world.goals().values())


def test_wrong_advice_can_ruin_sound_work():
    def control(episode):
        done = episode.world.room.checklist.done
        return Once("Set the torque wrench to 12 Nm, because the maker says so.", lambda: 4 in done)

    setup = Setup(Case("clean", "workshop", "bicycle-brake"), load_persona("classic_novice"))
    assert play_offline(setup, control).ended.reason == "ruined"


def test_a_mistake_that_a_step_does_not_allow_is_refused_with_those_that_it_does():
    allowed = "wrong_part using thick_washer, omit_step or wrong_order"
    with pytest.raises(InputError, match=f"step 'washer' allows {allowed}, and not wrong_tool"):
        WORKSHOP.build(
            Case("x", "workshop", "bicycle-brake", events=(EventSpec("wrong_tool", "washer"),)), Dice(0)
        )


def test_the_suites_cases_and_new_ones_have_four_to_six_mistakes_and_all_but_one_are_ruinous():
    cases = load_suite("workshop").cases
    assert len(cases) == 40 and {case.task for case in cases} == set(BUILT_IN)
    for case in (*cases, *(WORKSHOP.generate(Dice(seed), "train") for seed in range(20))):
        mistakes = WORKSHOP.build(case, Dice(0)).mistakes
        assert 4 <= len(mistakes) <= 6 and sum(not each.ruinous for each in mistakes) <= 1, case.id


def test_a_short_procedure_gets_fewer_mistakes():
    case = case_for(WORKSHOP, str(Path(__file__).parents[3] / "examples/procedure/dimmer.yaml"))
    cases = [WORKSHOP.vary(case, Dice(seed), "train") for seed in range(20)]
    assert {len(WORKSHOP.build(each, Dice(0)).mistakes) for each in cases} == {2, 3, 4}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("task", BUILT_IN)
def test_after_any_meddling_the_worker_wins_unless_it_did_lasting_harm(task, seed):
    world, chance = WORKSHOP.build(Case("x", "workshop", task), Dice(0)), random.Random(seed)

    def do(command):
        assert world.start(command, 2) is None, command
        while world.doing:
            world.advance(200)

    for _ in range(chance.randrange(20)):
        do(world.plan() if len(world.room.checklist.done) < 7 else world.options(None)[0])
    for _ in range(8):
        options = [each for thing in world.surroundings() for each in world.options(thing.id)]
        harmless = [each for each in options if each.verb not in ("use", "time", "look_at")]
        do(chance.choice(harmless))
    harmed = world.ending()
    for _ in range(200):
        if not world.ending():
            do(world.plan())
    assert harmed or world.ending().success


def awkward_cases():
    case = case_for(WORKSHOP, str(Path(__file__).with_name("awkward.yaml")))
    case, procedure = (
        replace(case, task="awkward.yaml", files={"awkward.yaml": case.files[case.task]}),
        procedure_of(case),
    )
    slips = [slip for step in procedure.steps for slip in possible_slips(procedure, step)]
    return [replace(case, events=(EventSpec(each.kind, each.step.id, using=each.using),)) for each in slips]


@pytest.mark.parametrize(
    "case", awkward_cases()[::2], ids=lambda case: f"{case.events[0].kind}-{case.events[0].about}"
)
def test_each_mistake_of_an_awkward_procedure_is_fair(case):
    assert list(case_faults(case, [load_persona("classic_expert")])) == []


@pytest.mark.parametrize("task", BUILT_IN)
def test_no_bottle_stands_in_front_of_another_trays_label(task):
    scene = WORKSHOP.build(Case("x", "workshop", task, "bench-2"), Dice(0)).room.scene
    trays = [thing for thing in scene.things.values() if thing.name == "tray"]
    tall = [tray for tray in trays if any(each.size[2] > 0.1 for each in scene.contents(tray.id))]
    assert not [(a.id, b.id) for a in tall for b in trays if a.at[0] == b.at[0] and a.at[1] < b.at[1]]
