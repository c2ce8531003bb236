"""A body that carries out commands: it walks to the work, turns to it, and does it."""

import copy
import math
from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from msgspec import Struct

from ivg_stream.common.chance import Dice
from ivg_stream.worlds.cases import CameraName
from ivg_stream.worlds.engine.head import Head, Heed, new_head
from ivg_stream.worlds.engine.scene import Scene
from ivg_stream.worlds.engine.space import Point, Spot, between, heading, wrapped
from ivg_stream.worlds.engine.steps import Movement, approach, door_step
from ivg_stream.worlds.protocol import Command

WALK_SPEED = 1.1
TURN_SPEED = 120.0
EYE_HEIGHTS = {"standing": 1.56, "sitting": 1.2, "squatting": 0.95}
LOW = 0.5
"""The body squats for work below this height."""
LEVEL_PITCH = -16.0
WORK_LIFT = 5.0
"""The gaze rests this many degrees above the work, so that more of the room shows."""
SWING_MS = 600
CARRY_PITCH = -30.0
"""Seen from a head camera, the hands stay as low as this gaze would have them, however the head is raised."""
PEERING = ("read", "raise", "dial")
UNWATCHED_MS = 1500
"""The eyes may leave a long piece of work, but for this long after its start and before its commit."""

Posture = Literal["standing", "sitting", "squatting"]


class Refusal(Exception):
    """Why a command cannot be done, in the user's words."""


class Motion(NamedTuple):
    """What a command comes to, as things stand."""

    thing: str = ""
    """What to go to, look at and work on."""
    point: Point | None = None
    """Where the hand goes, if not to the middle of that thing."""
    tool: str = ""
    """A thing that is in the hand only while it works."""
    within: bool = False
    """The work is inside that thing, which must be open."""
    lead_in: tuple[Movement, ...] = ()
    ms: float | None = None
    """Replaces the verb's duration, whatever the pace."""
    touch: Point | None = None
    """A switch for the hand to go to, while the thing itself stays in view."""
    seconds: float | None = None
    """Replaces the verb's duration at the usual pace."""


class Verb(Struct, frozen=True):
    """An entry in the table of verbs. Change one with `msgspec.structs.replace`."""

    prepare: Callable[["Body", Command], Motion]
    """The precondition: raises Refusal, and changes nothing. Asked at the start, and again at the commit."""
    effect: Callable[["Body", Command, Motion], str]
    """Changes the scene at the commit, and returns the id of the thing that the command yields."""
    seconds: float
    commit: float = 0.6
    """The fraction of the work after which it cannot be stopped."""
    motion: str = ""
    """How the hands move, from `render.hands`. Empty when they rest."""
    walks: bool = True
    """False if it is done from wherever the body stands."""


class CommandResult(Struct, frozen=True):
    """A command has committed, or with `failure` has been given up."""

    command: Command
    thing: str = ""
    failure: str = ""


class Pose(NamedTuple):
    """All that a frame needs to know of the body."""

    eye: Point
    yaw: float
    pitch: float
    clock_ms: int
    gesture: str
    focus: str
    motion: str
    progress: float
    commit: float
    point: Point | None
    tool: str
    swinging: str
    swing: float
    roll: float = 0
    smear: tuple[float, float] = (0, 0)
    trunk: tuple[float, float] | None = None
    """The yaw and pitch that the hands go by, if not the camera's."""


