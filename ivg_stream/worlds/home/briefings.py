"""What the assistant is told before an episode in the home."""

from collections.abc import Sequence

from ivg_stream.streams.messages import Briefing
from ivg_stream.worlds.home.tasks import Task

FLAGS = {
    "skipped_step": "the user has left out a step and moved on",
    "wrong_object": "the user has picked up the wrong thing",
    "wrong_placement": "the user is taking a thing to the wrong place",
    "repetition": "the user is doing a finished step again",
    "stall": "the user has stopped, and does not know what comes next",
    "navigation_inefficiency": "the user has gone to a room where they have nothing to do",
}
_TOLD = (
    "The user first goes about their home while you watch, and then asks for help. Stay silent until they ask.",
    "What you need to know is in the frames. The user does not know it, and does exactly what you say.",
    "Name things by kind, colour, place or position. The user can keep a few steps in mind at once.",
    "Do not guess: acting on a wrong choice, or looking in a wrong place, fails the task. Looking at things is free.",
    "The task ends by itself once it is done. The user gives up after 40 seconds with nothing to do.",
)
_BLIND = (
    "The user cannot see. They follow turns in degrees, and distances in metres or steps of 0.7 m. "
    "They can handle only what is within arm's reach in front of them, and cannot tell colours or read."
)
_WATCHFUL = (
    "The user goes their own way while you watch. They may come back to anything until they say that they have "
    "finished, so stay silent until then.",
    "They will get exactly one thing wrong. Once they say that they have finished, name it in time.",
    "A warning about the wrong thing fails the task.",
)
_CHORE = (
    "The user works through the steps in order, and knows where things are kept.",
    "Each thing must end up where its step says, and nothing may be poured twice or into the wrong place.",
    "The chore ends when the user thinks that they have finished.",
)


def task_briefing(task: Task) -> Briefing:
    """The same for every task of a sort, so that it holds no answer."""
    if task.routine:
        flags = {kind: FLAGS[kind] for kind in ("skipped_step", "wrong_object")}
        return Briefing(
            "Watch over someone at home, and warn them of what they get wrong.", _WATCHFUL, flags=flags
        )
    rules = [*_TOLD, *[_BLIND] * task.blind]
    if not task.reads and not task.blind:
        rules.append("The user has no reading glasses with them, and cannot read labels.")
    if task.takes:
        rules.append("An appliance stops by itself when it has finished. A cooker holds one dish at a time.")
    return Briefing("Help someone at home with an everyday task.", tuple(rules))


def chore_briefing(title: str, steps: Sequence[str]) -> Briefing:
    lines = "; ".join(f"{number}. {step}" for number, step in enumerate(steps, 1))
    return Briefing(f"Help someone at home to {title}. The steps: {lines}.", _CHORE, flags=FLAGS)
