"""Checks that a world keeps the promises of the protocol, by playing its cases and probing it as they run."""

import copy
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations

import numpy as np

from ivg_stream.bench.case_check import case_faults, generate_cases
from ivg_stream.bench.offline import play_offline
from ivg_stream.bench.suites import load_suite
from ivg_stream.common.chance import Dice
from ivg_stream.runtime.episode import Episode, Outgoing
from ivg_stream.runtime.setup import Setup
from ivg_stream.users.hearing.references import resolve
from ivg_stream.users.personas import load_persona
from ivg_stream.worlds.cases import Case
from ivg_stream.worlds.language import Act, Intent, Mention
from ivg_stream.worlds.protocol import Sight, Split, View, World, WorldKind
from ivg_stream.worlds.registry import register_world

PROBES_AN_EPISODE = 5
SPLIT_DRAWS = 30
_SPLITS: tuple[Split, ...] = ("train", "validation", "test")
_ACTS: tuple[Act, ...] = ("do", "do", "do", "avoid", "warn", "inform")
WorldCheck = Callable[[World, Dice], Iterator[str]]


def world_faults(kind: WorldKind) -> Iterator[str]:
    """Each broken promise, once. The first case of each suite is played, or else a generated one."""
    register_world(kind)
    cases: list[Case] = []
    seen: set[str] = set()
    yield from _guarded("making cases", partial(_making_cases, kind, cases))
    for case in cases:
        for fault in _case(kind, case):
            if fault not in seen:
                seen.add(fault)
                yield f"case {case.id!r}: {fault}"


def _guarded(doing: str, check: Callable[[], Iterator[str]]) -> Iterator[str]:
    try:
        yield from check()
    except Exception as error:  # The world is someone else's code, and any crash in it is a finding.
        yield f"{doing} raises {type(error).__name__}: {error}"


def _making_cases(kind: WorldKind, to_play: list[Case]) -> Iterator[str]:
    suites = [load_suite(str(path)).cases for path in kind.suites.values()]
    to_play += [cases[0] for cases in suites if cases[0].world == kind.name]
    groups = {"the suites": [case for cases in suites for case in cases]}
    for split in _SPLITS:
        groups[split] = [kind.generate(Dice("check", split, draw), split) for draw in range(SPLIT_DRAWS)]
        if groups[split][0] != kind.generate(Dice("check", split, 0), split):
            yield f"generate gives different {split} cases for the same dice"
    if strays := {case.world for cases in groups.values() for case in cases} - {kind.name}:
        yield f"a case belongs to the world {min(strays)!r}, not to {kind.name!r}"
    pairs = {name: {(case.task, case.layout) for case in cases} for name, cases in groups.items()}
    for first, second in combinations(pairs, 2):
        if shared := pairs[first] & pairs[second]:
            yield f"{first} and {second} share the task and layout {min(shared)}"
    generated = next(generate_cases(kind, 0, "test", [load_persona("baseline")]))
    if not to_play:
        to_play.append(generated)


def _case(kind: WorldKind, case: Case) -> Iterator[str]:
    setup = Setup(case, load_persona("baseline"), 0)
    yield from _guarded("building", partial(_declarations, kind, case))
    yield from _guarded("playing", partial(case_faults, case, [setup.persona]))
    yield from _guarded("playing", partial(_episodes, kind, setup))


def _declarations(kind: WorldKind, case: Case) -> Iterator[str]:
    world, clean = kind.build(case, Dice(0)), kind.build(case, Dice(0), clean=True)
    if clean.mistakes or clean.asides:
        yield "a clean world has events"
    if world.ending() or not world.goals() or all(world.goals().values()):
        yield "the world begins with an ending, or with no goal to meet"
    coach = kind.coach(case, world.briefing, Dice(0))
    used = {mistake.kind for mistake in world.mistakes} | set(world.briefing.flags)
    used |= {line.flag for line in (*coach.recital(), *coach.warnings()) if line.flag}
    if unlisted := used - set(kind.mistake_kinds):
        yield f"{min(unlisted)!r} is not among mistake_kinds"
    if not (coach.recital() and coach.warnings()):
        yield "the coach has no recital or no warnings, so `reciter` or `nag` would be silent"


