"""Records built by hand, with times that are easy to work with."""

from msgspec.structs import replace

from ivg_stream.runtime.events import Closed, Ended, Landed, Pacing, Replied, Requested, Started
from ivg_stream.runtime.record import Record
from ivg_stream.runtime.setup import Conditions
from ivg_stream.streams.messages import Briefing, Reply
from ivg_stream.users.events import Cued, Heard
from ivg_stream.worlds.language import Intent
from tests.runtime.support import toy_case, toy_setup


def record(
    *events, end_ms=60_000, success=False, goals=None, setup=None, conditions=None, pacing=None, **case
):
    """A clean run takes 40 s and 10 actions, and the cap is 120 s. The assistant spoke over 6 s of work."""
    setup = setup or toy_setup(replace(toy_case(), **case))
    conditions = conditions or Conditions("arm", "model", "2s", "toy")
    started = Started(0, 1, 1, setup, conditions, Briefing("Stir."), 4, 40_000, 10, 120_000)
    flat = [event for each in events for event in (each if isinstance(each, list) else [each])]
    ended = Ended(end_ms, success, "won" if success else "burned", goals or {}, 15, 6000)
    in_order = sorted((event for event in flat if event.t_ms <= end_ms), key=lambda event: event.t_ms)
    return Record(started, [*in_order, ended], Closed(end_ms, "scored", "abc", 1.5, pacing or Pacing()))


def reply(asked_ms, text="", flag=None, delay_ms=2000, heard=None, act="warn", done=False, **more):
    """Its id is the second at which it was asked. It is spoken for 1 s, and heard 0.4 s after that."""
    number, said, lands_ms = asked_ms // 1000, Reply(text, flag, done), asked_ms + delay_ms
    form = more.pop("form", "spoken" if text else "silent")
    events = [
        Requested(asked_ms, number, asked_ms // 500),
        Replied(asked_ms, number, delay_ms, form, said, **more),
    ]
    if form != "timeout" and not more.get("lost"):
        events.append(Landed(lands_ms, number, said))
    if heard:
        events.append(Heard(lands_ms + 1400, number, text, lands_ms + 1000, (Intent(act),), (heard,)))
    return events


def cue(t_ms, mistake=0, kind="add_foreign", ruinous=True):
    return Cued(t_ms, mistake, kind, ruinous, ("sugar",))
