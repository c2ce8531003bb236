"""The workshop's windows from cue to commit: python benchmarks/workshop.py."""

import statistics
from collections.abc import Iterator

from msgspec.structs import replace

from ivg_stream.bench.offline import play_offline
from ivg_stream.bench.suites import load_suite, without_mistakes
from ivg_stream.runtime.setup import Setup
from ivg_stream.users.events import Cued, Settled
from ivg_stream.users.personas import load_persona


def windows() -> Iterator[tuple[float, Cued]]:
    """Each mistake is played alone and in silence, since an earlier one could end the episode. Personas take turns."""
    suite = load_suite("workshop")
    for at, case in enumerate(suite.cases):
        persona = load_persona(suite.personas[at % len(suite.personas)])
        for event in (each for each in case.events if each not in without_mistakes(case).events):
            record = play_offline(Setup(replace(case, events=(event,)), persona), "silent")
            (cued,), (settled,) = record.of(Cued), record.of(Settled)
            yield (settled.t_ms - cued.t_ms) / 1000, cued


def print_windows() -> None:
    found = list(windows())
    groups = {"all": found, "ruinous": [each for each in found if each[1].ruinous]}
    groups |= {
        kind: [each for each in found if each[1].kind == kind] for kind in sorted({c.kind for _, c in found})
    }
    for name, group in groups.items():
        quartiles = statistics.quantiles([seconds for seconds, _ in group])
        print(
            f"{name:16} {len(group):4} mistakes, quartiles {', '.join(f'{each:.1f}' for each in quartiles)} s"
        )


if __name__ == "__main__":
    print_windows()
