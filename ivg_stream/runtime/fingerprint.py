"""A hash of what was said and done and on which tick, free of wall-clock figures and floats."""

import hashlib
from collections.abc import Iterable

import msgspec

from ivg_stream.runtime.events import Ended, Landed, SpeechBegan, SpeechEnded
from ivg_stream.users.events import Addressed, Began, Cued, Event, Happened, Heard, Said, Settled, Stopped


def fingerprint(events: Iterable[Event], before: str = "") -> str:
    """Chained, so that an episode can be hashed as it goes: pass the hash so far as `before`."""
    for event in events:
        if (facts := _facts(event)) is not None:
            line = msgspec.json.encode((before, event.__struct_config__.tag, event.t_ms, facts))
            before = hashlib.blake2b(line, digest_size=12).hexdigest()
    return before


def _facts(event: Event) -> object:
    match event:
        case Landed(reply=reply) if reply.text or reply.flag or reply.done:
            return reply.text, reply.flag, reply.done
        case Heard():
            return event.text, event.responses
        case Said() | Happened():
            return event.text
        case Began(command=command):
            return command.verb, command.target, command.to, command.value
        case Stopped() | SpeechEnded():
            return event.how
        case SpeechBegan():
            return ""
        case Cued():
            return event.mistake
        case Addressed():
            return event.mistake, event.heeded
        case Settled():
            return event.mistake, event.prevented
        case Ended():
            return event.success, event.reason
    return None
