import pytest
from msgspec.structs import replace

from ivg_stream.bench.scores.episodes import score_record
from ivg_stream.bench.submissions.charges import wrong_charge
from ivg_stream.latency.specs import parse_latency
from ivg_stream.runtime.events import Opened, Replied
from tests.adapters.fakes import FakeOpenAi, Turn
from tests.adapters.support import KEY, episode


@pytest.mark.parametrize("latency", ["measured", "tokens:400ms,10"])
async def test_a_reply_charged_by_its_first_sentence(latency, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    async with FakeOpenAi(Turn(['{"text": "Stir the pot. ', "Keep going ", 'for a while."}'])) as fake:
        record = await episode(fake.spec, fake.url, latency, conditions={"charge": "first-sentence"})
    assert list(record.of(Opened)) and score_record(record).replies["spoken"]
    assert wrong_charge(record, parse_latency(latency)) is None

    def hurried(event):
        if isinstance(event, Replied) and event.id == 0:
            return replace(event, delay_ms=0, tail_ms=event.delay_ms + event.tail_ms)
        return replace(event, delay_ms=0) if isinstance(event, Opened) else event

    edited = replace(record, events=[*map(hurried, record.events)])
    assert "for its first sentence" in wrong_charge(edited, parse_latency(latency))