class Body:
    """`handling` scales the time to grab, put, open and close. With `opens_containers`, a grab or put
    opens a closed container and shuts it again."""

    def __init__(
        self, scene: Scene, verbs: Mapping[str, Verb], handling: float = 1, opens_containers: bool = False
    ) -> None:
        self.scene = scene
        self.verbs = verbs
        self.handling = handling
        self.opens_containers = opens_containers
        self.x, self.y = scene.site.layout.start
        self.yaw = scene.site.layout.heading
        self.pitch = LEVEL_PITCH
        self.posture: Posture = "standing"
        self.seat = ""
        self.raised = ""
        """What was last held up, until it leaves the hand."""
        self.doing: Command | None = None
        self.committed = False
        self.clock_ms = 0
        self._job = Motion()
        self._steps: tuple[Movement, ...] = ()
        self._elapsed = 0.0
        self._pace = 1.0
        self._opened: tuple[str, ...] = ()
        self._eye_height = EYE_HEIGHTS["standing"]
        self._lean: Spot = (0, 0)
        self._turn_rate = 0.0
        self._swinging = ""
        self._swing = 0.0
        self._head: Head | None = None
        self._blind = False

    def __deepcopy__(self, memo: dict[int, object]) -> "Body":
        twin = copy.copy(self)
        twin.scene = copy.deepcopy(self.scene, memo)
        return twin

    def wear(self, camera: CameraName, dice: Dice, blind: bool = False) -> None:
        """A user who is `blind` has no gaze to wander, and faces the way that they stand."""
        self._head = new_head(dice, (self.yaw, self.pitch)) if camera == "head" else None
        self._blind = blind

    @property
    def held(self) -> str:
        return self.scene.held

    @property
    def phase(self) -> Literal["idle", "walking", "working"]:
        """Turning to the work counts as walking."""
        if not self._steps:
            return "idle"
        return "walking" if self._steps[0].kind in ("walk", "face", "door") else "working"

    @property
    def progress(self) -> float:
        """How far the work itself has got, from 0 to 1."""
        if self._steps and self._steps[0].kind == "work":
            return self._elapsed / self._steps[0].ms
        return 1 if self.committed else 0

    @property
    def target(self) -> str:
        """The thing that the body is going to, or working on."""
        return self._job.thing if self._steps and self._job.thing in self.scene else ""

    @property
    def room(self) -> str:
        room = self.scene.site.layout.room_at(self.x, self.y)
        return room.id if room else ""

    def refusal(self, command: Command) -> str | None:
        """Why a command could not start now, were the body free. Changes nothing."""
        try:
            self._plan(command, 1)
        except Refusal as refusal:
            return str(refusal)
        return None

    def start(self, command: Command, pace: float = 1) -> str | None:
        """Begin a command in place of the one under way, or give the reason why not."""
        if self.committed:
            return "I'm in the middle of something."
        try:
            job, steps = self._plan(command, pace)
        except Refusal as refusal:
            return str(refusal)
        self._stop()
        self.doing, self._job, self._steps, self._pace = command, job, steps, pace
        return None

    def interrupt(self) -> None:
        if not self.committed:
            self._stop()

    def advance(self, ms: int) -> CommandResult | None:
        """Returns an outcome on the tick on which a command commits or fails. It may then run on a little."""
        self.clock_ms += ms
        outcome, x, y = None, self.x, self.y
        if self._steps:
            step = self._steps[0]
            if step.kind == "work":
                outcome = self._work(step, ms)
            elif step.kind == "walk":
                self._walk(step, ms)
            elif step.kind == "face":
                if abs(self._look(step, ms)) < step.slack:
                    self._next()
            else:
                self._work_door(step, ms)
        self._settle(ms)
        if self._head and ms:
            walked = math.hypot(self.x - x, self.y - y)
            self._head = self._head.after(ms, self.clock_ms, (self.yaw, self.pitch), walked, self._heed())
        return outcome

    def filmed(self) -> Pose:
        """The pose of the camera."""
        pose, head = self.pose(), self._head
        if head is None:
            return pose
        (x, y, z), (dx, dy, dz) = pose.eye, head.sway
        lowered = max(0, pose.pitch - CARRY_PITCH) * head.droop**2
        return pose._replace(
            eye=(x + dx, y + dy, z + dz), yaw=head.yaw, pitch=head.pitch, roll=head.roll, smear=head.smear,
            trunk=(pose.yaw, pose.pitch - lowered),
        )  # fmt: skip

    def pose(self) -> Pose:
        """From the user's own eyes."""
        eye = (self.x + self._lean[0], self.y + self._lean[1], self._eye_height)
        gesture = focus = motion = tool = ""
        progress, commit, point = 0.0, 0.5, None
        if self.doing:
            step, verb = self._steps[0], self.verbs[self.doing.verb]
            if step.kind == "walk":
                gesture = "walk"
            elif step.kind == "work":
                gesture, motion, commit, tool = self.doing.verb, verb.motion, verb.commit, self._job.tool
                progress, point = self._elapsed / step.ms, step.touch or step.point
                focus = self._job.thing if motion else ""
            elif step.kind != "face":
                gesture, motion, focus = "close" if step.kind == "close" else "open", "handle", step.thing
                progress, point = self._elapsed / step.ms, step.point
        return Pose(
            eye, self.yaw, self.pitch, self.clock_ms, gesture, focus, motion, progress, commit, point, tool,
            self._swinging, self._swing,
        )  # fmt: skip

    def swing(self, id: str, opened: bool) -> None:
        """Open or close a thing, so that its door is seen to move."""
        if id != self._swinging:
            self._swinging, self._swing = id, 0 if self.scene[id].closed else 1
        self.scene.change(id, *(["open"] if opened else []), remove=("open",))

    def _prepare(self, command: Command) -> tuple[Verb, Motion, list[str]]:
        """The job, and the containers that are in its way, the outermost first."""
        verb = self.verbs.get(command.verb)
        if verb is None:
            raise Refusal(f"I don't know how to {command.verb.replace('_', ' ')}.")
        for id in (command.target, command.to):
            if id and id not in self.scene:
                raise Refusal(f"I can't find the {id.partition('#')[0].replace('_', ' ')}.")
        job = verb.prepare(self, command)
        if not (job.thing and verb.motion):
            return verb, job, []
        shut = self.scene.shut_in(job.thing)[::-1]
        if job.within and self.scene[job.thing].closed:
            shut.append(self.scene[job.thing])
        if shut and not self.opens_containers:
            raise Refusal(f"{str(shut[0]).capitalize()} is closed.")
        return verb, job, [thing.id for thing in shut]

    def _plan(self, command: Command, pace: float) -> tuple[Motion, tuple[Movement, ...]]:
        verb, job, shut = self._prepare(command)
        scene, steps, point = self.scene, list(job.lead_in), job.point
        if job.thing and not scene.carried(job.thing):
            point = point or scene.centre(job.thing)
            if verb.walks or scene.room_of(job.thing) != self.room:
                way = approach(scene, (self.x, self.y), job.thing, point, pace)
                if way is None:
                    raise Refusal(f"I can't get to {scene[job.thing]}.")
                steps += way
            steps.append(Movement("face", point=point, slack=12 if verb.motion else 4))
        # What an interrupted command had opened is shut as it stops, so this one opens it again.
        shut += [id for id in self._opened if job.thing and id not in shut and self._needs(job, id)]
        scale = (self.handling if verb.motion in ("take", "place", "handle") else 1) / pace
        steps += [door_step("open", scene, id, scale, point) for id in shut]
        ms = (job.seconds or verb.seconds) * 1000 * scale if job.ms is None else job.ms
        gaze = between(point, job.touch, 0.35) if point and job.touch else point
        steps.append(Movement("work", point=gaze, ms=max(ms, 1), touch=job.touch))
        steps += [door_step("close", scene, id, scale, point) for id in reversed(shut)]
        return job, tuple(steps)

    def _needs(self, job: Motion, container: str) -> bool:
        inside = any(thing.id == container for thing in self.scene.ancestors(job.thing))
        return inside or (job.within and job.thing == container)

    def _next(self) -> None:
        self._steps, self._elapsed = self._steps[1:], 0
        if not self._steps:
            self._stop()

    def _stop(self) -> None:
        for id in self._opened:
            if id in self.scene:
                self.swing(id, False)
        self.doing, self.committed, self._steps, self._elapsed, self._opened = None, False, (), 0, ()

    def _walk(self, step: Movement, ms: int) -> None:
        self.posture, self.seat = "standing", ""
        if abs(self._look(step, ms)) > step.slack:
            return
        stride = WALK_SPEED * self._pace * ms / 1000
        while True:
            x, y = self._steps[0].spot
            left = math.hypot(x - self.x, y - self.y)
            if left > stride:
                self.x += (x - self.x) * stride / left
                self.y += (y - self.y) * stride / left
                return
            self.x, self.y, stride = x, y, stride - left
            self._next()
            if self._steps[0].kind != "walk":
                return

    def _work(self, step: Movement, ms: int) -> CommandResult | None:
        command, outcome = self.doing, None
        assert command
        verb = self.verbs[command.verb]
        self._look(step, ms)
        self._elapsed += ms
        if not self.committed and self._elapsed >= step.ms * verb.commit:
            try:
                outcome = CommandResult(command, verb.effect(self, command, self._prepare(command)[1]))
            except Refusal as refusal:
                self._stop()
                return CommandResult(command, failure=str(refusal))
            self.committed = True
            if self.raised != self.held:
                self.raised = ""
        if self._elapsed >= step.ms:
            self._next()
        return outcome

    def _work_door(self, step: Movement, ms: int) -> None:
        self._look(step, ms)
        before, self._elapsed = self._elapsed, self._elapsed + ms
        if before < step.ms * 0.4 <= self._elapsed and step.thing in self.scene:
            self.swing(step.thing, step.kind != "close")
            if step.kind == "open":
                self._opened += (step.thing,)
        if self._elapsed >= step.ms:
            self._next()

    def _look(self, step: Movement, ms: int) -> float:
        """Turn the head some way towards what a step looks at, and return the degrees still to go."""
        yaw, pitch = self.yaw if step.yaw is None else step.yaw, self.pitch
        if step.point:
            dx, dy = step.point[0] - self.x - self._lean[0], step.point[1] - self.y - self._lean[1]
            away = math.hypot(dx, dy)
            yaw = heading(dx, dy) if away > 0.15 else yaw
            pitch = max(-65, heading(step.point[2] - self._eye_height, away) + WORK_LIFT)
        elif step.yaw is not None:
            pitch = LEVEL_PITCH
        error, seconds = wrapped(yaw - self.yaw), ms / 1000 * self._pace
        # The head gathers speed and slows into its mark.
        self._turn_rate = min(TURN_SPEED, self._turn_rate + 900 * seconds, 12 + 7 * abs(error))
        turn = math.copysign(min(abs(error), self._turn_rate * seconds), error)
        self.yaw = wrapped(self.yaw + turn)
        self.pitch += (pitch - self.pitch) * min(1, 4.5 * seconds)
        return error - turn

    def _heed(self) -> Heed:
        if not self.doing or (step := self._steps[0]).kind != "work":
            walking = bool(self._steps) and self._steps[0].kind == "walk"
            return Heed(self._blind, walking and not self._blind)
        verb, peering = self.verbs[self.doing.verb], self._blind or self.doing.verb in PEERING
        free = not peering and UNWATCHED_MS < self._elapsed < step.ms * verb.commit - UNWATCHED_MS
        return Heed(peering, free, bool(verb.motion))

    def _eye_mark(self) -> tuple[float, Spot]:
        """The height that the eyes tend to, and how far they lean from the feet."""
        height, lean = EYE_HEIGHTS[self.posture], (0.0, 0.0)
        if self.seat in self.scene.things:
            seat = self.scene.place(self.seat)
            lean = (seat.x - self.x, seat.y - self.y)
        elif self.doing and self.phase == "working" and self.verbs[self.doing.verb].motion:
            point = self._steps[0].point
            if point and point[2] < LOW:
                height = EYE_HEIGHTS["squatting"]
        return height, lean

    def _settle(self, ms: int) -> None:
        """Ease the eyes towards their mark, and a moving door towards its state."""
        height, lean = self._eye_mark()
        share = min(1, ms / 300)
        self._eye_height += (height - self._eye_height) * share
        if lean != self._lean:
            x, y = self._lean
            close = abs(lean[0] - x) + abs(lean[1] - y) < 0.001
            self._lean = lean if close else (x + (lean[0] - x) * share, y + (lean[1] - y) * share)
        if self._swinging:
            thing = self.scene.things.get(self._swinging)
            self._swing += ms / SWING_MS * (1 if thing and not thing.closed else -1)
            if not 0 < self._swing < 1:
                self._swinging = ""
