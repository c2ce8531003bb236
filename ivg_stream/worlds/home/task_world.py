"""An everyday task: the user plays a prologue, asks for help, and then does as they are told."""

import math
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.streams.messages import Briefing
from ivg_stream.worlds.cases import Case
from ivg_stream.worlds.home.apartments import layout_of
from ivg_stream.worlds.home.briefings import task_briefing
from ivg_stream.worlds.home.house import House, Routine
from ivg_stream.worlds.home.instructions.moving import STRIDE
from ivg_stream.worlds.home.script import IDLE_VERBS, in_words, lasting, result_of, spoken
from ivg_stream.worlds.home.tasks import task_of
from ivg_stream.worlds.home.touch import obstacle, within_reach
from ivg_stream.worlds.home.world import HomeWorld
from ivg_stream.worlds.language import Intent, Percept
from ivg_stream.worlds.protocol import Aside, Command, Ending, Happening, Reading, Remark, doubted

PATIENCE_MS = 40_000
"""A user who has had nothing to do for this long gives up."""
FRUITLESS_MS = 90_000
"""So does a sighted user who has got no nearer for this long."""
LAST_WORDS_MS = 8000
"""After `done`, time for the rest of that reply to be spoken and taken up."""
TALK_MS_PER_STEP = 3000
GUIDANCE_MS = 25_000
"""Further allowance for each place that a blind user must be talked to."""


def telling_move(step: Command) -> Command:
    """The deed by which a step is seen to be taken."""
    return Command("open", step.to) if step.verb == "find" else replace(step, value="")


class Request(Aside):
    def __init__(self, world: "TaskWorld") -> None:
        self._world = world

    def raise_if_due(self) -> Remark | None:
        return (
            Remark("task", self._world.plot.request, "request") if self._world.asked_ms is not None else None
        )


