"""The formats of the viewer, the lab, the leaderboard and training. Never change a sample: add one."""

import json
import shutil
from pathlib import Path

import msgspec
import numpy as np
import pytest
from PIL import Image

from ivg_stream import Arm, InputError, load_report
from ivg_stream.adapters.watcher import network
from ivg_stream.bench.audit import replay_run
from ivg_stream.bench.lab.compare import Comparison
from ivg_stream.bench.lab.sweep import Sweep
from ivg_stream.bench.scores.runs import score_run
from ivg_stream.bench.submissions.archive import About, checksum, unpack, write_archive
from ivg_stream.bench.submissions.leaderboard import Leaderboard, build_leaderboard
from ivg_stream.bench.submissions.verifying import Coverage, Verification, verify_archive
from ivg_stream.viewer import index
from ivg_stream.viewer.agreement import StudyReport
from ivg_stream.viewer.library import Library
from ivg_stream.viewer.offers import Offers
from ivg_stream.viewer.study import Study
from tests.bench.lab.models import command, play
from tests.formats.test_stored_formats import V1, includes
from tests.viewer.support import indexed, make_run, viewer

NEWER = "has version 2, from a newer ivg-stream"


def sample(name):
    return json.loads((V1 / name).read_text(encoding="utf-8"))


def make_newer(path):
    path.write_text(json.dumps(json.loads(path.read_text(encoding="utf-8")) | {"version": 2}))


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("compare.json", Comparison),
        ("sweep.json", Sweep),
        ("leaderboard.json", Leaderboard),
        ("study-report.json", StudyReport),
    ],
)
def test_an_output_keeps_every_field_and_its_type(name, kind):
    stored = sample(name)
    stored.pop("crossed", None)
    assert stored["version"] == 1
    assert includes(json.loads(msgspec.json.encode(msgspec.convert(stored, kind))), stored)


def test_a_run_compares_as_it_did():
    found, stored = json.loads(command("compare", V1 / "run", "--format", "json")), sample("compare.json")
    assert includes(found, stored)
    assert [each["difference"] for each in found["differences"]] == [0, -1]


def test_a_run_takes_the_place_on_the_leaderboard_that_it_did(tmp_path):
    archive = V1 / "submission.zip"
    about = unpack(archive, tmp_path / "run").about
    entry = Verification(
        archive, checksum(archive), about, score_run(tmp_path / "run"), {"sample": Coverage()}
    )
    build_leaderboard([entry], tmp_path)
    assert includes(json.loads((tmp_path / "leaderboard.json").read_text()), sample("leaderboard.json"))
    assert "Not replayable" in (tmp_path / "index.html").read_text()


def test_an_archive_still_verifies():
    assert verify_archive(V1 / "submission.zip").faults == []


@pytest.mark.parametrize(("field", "verifies"), [("by_persona", True), ("success", False)])
def test_an_archive_may_lack_a_later_field_but_not_its_scores(tmp_path, field, verifies):
    names = unpack(V1 / "submission.zip", folder := tmp_path / "run").files
    report = json.loads((folder / "report.json").read_text(encoding="utf-8"))
    del report["arms"][0][field]
    (folder / "report.json").write_text(json.dumps(report))
    write_archive(folder, names, About("Earlier"), tmp_path / "earlier.zip")
    assert (verify_archive(tmp_path / "earlier.zip").faults == []) == verifies


def test_a_study_with_its_ratings_reports_what_it_did():
    found = json.loads(command("view", V1 / "study", "--study-report"))
    assert includes(found, sample("study-report.json"))
    assert [(arm["favourite"], arm["marks"]) for arm in found["arms"]] == [(1, [5] * 5), (0, [2] * 5)]


