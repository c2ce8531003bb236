"""Packs a finished run."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from ivg_stream.bench.reports.summary import summarise
from ivg_stream.bench.scores.runs import score_run
from ivg_stream.bench.store import RunFolder
from ivg_stream.bench.submissions.archive import About, write_archive
from ivg_stream.common.errors import InputError
from ivg_stream.common.limits import within_limits


def pack_run(path: Path, about: About, archive: Path) -> str:
    """Every attempt goes in; videos and judgements do not. Gives the archive's SHA-256."""
    about = within_limits(about, About, "--")
    folder = RunFolder(path)
    manifest = folder.read_manifest()
    stems = {folder.stem(key) for key in manifest.plan.episodes}
    with TemporaryDirectory() as scratch:
        names, copy = ["run.json"], Path(scratch)
        for arm in manifest.arms:
            attempts = folder.attempts(arm.name)
            names += [
                each.relative_to(folder.path).as_posix() for stem in stems for each in attempts.get(stem, ())
            ]
        for name in names:
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path / name, copy / name)
        report = summarise(score_run(copy))
        if report.run.damaged:
            raise InputError(f"{path} has a damaged record: {report.run.damaged[0]}")
        if short := next((arm for arm in report.arms if arm.scored + arm.void < arm.planned), None):
            raise InputError(
                f"{path} is not finished: {short.id} has {short.scored + short.void} of {short.planned} "
                "episodes. Run the same command again to resume it"
            )
        (copy / "report.json").write_bytes(msgspec.json.encode(report))
        return write_archive(copy, [*names, "report.json"], about, archive)
