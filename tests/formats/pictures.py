"""Hashes of what an episode looks like, frame by frame."""

import hashlib

from ivg_stream.worlds.engine.view import SceneView

FRAMES_APART = 40


def digest(data):
    return hashlib.blake2b(data, digest_size=6).hexdigest()


def rounded(value):
    if isinstance(value, float):
        return round(value, 4) + 0.0
    return [rounded(each) for each in value] if isinstance(value, tuple | list) else value


def state_of(view):
    """Where every thing is and in what state, with the body or the finger."""
    if isinstance(view, SceneView):
        pose = view.pose
        things = [
            (id, thing.parent, thing.relation, thing.at, sorted(thing.states), thing.colour, thing.text)
            for id, thing in sorted(view.scene.things.items())
        ]
        return rounded([things, pose.eye, pose.yaw, pose.pitch, pose.gesture, pose.focus, pose.progress])
    shot = view._shot
    screen = shot.screen
    shown = (screen.stack, screen.dialog, screen.draft, screen.locked, sorted(screen.values.items()))
    return rounded([shown, shot.finger.x, shot.finger.y, shot.finger.down, shot.gesture])


def hashes(views, size):
    """One hash for the states in all of the frames, and one for each of a sample of the pictures."""
    return {
        "states": digest(repr([state_of(view) for view in views]).encode()),
        "frames": [digest(view.draw(*size).tobytes()) for view in views[::FRAMES_APART]],
    }
