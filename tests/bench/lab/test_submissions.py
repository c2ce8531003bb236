import json
import re
import shutil
import zipfile
from functools import partial

import msgspec
import pytest

from ivg_stream.bench.config import Arm, RunConfig
from ivg_stream.bench.reports.summary import load_report
from ivg_stream.bench.runner import Runner
from ivg_stream.bench.submissions.archive import About, BadArchive, unpack, write_archive
from ivg_stream.bench.submissions.packing import pack_run
from ivg_stream.bench.submissions.verifying import verify_archive
from ivg_stream.common.errors import InputError
from tests.bench.lab.models import NASTY, command, play, spec
from tests.recordings.films import imported, write_film


@pytest.fixture(scope="module")
def packed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packed")
    (trace := folder / "t.csv").write_text("delay_ms\n100\n900\n")
    latencies = ("2.4s", "measured", f"trace:{trace}+lognormal:1s,2s+tokens:1ms,60+uplink:2Mbps+loss:30%")
    out = play(folder, *(Arm(spec("sharp"), latency) for latency in latencies), limit=2)
    trace.unlink()
    pack_run(out, About(NASTY), folder / "run.zip")
    return folder / "run.zip"


def faults_after(archive, folder, pattern, edit, rescore=True):
    """Edits the first matching file, then makes the checksums, and the report too, agree with the edit."""
    unpack(archive, copy := folder / "copy")
    path = min(copy.glob(pattern))
    path.write_text(edited) if (edited := edit(path.read_text())) else path.unlink()
    if rescore:
        (copy / "report.json").write_bytes(msgspec.json.encode(load_report(copy)))
    names = [
        each.relative_to(copy).as_posix() for each in (*copy.glob("r*.json"), *copy.glob("episodes/*/*"))
    ]
    write_archive(copy, names, About("edited"), folder / "edited.zip")
    return "\n".join(verify_archive(folder / "edited.zip").faults)


def swap(old, new):
    def edit(text):
        assert old in text
        return text.replace(old, new)

    return edit


def test_an_honest_archive_passes_and_is_ranked(packed, tmp_path):
    assert "verified, 6 episodes" in command("submit", "verify", packed)
    assert "not a whole built-in suite" in command("submit", "verify", packed, "--whole", status=1)
    (tmp_path / "junk.zip").write_text("no zip")
    command("submit", "leaderboard", packed, tmp_path / "junk.zip", "--out", tmp_path, status=1)
    ((entry,),) = (
        board["entries"] for board in json.loads((tmp_path / "leaderboard.json").read_text())["boards"]
    )
    assert (entry["fixed"]["latency"], entry["measured"]["latency"]) == ("2.4s", "measured")
    assert "<script" not in (tmp_path / "index.html").read_text()


FIXED, MEASURED = "episodes/*2-4s*/toy-0*", "episodes/*measured*/toy-0*"


@pytest.mark.parametrize(
    ("pattern", "edit", "fault"),
    [
        (FIXED, swap('"success":false', '"success":true'), "where the replay has"),
        (FIXED, swap('"delay_ms":2400.0', '"delay_ms":2399.0'), "is charged 2399 ms"),
        (MEASURED, swap('"elapsed_ms":', '"elapsed_ms":90'), "its latency and its call give"),
        (FIXED, swap('"window_ms":1500', '"window_ms":9500'), "setup or conditions"),
        (FIXED, lambda text: None, "the episode is missing"),
        (FIXED, lambda text: text[:-30], "the episode is missing"),
        ("run.json", swap('"trust": 0.55', '"trust": 1.0'), "not the built-in one"),
    ],
)
def test_an_edit_fails_even_with_matching_checksums_and_scores(packed, tmp_path, pattern, edit, fault):
    assert fault in faults_after(packed, tmp_path, pattern, edit)


