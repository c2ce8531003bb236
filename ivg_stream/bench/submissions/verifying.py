"""Verifies an archive by playing it again. It loads no model, world or file that the archive names."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ivg_stream.bench.arms import latency_of
from ivg_stream.bench.config import Arm
from ivg_stream.bench.manifest import Manifest
from ivg_stream.bench.plan import suite_hash
from ivg_stream.bench.reports.shapes import REPORT_VERSION
from ivg_stream.bench.reports.summary import summarise
from ivg_stream.bench.scores.runs import ScoredRun, score_run
from ivg_stream.bench.store import RunFolder, read_closing
from ivg_stream.bench.submissions.archive import About, BadArchive, checksum, checksum_path, unpack
from ivg_stream.bench.submissions.charges import wrong_charge
from ivg_stream.bench.suites import read_suite, suite_paths, without_mistakes
from ivg_stream.common.errors import IvgStreamError
from ivg_stream.common.files import read_text
from ivg_stream.common.stored import decode_stored
from ivg_stream.runtime.events import SIMULATOR_VERSION
from ivg_stream.runtime.record import read_record
from ivg_stream.runtime.replay import first_difference, replayable
from ivg_stream.users.personas import built_in_personas

MOST_FAULTS = 20
ALWAYS_CLAIMED = ("arms", "episodes", "success", "fingerprint")
INTERVAL_SLACK = 0.03
"""Another release of numpy may draw other bootstrap weights."""


class Coverage(Struct, frozen=True):
    """How much of a suite was played, counting each case with each persona once."""

    played: int = 0
    of: int | None = None
    """None for a suite that is not built in."""
    whole: bool = False
    """With every case and persona, no other, and each equally often."""


class Verification(Struct):
    archive: Path
    sha256: str = ""
    about: About | None = None
    run: ScoredRun | None = None
    """Its records are gone by now; its scores are the recomputed ones."""
    suites: dict[str, Coverage] = {}
    faults: list[str] = []


def verify_archive(archive: Path, on_record: Callable[[], None] = lambda: None) -> Verification:
    result = Verification(archive)
    with TemporaryDirectory() as scratch:
        folder = RunFolder(Path(scratch))
        try:
            result.about = unpack(archive, folder.path).about
        except BadArchive as error:
            result.faults = [str(error)]
            return result
        result.sha256 = checksum(archive)
        try:
            for fault in islice(_faults(folder, result, on_record), MOST_FAULTS):
                result.faults.append(fault)
        except IvgStreamError as error:
            result.faults.append(str(error))
        except (ArithmeticError, LookupError, TypeError, ValueError, AssertionError, RecursionError) as error:
            result.faults.append(f"it holds what no run could have written ({type(error).__name__}: {error})")
        result.faults = [fault.replace(f"{scratch}/", "") for fault in result.faults]
    return result


def _faults(folder: RunFolder, result: Verification, on_record: Callable[[], None]) -> Iterator[str]:
    if (beside := checksum_path(result.archive)).is_file() and result.sha256 not in read_text(beside).lower():
        yield f"it does not match the checksum in {beside.name}"
    claimed = decode_stored((folder.path / "report.json").read_bytes(), dict, "report.json", REPORT_VERSION)
    manifest = folder.read_manifest()
    if manifest.simulator > SIMULATOR_VERSION:
        yield f"it was made by simulator {manifest.simulator}, which simulator {SIMULATOR_VERSION} cannot replay"
        return
    if manifest.variants:
        yield "it is a sweep with --vary, whose arms do not share their rules"
        return
    yield from _plan_faults(manifest, result)
    unclaimed = set(folder.path.glob("episodes/*/*"))
    for arm in manifest.arms:
        yield from _arm_faults(folder, manifest, arm, unclaimed, on_record)
    if unclaimed:
        yield f"it holds {len(unclaimed)} records that its plan does not, such as {min(unclaimed).name}"
    result.run = score_run(folder.path)
    report = summarise(result.run)
    yield from (f"damaged: {fault}" for fault in report.run.damaged)
    if not replayable(manifest.simulator):
        claimed = _outcomes(claimed)
    if fault := _disagreement(claimed, msgspec.json.decode(msgspec.json.encode(report)), "report"):
        yield fault


def _outcomes(claimed: Any) -> Any:
    """Only the outcomes in an earlier simulator's report, whose other figures came from other graders."""
    if isinstance(claimed, list):
        return [_outcomes(each) for each in claimed]
    if not isinstance(claimed, dict):
        return claimed
    kept = {key: claimed[key] for key in ALWAYS_CLAIMED if key in claimed}
    return {key: _outcomes(value) if isinstance(value, list) else value for key, value in kept.items()}


