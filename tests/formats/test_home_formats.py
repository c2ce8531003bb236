"""Task, chore and layout files of an earlier release must still open. Never change a sample."""

from pathlib import Path

import pytest

from ivg_stream.bench.case_check import case_faults
from ivg_stream.bench.suites import load_suite
from ivg_stream.common.chance import Dice
from ivg_stream.users.personas import load_persona
from ivg_stream.worlds.home.kind import HOME

TASK, CHORE = load_suite(str(Path(__file__).with_name("v1") / "home" / "suite.yaml")).cases


@pytest.mark.parametrize("case", [TASK, CHORE], ids=lambda case: case.id)
def test_the_samples_can_be_played(case):
    assert list(case_faults(case, [load_persona("baseline")])) == []


def test_a_task_keeps_its_meaning():
    world = HOME.build(TASK, Dice(0))
    (step,) = world.plot.solution
    assert world.house.scene[step.target].text == "ZOË"
    assert world.house.scene["note"].text == f"ZOË'S\nGOES ON\nTHE {step.to.upper()}"
    assert (len(world.goals()), world.task.reads, world.task.deadline) == (2, False, 120)


def test_a_chore_and_a_layout_keep_their_meaning():
    world = HOME.build(CHORE, Dice(0))
    assert world.goals() == {"the red mug is on the shelf": False, "the lamp is off": False}
    assert world.house.rooms == ("hall", "study", "living_room")
    assert world.house.scene.room_of("sofa") == "living_room"