def test_a_score_that_the_records_do_not_give_fails(packed, tmp_path):
    edit = partial(re.sub, r'"success":\{"rate":[\d.]+', '"success":{"rate":0.9')
    assert "success.rate is given as 0.9" in faults_after(
        packed, tmp_path, "report.json", edit, rescore=False
    )


def test_a_score_of_episodes_that_were_never_played_fails(packed, tmp_path):
    edit = swap('"by_world":{', '"by_world":{"home":{"success":{"rate":1.0}},')
    assert "by_world.home is given as" in faults_after(packed, tmp_path, "report.json", edit, rescore=False)


@pytest.mark.parametrize("latency", ["0s", "measured"])
def test_a_run_on_the_real_clock_passes(tmp_path, latency):
    out = play(tmp_path, Arm(spec("slow"), latency, clock="real"), limit=1)
    pack_run(out, About("x"), tmp_path / "run.zip")
    assert verify_archive(tmp_path / "run.zip").faults == []


def test_a_changed_built_in_suite_fails(tmp_path):
    Runner(RunConfig((Arm("silent"),), limit=1)).run(tmp_path / "run")
    pack_run(tmp_path / "run", About("x"), archive := tmp_path / "run.zip")
    assert verify_archive(archive).faults == []
    assert "1 of its 150 episodes were played" in command("submit", "verify", archive, "--whole", status=1)
    edit = swap('"newest_frames": 4', '"newest_frames": 9')
    assert "suite 'kitchen' is not the built-in" in faults_after(archive, tmp_path, "run.json", edit)


def test_verifying_loads_no_code_that_the_archive_names(tmp_path):
    (model := tmp_path / "model.py").write_text("def quiet(observation): pass\n")
    out = play(tmp_path, Arm(f"{model}:quiet"), limit=1)
    model.unlink()
    pack_run(out, About("x"), tmp_path / "run.zip")
    assert verify_archive(tmp_path / "run.zip").faults == []
    shutil.rmtree(out / "episodes")
    with pytest.raises(InputError, match="not finished"):
        pack_run(out, About("x"), tmp_path / "run.zip")


def test_unpacking_stays_in_its_folder_and_its_limit(packed, tmp_path):
    for name in ("../outside", f"{tmp_path}/outside", "episodes/../../outside"):
        shutil.copy(packed, bad := tmp_path / "bad.zip")
        with zipfile.ZipFile(bad, "a") as archive:
            archive.writestr(name, "x")
        with pytest.raises(BadArchive, match="no part of a submission"):
            unpack(bad, tmp_path / "inside")
    with pytest.raises(BadArchive, match="unpacks to more than"):
        unpack(packed, tmp_path / "inside", most_bytes=packed.stat().st_size)
    assert [path.name for path in tmp_path.iterdir()] == ["bad.zip"]


def test_a_run_is_packed_from_a_relative_path(tmp_path, monkeypatch):
    out = play(tmp_path, Arm("silent"), limit=1)
    monkeypatch.chdir(out.parent)
    pack_run(out.relative_to(out.parent), About("x"), tmp_path / "run.zip")
    assert verify_archive(tmp_path / "run.zip").faults == []


def test_a_void_recording_is_no_failure_on_the_leaderboard(tmp_path):
    imported(tmp_path, "start,end,kind\n1,3,spill\n", "--video", write_film(tmp_path / "film.mp4", seconds=4))
    config = RunConfig((Arm(spec("broken"), "2.4s"),), suites=(str(tmp_path / "suite.yaml"),))
    Runner(config).run(tmp_path / "run")
    pack_run(tmp_path / "run", About("broken"), tmp_path / "run.zip")
    command("submit", "leaderboard", tmp_path / "run.zip", "--out", tmp_path / "site")
    (board,) = json.loads((tmp_path / "site" / "leaderboard.json").read_text())["boards"]
    result = board["entries"][0]["fixed"]
    assert (result["void"], result["success"]["of"]) == (1, 0)