def _plan_faults(manifest: Manifest, result: Verification) -> Iterator[str]:
    plan, paths = manifest.plan, suite_paths()
    names = [arm.name for arm in manifest.arms]
    if any(not items or len(set(items)) < len(items) for items in (names, plan.episodes)):
        yield "its plan is empty, or repeats an arm or an episode"
    for name, persona in plan.personas.items():
        if persona.name != name or built_in_personas().get(name, persona) != persona:
            yield f"its persona {name!r} is not the built-in one of that name"
    for name, played in plan.suites.items():
        if name not in paths:
            result.suites[name] = Coverage()
            continue
        suite = read_suite(paths[name], name, trusted=True)
        cases = {
            case.id: without_mistakes(case) if manifest.rules.no_mistakes else case for case in suite.cases
        }
        if replayable(manifest.simulator) and (
            plan.suite_hashes.get(name) != suite_hash(suite)
            or replace(played, cases=suite.cases) != suite
            or any(cases.get(case.id) != case for case in played.cases)
        ):
            yield f"its suite {name!r} is not the built-in one of that name (hash {suite_hash(suite)})"
        repeats = Counter((key.case, key.persona) for key in plan.episodes if key.suite == name)
        every = {(case, persona) for case in cases for persona in suite.personas}
        whole = repeats.keys() == every and len(set(repeats.values())) == 1
        result.suites[name] = Coverage(len(every & repeats.keys()), len(every), whole)


def _arm_faults(
    folder: RunFolder, manifest: Manifest, arm: Arm, unclaimed: set[Path], on_record: Callable[[], None]
) -> Iterator[str]:
    attempts, cases = folder.attempts(arm.name), manifest.plan.cases()
    latency = latency_of(arm, manifest.rules)
    if arm.mode == "native" and (arm.clock, arm.latency.strip().lower()) != ("real", "measured"):
        yield f"{arm.name} is native, but not on the real clock with measured latency"
    for key in manifest.plan.episodes:
        paths, case = attempts.get(folder.stem(key), []), cases[key.suite, key.case]
        unclaimed.difference_update(paths)
        name = f"{arm.name}, {key.case}, {key.persona}"
        closings = [(path, closed.status) for path in paths if (closed := read_closing(path))]
        if not closings:
            yield f"{name}: the episode is missing"
        if any(status == "scored" for _, status in closings[:-1]):
            yield f"{name}: it was played again after it had been scored"
        for path, status in closings:
            record = read_record(path)
            expected = manifest.setup(arm, key, case), manifest.conditions(arm, key, case)
            if record.started.simulator != manifest.simulator:
                yield f"{name}: its simulator is not the one in run.json"
            elif (record.started.setup, record.started.conditions) != expected:
                yield f"{name}: its setup or conditions are not those in run.json"
            elif status == "scored" and (fault := wrong_charge(record, latency) or first_difference(record)):
                yield f"{name}: {fault}"
        on_record()


def _disagreement(claimed: object, found: object, place: str) -> str | None:
    if isinstance(claimed, dict) and isinstance(found, dict):
        # An earlier release's report lacks the fields that have been added since.
        keys = [key for key in found | claimed if key in claimed or key in ALWAYS_CLAIMED]
        inner = (_disagreement(claimed.get(key), found.get(key), f"{place}.{key}") for key in keys)
    elif isinstance(claimed, list) and isinstance(found, list) and len(claimed) == len(found):
        inner = (
            _disagreement(a, b, f"{place}[{at}]")
            for at, (a, b) in enumerate(zip(claimed, found, strict=True))
        )
    else:
        if isinstance(claimed, int | float) and isinstance(found, float):
            slack = INTERVAL_SLACK if place.endswith((".ci[0]", ".ci[1]")) else 1e-6
            if abs(claimed - found) <= slack * max(1, abs(found)):
                return None
        if claimed == found:
            return None
        return f"{place} is given as {str(claimed)[:80]}, and the records give {str(found)[:80]}"
    return next(filter(None, inner), None)