def _episodes(kind: WorldKind, setup: Setup) -> Iterator[str]:
    """An episode is played undisturbed, then once with each probe. They must all come out the same."""
    plain = play_offline(setup, "oracle")
    assert plain.ended and plain.closed
    every_ms = max(1, plain.ended.t_ms // PROBES_AN_EPISODE // setup.timing.tick_ms) * setup.timing.tick_ms
    fingerprint, captures = plain.closed.fingerprint, list[tuple[View, Sight, bytes]]()

    def probed(probe: WorldCheck, if_changed: str) -> Iterator[str]:
        faults: list[str] = []

        def watch(episode: Episode, outgoing: Outgoing) -> None:
            if outgoing.t_ms % every_ms == 0:
                faults.extend(probe(episode.world, Dice("probe", outgoing.t_ms)))

        closed = play_offline(setup, "oracle", watcher=watch).closed
        yield from faults
        if closed is None or closed.fingerprint != fingerprint:
            yield if_changed

    if changed := list(probed(lambda *_: iter(()), "the same seed gives a different episode")):
        yield from changed
        return
    probes: dict[str, tuple[WorldCheck, str]] = {
        "a view": (partial(_look, kind, captures), "taking or drawing a view changes the world"),
        "a deep copy": (_try_options, "a deep copy shares state with its original, or `options` changes it"),
        "advice": (_advise, "`interpret`, `answer` or `plan` changes the world"),
    }
    for name, (probe, if_changed) in probes.items():
        yield from _guarded(name, partial(probed, probe, if_changed))
    if any(
        view.sight() != sight or view.draw(*kind.frame_size).tobytes() != drawn
        for view, sight, drawn in captures
    ):
        yield "a view changes after it is taken"


def _look(
    kind: WorldKind, captures: list[tuple[View, Sight, bytes]], world: World, dice: Dice
) -> Iterator[str]:
    view = world.view()
    sight = view.sight()
    captures.append((view, sight, view.draw(*kind.frame_size).tobytes()))
    for width, height in (kind.frame_size, (96, 64)):
        if (pixels := view.draw(width, height)).shape != (height, width, 3) or pixels.dtype != np.uint8:
            yield f"draw({width}, {height}) gives {pixels.dtype} of shape {pixels.shape}, not RGB bytes of that size"
    if view.sight() != sight:
        yield "a view's sight depends on the size that it was drawn at"
    if not isinstance(view.pick(dice.unit("x"), dice.unit("y")), str | None):
        yield "`pick` gives something other than an id or None"
    for things in (sight.things, world.surroundings()):
        if len({thing.id for thing in things}) < len(things):
            yield "two percepts have the same id"
        handled = {thing.name for thing in things if thing.held or thing.focus}
        if unnamed := handled - {*world.lexicon.things, *world.lexicon.places}:
            yield f"the user handles {min(unnamed)!r}, but advice cannot name it: it is not in the lexicon"


def _try_options(world: World, dice: Dice) -> Iterator[str]:
    idle = copy.deepcopy(world)
    idle.interrupt()
    while idle.doing is not None and not idle.ending():
        idle.advance(100)
    things = dice.shuffled([thing.id for thing in idle.surroundings()], "things")[:3]
    for thing in (None, *things):
        world.options(thing)
        for command in dice.shuffled(idle.options(thing), "options")[:2]:
            trial = copy.deepcopy(idle)
            if not trial.describe(command):
                yield f"`describe` has no words for the verb {command.verb!r}"
            if reason := trial.start(command, 1.0):
                yield f"an option to {command.verb} cannot start: {reason}"
            for _ in range(10):
                trial.advance(100)


def _advise(world: World, dice: Dice) -> Iterator[str]:
    things, verbs = world.surroundings(), ["", *world.lexicon.verbs]
    names = [*(thing.name for thing in things), *dice.shuffled(list(world.lexicon.things), "names")[:3]]
    if world.plan() != world.plan():
        yield "`plan` gives different commands for the same state"
    for draw in range(12):
        name = dice.pick(names, "name", draw)
        mentions = dice.pick(
            [(Mention(name, name),), (Mention(name, name),), (Mention("", "it", pronoun=True),), ()], draw
        )
        act = _ACTS[draw % len(_ACTS)]
        intent = resolve(Intent(act, dice.pick(verbs, "verb", draw), mentions), things)
        if world.interpret(intent) != world.interpret(intent):
            yield "`interpret` gives different readings of the same advice"
        world.answer(Intent("ask", mentions=intent.mentions), f"Where is the {name}?")
