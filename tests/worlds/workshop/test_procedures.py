"""Procedure files and meshes: what is read, and how a bad one is refused."""

import re
import shutil
from pathlib import Path

import pytest
import trimesh
from typer.testing import CliRunner

from ivg_stream import Env
from ivg_stream.bench.suites import case_for, load_suite
from ivg_stream.cli.main import build_app
from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.worlds.workshop.kind import WORKSHOP, procedure_of

ROOT = Path(__file__).parents[3]
DIMMER = (ROOT / "examples/procedure/dimmer.yaml").read_text()


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples/procedure", tmp_path / "mine")
    monkeypatch.chdir(tmp_path)


def read(old="", new=""):
    assert old in DIMMER
    Path("mine/dimmer.yaml").write_text(DIMMER.replace(old, new, 1))
    return procedure_of(case_for(WORKSHOP, "mine/dimmer.yaml"))


def test_the_walkthrough_shows_the_example():
    assert DIMMER in (ROOT / "docs/own-procedure.md").read_text()


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("fit: knob", "fit: nob", 20, "unknown part 'nob'"),
        (
            "id: strip,",
            "id: strip, after: [screws],",
            16,
            "cycle: 'dimmer' after 'strip' after 'screws' after",
        ),
        ("id: strip,", "id: strip, after: [rest],", 16, "unknown step 'rest'"),
        ("id: strip", "id: open", 16, "two steps have the id 'open'"),
        ("setting: 0.5 Nm", "setting: 9 Nm", 19, "no setting '9 Nm': use 0.2 Nm, 0.5 Nm or 2 Nm"),
        ("seconds: 10", "seconds: 2", 19, "at least 5 seconds"),
        ("label: HAL", "label: LED", 8, "nobody could tell 'halogen dimmer' from 'LED dimmer'"),
        ("close: wall box", "open: wall box", 21, "the wall box is open already"),
        ("open: wall box", "wait: 9", 16, "the wall box is closed"),
        ("turn_off: breaker", "wait: 9", 15, "a safety rule needs the breaker to be off"),
        ("turn_off: breaker", "turn_off: wall box", 14, "has no `switch`"),
        ("remove: old dimmer", "remove: old dimmer, fit: knob", 16, "exactly one of"),
        ("remove: old dimmer", "remove: knob", 16, "needs `fitted_to`"),
        ("count: 2", "count: 70", 18, "<= 6"),
        ("shape: screw}", "shape: spiral}", 9, "spiral"),
        ("[6, 6, 4]", "[50, 6, 4]", 10, "over the limit for a part"),
        ("knob.gltf", "lost.glb", 10, "there is no file mine/lost.glb"),
        ("knob.gltf", "dimmer.yaml", 10, "is no mesh"),
    ],
)
def test_a_bad_procedure_is_refused_with_its_line_and_cause(old, new, line, cause):
    with pytest.raises(InputError, match=rf"^mine/dimmer.yaml, line {line}\b.*{re.escape(cause)}"):
        read(old, new)


def test_a_step_waits_for_one_that_is_listed_after_it():
    old = "{id: knob, fit: knob, to: wall box}"
    new = "{id: knob, fit: knob, to: wall box, after: [rest]}\n  - {id: rest, wait: 5, after: [tighten]}"
    assert [step.id for step in read(old, new).steps][5:8] == ["tighten", "rest", "knob"]


@pytest.mark.parametrize("name", ["tall.glb", "tall.gltf", "tall.obj", "TALL.OBJ"])
def test_a_mesh_stands_upright_at_its_size_and_needs_no_disk_afterwards(name):
    mesh = trimesh.creation.box((100, 400, 200))
    material = trimesh.visual.material.SimpleMaterial(diffuse=(255, 0, 0, 255))
    material.image = None
    mesh.visual = trimesh.visual.TextureVisuals(mesh.vertices[:, :2], material)
    mesh.export(f"mine/{name}")
    knob = read("knob.gltf", name).articles["knob"]
    assert (knob.size, knob.surfaces[0].colour) == ((0.01, 0.02, 0.04), "#ff0000")
    case = case_for(WORKSHOP, "mine/dimmer.yaml")
    shutil.rmtree("mine")
    assert WORKSHOP.build(case, Dice(0)).view().draw(64, 36).shape == (36, 64, 3)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        (
            "a.glb",
            lambda: trimesh.creation.icosphere(4).export(file_type="glb"),
            "5,120 triangles, over the limit",
        ),
        ("a.glb", lambda: b"x" * 2**21, "larger than the limit of 1 MiB"),
        ("a.glb", lambda: b"not a mesh", "cannot be read as GLB"),
        ("a.gltf", lambda: b"{", "cannot be read as GLTF"),
        ("a.obj", lambda: b"v 0 0 0\n", "no triangles"),
        ("a.obj", lambda: b"v 0 0 nan\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "no triangles"),
        ("a.obj", lambda: b"v 0 0 0\nf 1 2 9\n", "cannot be read as OBJ"),
    ],
)
def test_a_bad_mesh_is_refused(name, data, cause):
    Path("mine", name).write_bytes(data())
    with pytest.raises(InputError, match=f"line 10: mine/{name} .*{cause}"):
        read("knob.gltf", name)


def test_an_obj_whose_materials_were_left_behind_is_read():
    Path("mine/a.obj").write_text("mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl x\nf 1 2 3\n")
    assert len(read("knob.gltf", "a.obj").articles["knob"].surfaces) == 1


def test_a_generated_suite_follows_the_procedure_file():
    Path("suites").mkdir()
    words = "cases generate --world workshop --task mine/dimmer.yaml -n 1 --out suites/s.yaml"
    assert CliRunner().invoke(build_app(), words).exit_code == 0
    read("replace a dimmer", "swap a dimmer")
    (case,) = load_suite("suites/s.yaml").cases
    assert procedure_of(case).title == "swap a dimmer" and len(case.events) >= 3


def test_env_makes_new_cases_of_the_suites_own_procedure():
    Path("s.yaml").write_text("cases: [{id: one, world: workshop, task: mine/dimmer.yaml}]")
    env = Env("s.yaml", split="train")
    env.reset(seed=1)
    case = env._current().episode.setup.case
    assert (case.task, case.layout[:7]) == ("mine/dimmer.yaml", "random-") and case.events
