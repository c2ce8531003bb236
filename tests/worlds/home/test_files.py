import re
import shutil
from pathlib import Path

import pytest

import ivg_stream
from ivg_stream import Arm, InputError, RunConfig
from ivg_stream.bench.case_check import case_faults
from ivg_stream.bench.suites import dump_suite, load_suite
from ivg_stream.common.chance import Dice
from ivg_stream.runtime.record import read_record
from ivg_stream.runtime.replay import first_difference
from ivg_stream.worlds.cases import Case
from ivg_stream.worlds.home.kind import HOME
from tests.worlds.home.support import BASELINE, CHORES, EVERYDAY

ROOT = Path(__file__).parents[3]
TASK = "category: guidance\nrequest: Help.\n"


@pytest.fixture
def suite(tmp_path):
    return shutil.copytree(ROOT / "tests/formats/v1/home", tmp_path / "mine") / "suite.yaml"


def run(suite, out):
    return ivg_stream.run(RunConfig(arms=(Arm("oracle"),), suites=(str(suite),)), out)


def first_fault(text):
    return next(case_faults(Case("bad", "home", "bad.yaml", files={"bad.yaml": text}), [BASELINE]))


def test_a_record_replays_once_its_files_are_gone(suite, tmp_path):
    assert [episode.success for episode in run(suite, tmp_path / "run").episodes] == [True, True]
    shutil.rmtree(suite.parent)
    records = map(read_record, (tmp_path / "run").glob("episodes/*/*.jsonl"))
    assert [first_difference(record) for record in records] == [None, None]


def test_a_changed_file_is_noticed_on_resuming(suite, tmp_path):
    run(suite, tmp_path / "run")
    chore = suite.with_name("chore.yaml")
    chore.write_text(chore.read_text().replace("on shelf", "on bench"))
    with pytest.raises(InputError, match="suite 'suite' has changed"):
        run(suite, tmp_path / "run")


def test_a_file_is_sought_beside_the_suite_and_then_in_the_current_folder(suite, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("chore.yaml").write_text(
        "title: rest\nthings: [red mug on desk, blue book on desk]\nsteps: [put red mug on sofa]"
    )
    assert "clear the desk" in load_suite(str(suite)).cases[1].files["chore.yaml"]
    suite.with_name("chore.yaml").unlink()
    assert "title: rest" in load_suite(str(suite)).cases[1].files["chore.yaml"]
    Path("chore.yaml").unlink()
    with pytest.raises(InputError, match=r"line 5, case 'chore': there is no file chore\.yaml"):
        load_suite(str(suite))


def test_a_suite_that_is_written_out_needs_no_other_file(suite, tmp_path):
    loaded = load_suite(str(suite))
    (copy := tmp_path / "copy.yaml").write_text(dump_suite(loaded))
    assert load_suite(str(copy)) == loaded


def test_building_a_case_reads_no_file(suite):
    with pytest.raises(InputError, match="not among the case's `files`"):
        HOME.build(Case("x", "home", str(suite.with_name("task.yaml"))), Dice())


def test_a_case_is_scored_by_its_tasks_category(suite):
    task, chore = load_suite(str(suite)).cases
    assert (task.category, task.capabilities, chore.category) == ("decision", ("ocr", "memory"), "")


def test_loading_leaves_the_built_in_cases_as_they_are_written():
    assert (load_suite("home").cases, load_suite("everyday").cases) == (CHORES.cases, EVERYDAY.cases)


def test_the_files_in_the_docs_are_fair(tmp_path):
    page = (ROOT / "docs" / "home.md").read_text()
    task, suite, chore = re.findall(r"```yaml\n(.*?)```", page, re.S)
    suite += "  - {id: desk, world: home, task: desk.yaml}"
    for name, text in {"post.yaml": task, "mine.yaml": suite, "desk.yaml": chore}.items():
        (tmp_path / name).write_text(text)
    cases = load_suite(str(tmp_path / "mine.yaml")).cases
    assert [list(case_faults(case, [BASELINE])) for case in cases] == [[], []]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ("solution: [juggle keys]", "unknown verb 'juggle'"),
        ("solution: [take keys]", "unknown thing 'keys'"),
        ("solution: [take]", "say which thing"),
        ("solution: [put iron]", "say where"),
        ("solution: ['take iron: now']", "text after a colon"),
        ("solution: [take $a]", "unknown draw 'a'"),
        ("solution: [take iron]\ndraw: {a: [x]}\nthings: {note on desk: $A}", "unknown draw 'A'"),
        ("solution: [take iron]\ndraw: {a: [x], a b: [x, y]}", "'a' is drawn twice"),
        ("solution: [take iron]\nthings: {red mog on desk: }", "did you mean mug"),
        ("solution: [take iron]\ngoals: [iron is shiny]", "a goal is"),
        ("solution: [take iron]\ngoals: [stov is not running]", "did you mean stove"),
        ("solution: [take iron]\ngoals: [iron is not on dusk]", "did you mean desk"),
        ("solution: [take iron]\ndraw: {a b c d e: [1, 2, 3, 4, 5, 6, 7, 8]}", "6720 plots"),
        ("solution: [take iron]\nversion: 2", "line 4 at version"),
        ("solution: [take sofa]", "I can't pick up the sofa"),
        ("solution: [go to study]", "nothing to do"),
        ("solution: [turn off lamp]", "nothing to do"),
    ],
)
def test_a_bad_task_is_refused_with_its_cause(fields, cause):
    assert cause in first_fault(TASK + fields)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ("steps: [go to study, turn on lamp]", "bad.yaml: 'go to study': each step of a chore"),
        ("steps: [wait 3]", "each step of a chore"),
        ("step: [turn on lamp]", "unknown field `step`"),
    ],
)
def test_a_bad_chore_is_refused_with_its_cause(fields, cause):
    assert cause in first_fault(f"title: tidy up\n{fields}")


def test_a_room_that_would_go_unfurnished_for_its_spelling_is_refused(suite):
    layout = suite.with_name("layout.yaml")
    layout.write_text(layout.read_text().replace("id: living_room,", "id: Living-Room,"))
    with pytest.raises(InputError, match="write the room 'Living-Room' as 'living_room'"):
        load_suite(str(suite))


def test_a_task_whose_answer_is_never_shown_fails_its_check():
    assert "the oracle does not win" in first_fault(TASK + "draw: {a: [fan, radio]}\nsolution: [turn on $a]")


def test_a_thing_may_be_written_loosely_and_last_words_may_use_a_draw():
    text = TASK + "draw: {a: [red]}\nthings: {the $a dirty mug on the desk: }\n"
    text += "last_words: $a!\nsolution: [wipe red mug]"
    world = HOME.build(Case("x", "home", "x.yaml", files={"x.yaml": text}), Dice())
    mug = world.house.scene["red_mug"]
    assert (mug.parent, mug.states, world.plot.last_words) == ("desk", {"dirty"}, "red!")


def test_settings_are_refused():
    with pytest.raises(InputError, match="takes no `settings`"):
        HOME.build(Case("x", "home", "left_on", settings={"deadline": 5}), Dice())
