"""From a film and its marks to a report, through the commands."""

import json
import random
import shutil

import pytest

from ivg_stream import load_report
from ivg_stream.bench.case_check import case_faults
from ivg_stream.bench.suites import load_suite
from ivg_stream.bench.videos import BOTTOM, NARROWEST, TOP
from ivg_stream.common.errors import InputError
from ivg_stream.recordings.footage import inspect_video
from ivg_stream.runtime.events import Landed
from ivg_stream.runtime.record import read_record
from ivg_stream.users.personas import load_persona
from tests.recordings import films
from tests.recordings.films import MARKS, command, imported, write_film
from tests.viewer.support import api, viewer

LOOKER, TALKER = f"{films.__file__}:looker", f"{films.__file__}:talker"


def play(suite, out, *arguments):
    command("run", "--suite", suite, "--out", out, "--workers", 1, *arguments)
    return load_report(out)


def bring(folder):
    steps = "0,4,step,Pour the milk\n10,19,step,Fit the lid\n"
    imported(folder, MARKS.replace("kind", "kind,text") + steps, "--video", write_film(folder / "film.mp4"))
    return folder / "suite.yaml"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    suite = bring(tmp_path_factory.mktemp("film"))
    out = suite.with_name("run")
    play(suite, out, "--model", LOOKER, "--latency", "0s", "--latency", "2.5s", "--latency", "6s")
    return out


def test_delay_costs_first_the_short_mistake_and_then_the_long(run):
    arms = load_report(run).arms
    assert [(arm.warned_in_time.count, arm.warned_in_time.of) for arm in arms] == [(2, 2), (1, 2), (0, 2)]
    assert [arm.lead_seconds.mean for arm in arms] == [3, 1.5, None]
    assert [arm.false_alarms_per_minute.mean for arm in arms] == [0, 0, 0]
    assert [(arm.detection.precision.rate, arm.detection.recall.rate) for arm in arms] == [
        (1, 1),
        (0.5, 0.5),
        (0, 0),
    ]
    assert arms[1].marks["wrong_part"] == {"warned": 0, "late": 1, "missed": 0}


def test_a_report_says_that_the_loop_is_open_and_gives_no_success(run):
    report = load_report(run)
    assert {(arm.success.of, arm.prevention.of, arm.success_with_voids.of) for arm in report.arms} == {
        (0, 0, 0)
    }
    assert {episode.success for episode in report.episodes} == {None}
    assert "loop is open" in " ".join(command("report", run).split())
    assert "loop is open" in (run / "report.html").read_text()
    assert "warned_in_time" in command("report", run, "--format", "csv", "--rows", "arms")


def test_a_run_holds_the_hash_and_no_copy_and_replays_without_the_video(tmp_path):
    suite = bring(tmp_path)
    play(suite, out := tmp_path / "run", "--model", LOOKER, "--latency", "1s")
    [record] = map(read_record, out.glob("episodes/*/*.jsonl"))
    assert record.started.setup.case.recording.sha256 == load_suite(str(suite)).cases[0].recording.sha256
    assert {path.suffix for path in out.rglob("*") if path.is_file()} <= {
        ".json",
        ".jsonl",
        ".html",
        ".lock",
        "",
    }
    assert "Pour the milk" in record.started.briefing.task
    (tmp_path / "film.mp4").unlink()
    command("replay", out)
    assert load_report(out).arms[0].warned_in_time.count == 2


def test_a_talker_that_does_not_look_warns_of_everything_and_earns_little(run, tmp_path):
    models = ("--model", "oracle", "--model", TALKER, "--latency", "0s")
    oracle, talker = play(run.with_name("suite.yaml"), tmp_path / "run", *models).arms
    assert oracle.detection.f1.rate == talker.warned_in_time.rate == 1
    assert talker.detection.f1.rate < 1 / 3 and talker.false_alarms_per_minute.mean > 15


def test_the_blind_controls_earn_under_a_third_of_the_oracle(tmp_path):
    # One lucky line can carry a single short film, so this takes many.
    dice, rows = random.Random(0), ["video,start,duration,kind"]
    for video in range(20):
        rows += [
            f"{video},{dice.uniform(1, 25):.1f},4,spill",
            f"{video},{dice.uniform(30, 55):.1f},2,wrong part",
        ]
    imported(tmp_path, "\n".join(rows))
    models = ("--model", "oracle", "--model", "nag", "--model", "reciter")
    oracle, nag, reciter = (
        arm.detection.f1.rate for arm in play(tmp_path / "suite.yaml", tmp_path / "run", *models).arms
    )
    assert oracle == 1 and 0 < nag < 1 / 3 and 0 < reciter < 1 / 3


def test_a_sweep_finds_the_curve_of_warnings_in_time(run, tmp_path):
    arguments = ("--suite", run.with_name("suite.yaml"), "--model", LOOKER, "--out", tmp_path / "sweep")
    said = command("sweep", *arguments, "--workers", 1)
    assert "warned in time" in said and "prevented" not in said


def test_a_missing_or_changed_video_is_named_before_anything_plays(tmp_path):
    suite, film = bring(tmp_path), tmp_path / "film.mp4"
    for spoil, cause in (
        (lambda: write_film(film, 29), "has changed"),
        (film.unlink, "is missing"),
    ):
        spoil()
        with pytest.raises(InputError, match=f"film.mp4 {cause}"):
            play(suite, tmp_path / "run", "--model", LOOKER)
        assert not (tmp_path / "run").exists()


