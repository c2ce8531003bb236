"""Every reply of a run's scored episodes, as rows."""

from collections.abc import Iterator
from pathlib import Path

from ivg_stream.bench.reports.shapes import EpisodeReport
from ivg_stream.runtime.events import Landed, Replied, Requested
from ivg_stream.runtime.record import read_record

REPLY_COLUMNS = (
    "reply", "asked_ms", "landed_ms", "delay_ms", "queue_ms", "sending_ms", "measured_ms", "declared_ms", "form",
    "lost", "text", "flag", "done", "sent_bytes", "input_tokens", "output_tokens", "parts",
)  # fmt: skip


def reply_rows(folder: Path, episode: EpisodeReport) -> Iterator[dict[str, object]]:
    record = read_record(folder / episode.record)
    asked = {event.request: event.t_ms for event in record.of(Requested)}
    landed = {event.id: event.t_ms for event in record.of(Landed)}
    for each in record.of(Replied):
        call, usage = each.call, each.call.usage
        cells = (
            each.id, asked.get(each.id), landed.get(each.id), each.delay_ms, each.queue_ms, each.sending_ms,
            call.elapsed_ms, call.declared_ms, each.form, each.lost, each.reply.text, each.reply.flag,
            each.reply.done, call.sent_bytes, usage and usage.input, usage and usage.output, tuple(call.parts),
        )  # fmt: skip
        yield dict(zip(REPLY_COLUMNS, cells, strict=True))
