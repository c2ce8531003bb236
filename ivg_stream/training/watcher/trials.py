"""The watcher plays an episode from pixels. Then moments of it are played again, with other things said."""

import copy
from typing import NamedTuple

import numpy as np
import torch

from ivg_stream.adapters.frames import FramePolicy
from ivg_stream.adapters.watcher.network import Weights, blank_memory, think
from ivg_stream.adapters.watcher.notes import Notes
from ivg_stream.adapters.watcher.terms import FULL_ACTIONS, SIZE, Array, shrink
from ivg_stream.common.chance import Dice
from ivg_stream.runtime.camera import Camera
from ivg_stream.training.env import Snapshot
from ivg_stream.training.watcher.demonstrations import NO_CHOICE
from ivg_stream.training.watcher.lessons import MOST_FRAMES, Lesson
from ivg_stream.training.watcher.nets import Eyes
from ivg_stream.training.watcher.practice import Practice
from ivg_stream.training.watcher.seeing import look
from ivg_stream.training.watcher.signs import rough_sight, signs_of
from ivg_stream.worlds.kitchen.kind import KITCHEN

CAMERA = Camera(KITCHEN, FramePolicy(size=SIZE))
MOST_LINES, MOST_SILENCES = 6, 5
"""In one episode, how many of its lines are tried again, and how many of the silences that it was least sure of."""
SOONER_MS = 3000
AFTERMATH_MS = 10_000
"""A branch runs on for this long after its last line, and until no mistake is outstanding."""
USUAL_SHARE = 0.85
"""Of the reward that is still to be had where a branch stops, the share that it is credited with."""


class Moment(NamedTuple):
    """A request at which the watcher could speak."""

    t_ms: int
    frame: int
    snapshot: Snapshot
    notes: Notes
    said: int


def play(env: Practice, dice: Dice, eyes: Eyes, weights: Weights) -> tuple[Lesson, list[Moment], float]:
    """Returns what the watcher saw, the moments at which it could speak, and the episode's reward."""
    observation, memory, reward = env.begin(dice), blank_memory(), 0.0
    notes, seen, noted, actions, moments = Notes(observation.briefing), [], [], [], []
    while True:
        t_ms, action = observation.t_ms, 0
        notes.hear(observation.conversation)
        for glimpse in notes.worth_seeing(list(env.glimpses)):
            seen.append(look(eyes, torch.tensor(shrink(CAMERA.draw(glimpse.capture).jpeg)[None]))[0])
            noted.append(notes.for_frame(glimpse.t_ms))
            actions.append(NO_CHOICE)
            scores, memory = think(weights, seen[-1].sigmoid().numpy(), noted[-1], memory)
            action = int(scores.argmax())
        if notes.can_speak(t_ms):
            actions[-1] = env.oracle_action(notes, t_ms)
            moments.append(Moment(t_ms, len(seen) - 1, env.snapshot(), copy.deepcopy(notes), action))
        step = env.step(notes.say(t_ms, action))
        observation, reward = step.observation, reward + step.reward
        if step.success is not None or len(seen) >= MOST_FRAMES:
            lesson = Lesson(torch.stack(seen), torch.tensor(np.stack(noted)).half(), torch.tensor(actions))
            return lesson, moments, reward


def try_others(env: Practice, weights: Weights, lesson: Lesson, moments: list[Moment]) -> None:
    """Fills in the lesson's trials: each line left out, put briefly and said sooner, and what it nearly said."""
    memory, scores, memories = blank_memory(), [], []
    for signs, notes in zip(lesson.seen.sigmoid().numpy(), lesson.notes.float().numpy(), strict=True):
        scored, memory = think(weights, signs, notes, memory)
        scores.append(scored[1:] - scored[0])
        memories.append(memory)
    tried: dict[int, set[int]] = {}
    for moment in [each for each in moments if each.said][:MOST_LINES]:
        full = 1 + (moment.said - 1) % FULL_ACTIONS
        tried.setdefault(moment.frame, set()).update((full, full + FULL_ACTIONS))
        for earlier in moments:
            if 0 < moment.t_ms - earlier.t_ms <= SOONER_MS:
                tried.setdefault(earlier.frame, set()).add(full)
    silences = [each.frame for each in moments if not each.said]
    for frame in sorted(silences, key=lambda frame: -scores[frame].max())[:MOST_SILENCES]:
        tried.setdefault(frame, set()).add(1 + int(scores[frame].argmax()))
    for moment in moments:
        if actions := tried.get(moment.frame):
            lesson.trials[moment.frame] = {
                action: _branch(env, weights, moment, memories[moment.frame], action)
                for action in sorted({0, int(lesson.actions[moment.frame]), *actions})
            }


def _branch(env: Practice, weights: Weights, moment: Moment, memory: Array, action: int) -> float:
    """The return of one action. From then on the mind is given the true signs, so that nothing is drawn."""
    env.restore(moment.snapshot)
    notes, total = copy.deepcopy(moment.notes), 0.0
    t_ms = spoke_ms = moment.t_ms
    while True:
        reply = notes.say(t_ms, action)
        spoke_ms = t_ms if reply.text else spoke_ms
        step = env.step(reply)
        t_ms, total = step.observation.t_ms, total + step.reward
        if step.success is not None:
            return total
        if t_ms - spoke_ms >= AFTERMATH_MS and env.is_calm():
            return total + USUAL_SHARE * (1 + env.share_to_come())
        notes.hear(step.observation.conversation)
        for glimpse in notes.worth_seeing(list(env.glimpses)):
            signs = signs_of(rough_sight(glimpse.capture.view), glimpse.aim)
            scores, memory = think(weights, signs, notes.for_frame(glimpse.t_ms), memory)
            action = int(scores.argmax())
