"""What the worker holds is in the hand, which leaves its label and its arrow clear."""

import numpy as np
import pytest

from ivg_stream.bench.suites import load_suite
from ivg_stream.worlds.engine.render import frames
from ivg_stream.worlds.engine.render.raster import pieces_seen
from ivg_stream.worlds.protocol import Command
from ivg_stream.worlds.workshop.kind import procedure_of
from ivg_stream.worlds.workshop.room import Room
from tests.worlds.engine.support import do, run_until

PROCEDURES = {case.task: procedure_of(case) for case in load_suite("workshop").cases}


def holding(task, name):
    """The body as it carries the thing, and then as it works with it."""
    procedure = PROCEDURES[task]
    body = Room(procedure, "bench-1").body
    step = next(each for each in procedure.steps if each.thing == name)
    place = step.place
    if place not in body.scene:
        fixture = next(each.place for each in procedure.steps if each.thing == place)
        place = do(body, "fit", do(body, "grab", f"{place}#1"), fixture)
    do(body, "grab", f"{name}#1")
    yield body
    assert body.start(Command(step.verb, body.held, place)) is None
    run_until(body, lambda: body.progress >= 0.5)
    yield body


def in_axes_of(thing, piece):
    own, other = (np.frombuffer(each.row[:96]).reshape(3, 4) for each in (thing, piece))
    points = piece.mesh.vertices[:, :3] @ other[:, :3].T + other[:, 3]
    return np.linalg.solve(own[:, :3], (points - own[:, 3]).T).T


@pytest.mark.parametrize(
    ("task", "tool"),
    [("bedside-table", "driver"), ("bedside-table", "mallet"), ("bicycle-brake", "torque_wrench"),
     ("breadboard", "cutter"), ("lab-dilution", "pipette"), ("water-pump", "small_key")],
)  # fmt: skip
def test_the_hand_closes_round_a_handle(task, tool):
    for body in holding(task, tool):
        pieces = frames.draw(body.scene, body.pose(), 64, 36).pieces
        width, _, height = body.scene[body.held].size
        x, y, z = in_axes_of(next(each for each in pieces if each.owner == body.held), pieces[0]).T
        touching = (x > 0) & (x < width / 2) & (np.hypot(y, z - height / 2) < 0.03)
        eighths = np.floor(np.arctan2(y, z - height / 2)[touching] / (np.pi / 4))
        assert len(set(eighths)) >= 7


@pytest.mark.parametrize(
    ("task", "name"),
    [("bedside-table", "driver"), ("bedside-table", "glue_bottle"), ("bedside-table", "long_runner"),
     ("bicycle-brake", "thin_washer"), ("breadboard", "cutter"), ("tap-cartridge", "small_spanner")],
)  # fmt: skip
def test_the_hand_touches_what_it_holds_and_covers_none_of_its_label(task, name):
    for body in holding(task, name):
        drawn = frames.draw(body.scene, body.pose(), 640, 360)
        thing, label = (each for each in drawn.pieces if each.owner == body.held)
        size = np.array(body.scene[body.held].size)
        hand = in_axes_of(thing, drawn.pieces[0])
        assert (np.abs(hand - (0, 0, size[2] / 2)) <= size / 2).all(1).any()
        shown = (pieces_seen(drawn.visible, 640, 360) == drawn.pieces.index(label)).sum()
        alone = frames._find([label], frames.camera_of(body.pose()), 640, 360, frames.Workspace())
        assert shown > 0.9 * (pieces_seen(alone, 640, 360) == 0).sum() > 100
