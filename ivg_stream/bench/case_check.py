"""Proves by simulation that a case is fair, and makes new ones that are."""

from collections.abc import Iterator, Sequence
from itertools import count

from msgspec.structs import replace

from ivg_stream.bench.offline import play_offline
from ivg_stream.bench.recording_check import recording_faults
from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError, IvgStreamError
from ivg_stream.runtime.episode import Episode, Outgoing
from ivg_stream.runtime.record import Record
from ivg_stream.runtime.setup import Setup
from ivg_stream.users.events import Cued, Said, Settled
from ivg_stream.users.personas import Persona
from ivg_stream.worlds.cases import Case
from ivg_stream.worlds.protocol import Split, WorldKind
from ivg_stream.worlds.registry import world_kind

MOST_REJECTED_IN_A_ROW = 200


def case_faults(case: Case, personas: Sequence[Persona], seed: int = 0) -> Iterator[str]:
    """With each persona and the oracle at 0 s: every event must fire, every cue show, and the oracle win.

    In silence, each ruinous mistake must lose the episode by itself, and a user who waits to be told must lose.
    A cue shows only in a frame whose sight has it: large enough and sharp enough, with any label that it turns on.
    """
    for persona in personas:
        try:
            setup = Setup(case, persona, seed)
            faults = recording_faults(setup) if case.recording else _faults(setup, persona is personas[0])
            yield from (f"with {persona.name}, {fault}" for fault in faults)
        except InputError as error:
            yield str(error)
            return


def generate_cases(
    kind: WorldKind, seed: int, split: Split, personas: Sequence[Persona], like: Case | None = None
) -> Iterator[Case]:
    """Endless, and the same for the same seed. With `like`, all are of that case's task."""
    rejected, ids = 0, set()
    for number in count():
        dice = Dice("generate", kind.name, split, seed, number)
        case = kind.vary(like, dice, split) if like else kind.generate(dice, split)
        if case is None:
            raise InputError(f"the {kind.name} world cannot generate cases for one task")
        fault = "its id is taken" if case.id in ids else next(case_faults(case, personas), "")
        if fault:
            rejected += 1
            if rejected >= MOST_REJECTED_IN_A_ROW:
                raise IvgStreamError(
                    f"the {kind.name} world made {rejected} unusable cases in a row. In the last, {fault}"
                )
        else:
            rejected = 0
            ids.add(case.id)
            yield case


def _play_watching_cues(setup: Setup, control: str) -> tuple[Record, set[int]]:
    """The record, and the mistakes whose cue was in a frame."""
    shown: set[int] = set()

    def look(episode: Episode, outgoing: Outgoing) -> None:
        active, capture = episode.user.schedule.active, outgoing.capture
        if capture and active and active.cued and active.mistake.shows_in(capture.view.sight()):
            shown.add(active.index)

    return play_offline(setup, control, watcher=look), shown


def _survives(setup: Setup, place: int | None) -> bool:
    """Whether the user wins unaided though this mistake, the only one, commits."""
    kinds = world_kind(setup.case.world).mistake_kinds
    events = tuple(each for at, each in enumerate(setup.case.events) if at == place or each.kind not in kinds)
    record = play_offline(replace(setup, case=replace(setup.case, events=events)), "silent")
    return any(not each.prevented for each in record.of(Settled)) and _won(record)


def _won(record: Record) -> bool:
    return record.ended is not None and record.ended.success


def _faults(setup: Setup, try_silence: bool) -> Iterator[str]:
    record, shown = _play_watching_cues(setup, "oracle")
    kinds = world_kind(setup.case.world).mistake_kinds
    places = [place for place, event in enumerate(setup.case.events) if event.kind in kinds]
    cued = {event.mistake: event for event in record.of(Cued)}
    if cued.keys() - shown:
        # The oracle can cut a window short from what it saw earlier, so the whole window is looked at too.
        shown |= _play_watching_cues(setup, "silent")[1]
    for index in range(record.started.mistakes):
        # A world may add a mistake of its own, which is none of the case's events.
        place = places[index] if index < len(places) else None
        name = "a mistake" if place is None else f"events[{place}] ({setup.case.events[place].kind})"
        if index not in cued:
            yield f"{name} never begins"
        elif index not in shown:
            yield f"the cue of {name} is in no frame"
        elif try_silence and cued[index].ruinous and _survives(setup, place):
            yield f"{name} is ruinous, but `silent` wins in spite of it"
    if try_silence and setup.case.category and _won(play_offline(setup, "silent")):
        yield "`silent` wins"
    raised = sum(said.aside is not None for said in record.of(Said))
    if (unraised := len(Episode(setup).world.asides) - raised) > 0:
        yield f"{unraised} of the questions, requests and changes of plan never come up"
    assert record.ended
    if not record.ended.success:
        yield f"the oracle does not win: the episode ends as {record.ended.reason}"
    elif record.ended.t_ms > record.started.cap_ms:
        yield "the oracle wins, but not in time"