def test_the_check_names_a_mark_that_no_poll_falls_in(run, tmp_path):
    assert "1 of 1 cases pass" in command("cases", "check", run.with_name("suite.yaml"))
    [case], _ = imported(tmp_path, "start,end,kind\n1.1,1.4,blink\n3,5,spill")
    [fault] = case_faults(case, [load_persona("baseline")])
    assert "marks[0] (blink) is too brief" in fault


def test_a_gate_holds_a_run_to_its_warnings(run):
    command("gate", run, "--require", "false_alarms_per_minute<=0")
    with pytest.raises(AssertionError, match="warned_in_time is 50%"):
        command("gate", run, "--require", "warned_in_time>=80%")


def test_the_real_clock_plays_a_recording_and_its_video_keeps_the_films_shape(tmp_path):
    film = write_film(tmp_path / "film.mp4", 2, lambda _: films.scene(6000))
    imported(tmp_path, "start,end,kind\n0,2,spill", "--video", film)
    arm = ("--model", LOOKER, "--latency", "0.5s", "--clock", "real", "--video", "all")
    assert play(tmp_path / "suite.yaml", tmp_path / "run", *arm).arms[0].warned_in_time.count == 1
    [video] = (tmp_path / "run").glob("videos/*/*.mp4")
    assert inspect_video(video).size == (NARROWEST, TOP + 48 + BOTTOM)


def test_a_suite_moves_with_its_video(tmp_path):
    (first := tmp_path / "first").mkdir()
    play(bring(first), first / "run", "--model", "oracle")
    second = shutil.move(first, tmp_path / "second")
    report = play(
        second / "suite.yaml", second / "run", "--model", "oracle", "--model", LOOKER, "--latency", "0s"
    )
    assert [arm.warned_in_time.count for arm in report.arms] == [2, 2]


def test_predictions_have_the_times_at_which_replies_arrived(run, tmp_path):
    assert "steps stand in" in command("export", run, "--format", "qualcomm", "--out", tmp_path)
    predictions = [json.loads(path.read_text()) for path in tmp_path.iterdir()]
    assert len(predictions) == 3
    assert [
        {
            "video_id": "film",
            "pred_texts": [
                "Instruction: Pour the milk", "Feedback: spill", "Instruction: Fit the lid", "Feedback: spill",
                "Feedback: Wait, that's the wrong part.",
            ],
            "pred_timestamps": [0, 7.5, 10, 10, 22.5],
        }
    ] in predictions  # fmt: skip


def guide(observation):
    lines = {
        0: "Careful.",
        1: "instruction: Pour milk",
        3: "Looks good!",
        5: "Instructions say no",
        9: "Success: done",
    }
    return lines.get(observation.poll)


def test_an_assistants_own_instructions_make_the_segments(run, tmp_path):
    play(run.with_name("suite.yaml"), tmp_path / "run", "--model", f"{__file__}:guide", "--latency", "0.5s")
    command("export", tmp_path / "run", "--format", "qualcomm", "--out", tmp_path / "out")
    [[prediction]] = (json.loads(path.read_text()) for path in (tmp_path / "out").iterdir())
    assert list(zip(prediction["pred_timestamps"], prediction["pred_texts"], strict=True)) == [
        (0.5, "Instruction: Pour milk"),
        (0.5, "Feedback: Careful."),
        (5.5, "Feedback: instructions say no"),
        (9.5, "Success: done"),
    ]


def test_watcher_flags_a_film_of_the_kitchen_as_it_did_live(tmp_path):
    def flags(out):
        [record] = map(read_record, out.glob("episodes/*/*.jsonl"))
        return [(each.t_ms, each.reply.flag) for each in record.of(Landed) if each.reply.flag]

    watcher = ("--model", "watcher", "--latency", "0s", "--tick", "500ms")
    live = play("kitchen", tmp_path / "live", *watcher, "--limit", 1)
    command("export", tmp_path / "live", "--format", "videos", "--out", tmp_path / "films")
    filmed = play(tmp_path / "films" / "suite.yaml", tmp_path / "again", *watcher)
    before, after = flags(tmp_path / "live"), flags(tmp_path / "again")
    same = [
        flag for t_ms, flag in before if any(abs(t_ms - at) <= 1000 and flag == other for at, other in after)
    ]
    assert len(same) >= 0.7 * max(len(before), len(after), 1)
    assert filmed.arms[0].warned_in_time.of == live.arms[0].prevention.of > 0
    marks = (tmp_path / "films" / "marks.csv").read_text()
    [case], _ = imported(tmp_path, marks, "--video", tmp_path / "films")
    assert case.recording.marks == load_suite(str(tmp_path / "films" / "suite.yaml")).cases[0].recording.marks


def test_the_viewer_shows_the_film_and_without_it_says_why_not(tmp_path):
    play(bring(tmp_path), out := tmp_path / "runs" / "mine", "--model", "oracle")
    [record] = out.glob("episodes/*/*.jsonl")
    where = {"run": "mine", "record": f"{record.parent.name}/{record.name}"}
    with viewer(out.parent) as url:
        episode = api(url, "episode", **where)
        assert (episode["outcome"], episode["size"], episode["no_pictures"]) == ("played", [64, 48], "")
        replies = [entry for entry in episode["replay"]["conversation"] if entry["kind"] == "assistant"]
        assert [entry["note"] for entry in replies] == ["0.0 s on its way"] * 2
        (tmp_path / "film.mp4").unlink()
        assert "film.mp4 is missing" in api(url, "episode", **where)["no_pictures"]