def test_a_study_can_be_served_again(tmp_path):
    library = Library(shutil.copytree(V1 / "study", tmp_path / "study"))
    study = Study(library, Offers(["oracle", "silent"], ["1s"], [str(V1 / "suite.yaml")]), ("salad",))
    (participant,) = library.root.glob("people/study/participants/*")
    assert study.progress(participant.stem)["step"] == "done"
    assert study.assignment(study.enrol()).arm.model == "silent"


@pytest.mark.parametrize("run", sorted(V1.glob("study/people/study-*")), ids=lambda path: path.name)
def test_a_persons_episode_reports_and_replays(run):
    report = load_report(run)
    assert (report.run.user, [each.success for each in report.episodes]) == ("person", [True])
    ((_, fault),) = replay_run(run)
    assert fault is None


@pytest.mark.parametrize("pattern", ["people/*/ratings/*", "people/study/participants/*"])
def test_a_newer_rating_or_participant_is_named_and_left_out(tmp_path, pattern):
    make_newer(min(shutil.copytree(V1 / "study", tmp_path / "study").glob(pattern)))
    found = json.loads(command("view", tmp_path / "study", "--study-report"))
    assert found["finished"] == 0 and NEWER in found["problems"][0]


@pytest.mark.parametrize(
    ("folder", "pattern", "arguments"),
    [
        ("study", "people/study/design.json", ["view", "--study-report"]),
        ("run", "judgements/*/*/*", ["report"]),
    ],
)
def test_a_newer_design_or_judgement_is_refused(tmp_path, folder, pattern, arguments):
    make_newer(min(shutil.copytree(V1 / folder, tmp_path / folder).glob(pattern)))
    with pytest.raises(InputError, match=NEWER):
        command(*arguments, tmp_path / folder)


def test_a_newer_archive_or_report_in_one_is_refused(tmp_path):
    names = unpack(V1 / "submission.zip", folder := tmp_path / "run").files
    make_newer(folder / "report.json")
    write_archive(folder, names, About("Newer"), tmp_path / "report.zip")
    assert f"report.json {NEWER}" in verify_archive(tmp_path / "report.zip").faults[0]
    make_newer(folder / "submission.json")
    shutil.make_archive(tmp_path / "cover", "zip", folder)
    assert f"submission.json {NEWER}" in verify_archive(tmp_path / "cover.zip").faults[0]


def test_an_index_of_another_version_is_made_again(tmp_path):
    run = make_run(tmp_path, repeats=2)
    with viewer(run) as url:
        tallies = indexed(url, run=".")["tallies"]
    stored = json.loads((path := run / index.INDEX_NAME).read_text())
    rows = {name: row | {"outcome": "void"} for name, row in stored["rows"].items()}
    path.write_text(json.dumps({"version": "0/0", "rows": rows}))
    with viewer(run) as url:
        assert indexed(url, run=".")["tallies"] == tallies
    assert json.loads(path.read_text()) == stored


def test_an_export_keeps_its_layout(tmp_path):
    def layout(folder):
        row = json.loads((folder / "train" / "metadata.jsonl").read_text(encoding="utf-8").splitlines()[0])
        with Image.open(folder / "train" / row["file_names"][0]) as picture:
            assert (row["version"], picture.format) == (1, "JPEG")
        parts = {(each["role"], part["type"], *part) for each in row["messages"] for part in each["content"]}
        return {(name, type(value)) for name, value in row.items()} | parts

    command("export", play(tmp_path, Arm("oracle"), limit=1), "--out", tmp_path / "data")
    assert layout(V1 / "export") <= layout(tmp_path / "data")


def test_the_shipped_weights_open_and_newer_ones_are_refused(tmp_path):
    weights = network.load_weights(Path(network.__file__).with_name("weights.npz"))
    assert weights["version"] == 2
    assert network.load_weights(V1 / "watcher.npz")["version"] == 1
    np.savez(tmp_path / "newer.npz", **weights | {"version": 3})
    with pytest.raises(InputError, match="version 3"):
        network.load_weights(tmp_path / "newer.npz")
