"""Works out each charged delay again, from the arm's latency and the call as it was logged."""

from msgspec.structs import replace

from ivg_stream.adapters.protocol import Answer, Call, CallTimeout
from ivg_stream.latency.stages import Downlink, Latency, Uplink
from ivg_stream.runtime.events import Opened, Replied, Requested
from ivg_stream.runtime.meter import Meter
from ivg_stream.runtime.record import Record

_ROUNDING_MS = 0.01


def wrong_charge(record: Record, latency: Latency) -> str | None:
    started = record.started
    native, real = started.setup.mode == "native", started.conditions.clock == "real"
    openings = {event.id: event for event in record.of(Opened)}
    if openings and (native or started.conditions.charge != "first-sentence"):
        return "a reply was charged by its first sentence, which this arm does not do"
    asked_ms = {event.request: event.t_ms for event in record.of(Requested)}
    # A link remembers what it has carried, so the calls are charged again in the order in which they ended.
    meter = Meter(latency, started.conditions, dice := started.setup.dice("latency"))
    for reply in () if native else record.of(Replied):
        if reply.aloud and reply.delay_ms is None:
            continue  # Speech that answers no poll is played as it comes.
        if reply.id not in asked_ms:
            return f"reply {reply.id} answers no request"
        opening, t_ms = openings.pop(reply.id, None), asked_ms.pop(reply.id)
        meter.asked(reply.id, t_ms, reply.ahead)
        if fault := _wrong_reply(reply, opening, meter, real):
            return f"reply {reply.id} {fault}"
        if opening and not _fair_opening(opening, reply, Meter(latency, started.conditions, dice), t_ms):
            charged = f"is charged {opening.delay_ms:g} ms for its first sentence"
            return f"reply {reply.id} {charged}, which its call does not bear out"
    return f"request {min(asked_ms)} has no reply" if asked_ms else None


def _wrong_reply(reply: Replied, opening: Opened | None, meter: Meter, real: bool) -> str | None:
    call = reply.call
    if reply.delay_ms is None or min(call.elapsed_ms, call.sent_bytes, reply.tail_ms) < 0:
        return "has no delay, or a figure below zero"
    if (reply.overdue and not real) or (reply.form == "timeout" and not meter.measures):
        return "is marked overdue or timed out, which cannot happen in this arm"
    if opening:
        # Its first sentence took its share of a downlink first.
        meter.opened(reply.id, opening.text, replace(call, elapsed_ms=call.first_sentence_ms or 0))
    if reply.form == "timeout":
        due = meter.timed_out(reply.id, CallTimeout(call.elapsed_ms), call.sent_bytes)
    else:
        due = meter.replied(reply.id, Answer(reply.reply, reply.form, call))
    assert due.delay_ms is not None
    if due.lost != reply.lost:
        return f"is {'' if reply.lost else 'not '}marked lost, against its latency's draw"
    whole_ms, due_ms = reply.delay_ms + reply.tail_ms, due.delay_ms + due.tail_ms
    if opening:
        due_ms = max(due_ms, opening.delay_ms)
    elif reply.tail_ms:
        return "has a tail but no first sentence"
    # On the real clock, a reply that came after it was due is charged the longer time.
    if whole_ms < due_ms - _ROUNDING_MS or (whole_ms > due_ms + _ROUNDING_MS and not reply.overdue):
        return f"is charged {whole_ms:g} ms, where its latency and its call give {due_ms:g} ms"
    return None


def _fair_opening(opening: Opened, reply: Replied, meter: Meter, asked_ms: int) -> bool:
    """The log has the soonest that the first sentence could have been passed on, not when it was."""
    soonest = Call(0 if reply.call.retries else reply.call.first_sentence_ms or 0)
    meter.asked(reply.id, asked_ms)
    least = meter.opened(reply.id, opening.text, soonest)
    if not least or opening.delay_ms != reply.delay_ms or opening.delay_ms < least.delay_ms - _ROUNDING_MS:
        return False
    exact = not (meter.measures or meter.latency.has(Uplink) or meter.latency.has(Downlink) or reply.overdue)
    return not exact or opening.delay_ms <= least.delay_ms + _ROUNDING_MS