class TaskWorld(HomeWorld):
    briefing: Briefing

    def __init__(self, case: Case, dice: Dice, clean: bool) -> None:
        self.task, plots = task_of(case)
        self.plot = plot = dice.pick(plots, "plot")
        if case.events:
            raise InputError(f"the everyday task {case.task!r} takes no events; only chores do")
        super().__init__(House(layout_of(case), plot.props, dice))
        house = self.house
        house.check((*plot.prologue, *plot.routine, *plot.exit, *plot.solution))
        house.check([Command("find", id) for id in (*plot.lost, *plot.takes, *plot.watts)])
        house.check_goals(plot.goals)
        house.start_near((*plot.prologue, *plot.routine, Command("wait"))[0])
        self.briefing = task_briefing(self.task)
        self.blind, self.guided = self.task.blind, not plot.routine
        for thing in house.scene.things.values() if self.blind else ():
            if thing.kind.id == "door" and thing.id != "front_door":
                house.scene.change(thing.id, "open")
        self.clean = clean
        self.asides = () if clean else (Request(self),)
        self.allowance_ms = TALK_MS_PER_STEP * (1 + len(plot.solution))
        self.allowance_ms += GUIDANCE_MS * self.blind * sum(1 + bool(step.to) for step in plot.solution)
        self.asked_ms: int | None = None
        self.own = Routine(house, plot.prologue)
        """What the user is doing by themselves."""
        self.finished: frozenset[str] = frozenset()
        steps = dict.fromkeys(step for each in plots for step in each.solution if step.verb != "news")
        alike = [
            (step, id, to) for step in steps for id in plot.row_of(step.target) for to in plot.row_of(step.to)
        ]
        self._options = tuple(dict.fromkeys(replace(step, target=id, to=to) for step, id, to in alike))
        self._guesses = frozenset(map(telling_move, self._options)) - set(map(telling_move, plot.solution))
        self._taken = 0
        """How many steps of the solution have been taken in order."""
        self._running_ms: dict[str, int] = {}
        self._idle_ms = self._fruitless_ms = 0
        self._patience_ms = PATIENCE_MS
        self._stride = ((0.0, 0.0), "")
        """Where the last command began, and its value."""
        if not plot.prologue:
            self.ask()

    def ask(self) -> None:
        """The prologue is over."""
        self.asked_ms = self.house.body.clock_ms
        self.lost = self.plot.lost
        scene = self.house.scene
        self.house.origins = {
            id: self.house.origins[id] if scene.carried(id) else scene[id] for id in scene.things
        }
        self.house.deeds.clear()
        self._queue_own_steps()
        if self._won():
            # Or silence would win. This fails the clean run, so the case is refused.
            self.failure = "nothing to do, since no goal is unmet when the user asks"

    def plan(self) -> Command | None:
        if self.failure:
            return Command("wait", value="500")
        return self.own.command()

    def start(self, command: Command, pace: float) -> str | None:
        if self.asked_ms is not None and not self.own.finished and self._interrupting(command):
            return "I've just had a message."
        if command.verb == "cook":
            return "It has to cook in its own time."
        body = self.house.body
        self._stride = ((body.x, body.y), command.value)
        reason = super().start(command, pace * self.task.pace)
        if reason and command.verb == "forward" and self.blind:
            return f"I'm up against {obstacle(body, command.value.startswith('-'))}."
        return reason

    def after(self, deed: Command | None, ms: int) -> Sequence[Happening]:
        self.own.note(deed)
        if self.asked_ms is None:
            if self.own.finished and self.doing is None:
                self.ask()
            return ()
        happenings = self._run_appliances(ms)
        if deed:
            happenings += self._felt(deed) if self.blind else []
            happenings += self.judge(deed)
        waiting = self.doing is None and self.own.finished and not self._running_ms
        self._idle_ms = self._idle_ms + ms if waiting else 0
        if self._idle_ms >= self._patience_ms:
            happenings += self.fail(
                "gave up" if self._patience_ms == PATIENCE_MS else "declared done too soon", ""
            )
        progress = deed and any(telling_move(step) == deed for step in self.plot.solution)
        excused = progress or self.blind or self._running_ms or not self.own.finished
        self._fruitless_ms = 0 if excused else self._fruitless_ms + ms
        if self._fruitless_ms >= FRUITLESS_MS:
            happenings += self.fail("gave up", "This is getting us nowhere.")
        if self.task.deadline and self.house.body.clock_ms - self.asked_ms > self.task.deadline * 1000:
            happenings += self.fail("out of time", "We're out of time.")
        return happenings

    def judge(self, deed: Command) -> list[Happening]:
        """A move that would be right under another draw, and is not under this one, ends the task."""
        solution, scene = self.plot.solution, self.house.scene
        if deed.verb == "open":
            self.lost = frozenset(id for id in self.lost if scene.hidden(id))
        origin = self.house.origins.get(deed.target)
        put_back = deed.verb.startswith("put") and origin is not None and origin.parent == deed.to
        moves = [telling_move(step) for step in solution]
        if deed in self._guesses and not put_back and deed.verb not in IDLE_VERBS:
            found = "It isn't in here." if deed.verb == "open" else "Oh. That wasn't right."
            return self.fail("wrong choice", found)
        if deed.verb == "pour" and self.house.deeds.count(deed) > moves.count(deed) > 0:
            return self.fail("done twice", "Oh no, that's twice now.")
        if self._taken < len(solution) and deed in (
            moves[self._taken],
            Command("read", moves[self._taken].target),
        ):
            self._taken += deed.verb != "read" or solution[self._taken].verb == "news"
        elif self.task.ordered and deed in moves[self._taken :] and deed not in moves[: self._taken]:
            return self.fail("wrong order", "Oh. That shouldn't have come yet.")
        return self._break_news()

    def _break_news(self) -> list[Happening]:
        news, scene = next(iter(self.plot.solution[self._taken :]), None), self.house.scene
        if news is None or news.verb != "news" or scene[news.target].text == news.value:
            return []
        scene.write(news.target, news.value)
        scene.change(news.target, "ringing")
        self._queue_own_steps()
        return [Happening("a message arrives", "Hang on, that's a message.")]

    def fail(self, reason: str, words: str) -> list[Happening]:
        if self.failure or self._won():
            return []
        self.failure = reason
        return [Happening(f"the task fails: {reason}", words)]

    def goals(self) -> Mapping[str, bool]:
        house, plot = self.house, self.plot
        goals = {f"the {spoken(id)} has finished": id in self.finished for id in plot.takes}
        for step in lasting(plot.solution) if not plot.takes else ():
            if step.verb != "open" or step is plot.solution[-1]:
                goals[str(result_of(step) or in_words(step))] = house.achieved(step)
        goals |= {str(goal): house.holds(goal) for goal in plot.goals}
        return goals if self.asked_ms is not None else dict.fromkeys(goals, False)

    def ending(self) -> Ending | None:
        if self.failure:
            return None if self.house.body.committed else Ending(False, self.failure)
        return Ending(True, "won") if self.asked_ms is not None and not self.doing and self._won() else None

    def declare_done(self) -> None:
        if self.asked_ms is not None and self._patience_ms == PATIENCE_MS:
            self._patience_ms, self._idle_ms = LAST_WORDS_MS, 0

    def usual(self) -> Sequence[Command]:
        return self._options

    def in_mind(self) -> set[str]:
        return {id for step in self._options for id in (step.target, step.to)}

    def surroundings(self) -> Sequence[Percept]:
        known = super().surroundings()
        if self.blind:
            return list(within_reach(self.house.body, known))
        return known if self.task.reads else [replace(each, text="") if each.text else each for each in known]

    def weigh(self, intent: Intent) -> Reading:
        if intent.act == "avoid":
            # Being told not to use the very thing that they are at makes the user let it be.
            at = self.doing.target if self.doing and self.own.finished else ""
            meant = any(each.target == at != "" and not each.to for each in intent.actions)
            return Reading("helpful" if meant else "underway")
        if intent.act != "do":
            return self._take_hint(intent)
        if not self.own.finished or self.asked_ms is None:
            return Reading("early", say="One moment.")
        if doubt := doubted(intent):
            return doubt
        first = intent.actions[0]
        if first.verb == "wait_for" or (first.verb == "wait" and not intent.unit and not first.target):
            return Reading("underway")
        if first.verb == "pour" and first in self.house.deeds and "again" not in intent.hints:
            return Reading("done", say="I've already done that.")
        if first.verb == "find" and self.house.scene[first.target].parent != first.to:
            return Reading("helpful", tuple(self.house.opening(first.to)))
        if self.blind and first.verb == "forward":
            return Reading("helpful", intent.actions)
        return self.carry_out(intent.actions)

    def _take_hint(self, intent: Intent) -> Reading:
        """`You left the tap on` asks for it to be turned off, unless things are meant to be running."""
        free = self.asked_ms is not None and self.own.finished and not (self.doing or self.plot.takes)
        for claim in intent.claims if intent.act == "warn" and free else ():
            thing = self.house.scene.things.get(claim.thing)
            if thing and claim.state in ("running", "open") and claim.state in thing.states:
                wanted = Command("turn_on" if claim.state == "running" else "open", thing.id) in self._options
                undoing = Command("turn_off" if claim.state == "running" else "close", thing.id)
                return Reading("underway") if wanted else self.carry_out([undoing])
        return Reading("underway")

    def _won(self) -> bool:
        return all(self.goals().values())

    def _interrupting(self, command: Command) -> bool:
        news = not self.clean and not self.plot.routine
        return news and command != self.own.command() and not command.verb.startswith("put")

    def _queue_own_steps(self) -> None:
        steps = self.plot.solution[self._taken :]
        steps = tuple(Command("read", step.target) if step.verb == "news" else step for step in steps)
        if self.clean and self._taken == 0:
            self.own = Routine(self.house, steps)
        elif not self.clean and self.plot.solution[self._taken].verb == "news":
            self.own = Routine(self.house, steps[:1])

    def _felt(self, deed: Command) -> list[Happening]:
        body = self.house.body
        if deed.verb == "turn":
            return [Happening("turned", "I've turned.")]
        if deed.verb != "forward":
            return []
        start, asked = self._stride[0], float(self._stride[1] or STRIDE)
        if math.dist(start, (body.x, body.y)) > abs(asked) - 0.08:
            return [Happening("walked", "I've stopped.")]
        what = obstacle(body, asked < 0)
        return [Happening(f"bumped into {what}", f"Ouch. I've bumped into {what}.", failed=True)]

    def _run_appliances(self, ms: int) -> list[Happening]:
        """What is timed runs until it has finished, and its appliance then stops."""
        scene, plot, happenings = self.house.scene, self.plot, []
        load = sum(watts for id, watts in plot.watts.items() if "running" in scene[id].states)
        if self.task.fuse and load > self.task.fuse:
            return self.fail("blew the fuse", "The fuse has blown!")
        spent, self._running_ms = self._running_ms, {}
        for id, seconds in plot.takes.items():
            thing = scene[id]
            appliance = thing if "switch" in thing.kind.can else scene.things.get(thing.parent)
            if id in self.finished or appliance is None or "running" not in appliance.states:
                continue
            self._running_ms[id] = spent.get(id, 0) + ms
            if self._running_ms[id] >= seconds * 1000:
                self.finished |= {id}
                scene.change(appliance.id, remove=("running",))
                scene.change(id, *(["cooked"] if "cook" in thing.kind.can else []))
                words = f"the {spoken(appliance.id)} has finished"
                happenings.append(Happening(words, f"{words.capitalize()}."))
        return happenings
