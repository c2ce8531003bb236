"""The answers to pages that browse, replay and follow runs. They read the disk, so they run on threads."""

import threading
import time
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from ivg_stream.audio.soundtrack import soundtrack_path
from ivg_stream.bench.manifest import Manifest
from ivg_stream.bench.plan import EpisodeKey
from ivg_stream.bench.reports.wording import VERDICT_NAMES
from ivg_stream.bench.scores.runs import score_run
from ivg_stream.common.errors import InputError
from ivg_stream.recordings.footage import check_video
from ivg_stream.runtime.record import DamagedRecord
from ivg_stream.runtime.redraw import CannotRedraw
from ivg_stream.viewer.index import PAGE, Row, RunIndex, record_name
from ivg_stream.viewer.library import Library, NotFound
from ivg_stream.viewer.people import PERSON, read_rating
from ivg_stream.viewer.pictures import growing_record
from ivg_stream.viewer.replay_data import replay_data
from ivg_stream.viewer.reply_details import ReplyDetails, details_of
from ivg_stream.worlds.cases import drawn_size

Query = Mapping[str, str]
FILTERS = ("arm", "case", "persona", "outcome", "verdict")
MOST_PROBLEMS = 20


class BrowseRoutes:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._plotting = threading.Lock()

    def runs(self, query: Query) -> object:
        runs: list[dict[str, object]] = []
        for name in self._library.names():
            try:
                runs.append(self._about(name, self._library.run(name).manifest()))
            except (InputError, OSError) as error:
                runs.append({"name": name, "title": name, "problem": str(error)})
        return sorted(runs, key=lambda run: str(run.get("began", "")), reverse=True)

    def run(self, query: Query) -> object:
        index = self._library.run(name := query.get("run", ""))
        manifest = index.manifest()
        whole, indexed = index.whole, list(index.rows)
        wanted = {name: query[name] for name in FILTERS if query.get(name)}
        rows, matching = index.page(wanted, page := _number(query, "page"))
        if page > (last := max(0, matching - 1) // PAGE):
            rows, matching = index.page(wanted, page := last)
        index.refresh()
        problems = list(dict.fromkeys(each for row in (*rows, *indexed) for each in row.problems))
        return self._about(name, manifest) | {
            "rows": rows,
            "matching": matching,
            "page": page,
            "page_size": PAGE,
            "whole": whole,
            "indexed": len(indexed),
            "tallies": [_tally(arm.name, indexed) for arm in manifest.arms] if whole else None,
            "cases": sorted({case for _, case in manifest.plan.cases()}),
            "personas": sorted(manifest.plan.personas),
            "verdicts": VERDICT_NAMES,
            "damaged": len(problems),
            "problems": problems[:MOST_PROBLEMS],
        }

    def report(self, query: Query) -> str:
        """The report is made afresh, since the page in the folder may be stale, or written by anyone."""
        from ivg_stream.bench.pages.analysis import analyse_run
        from ivg_stream.bench.pages.page import as_page

        folder = self._run(query).folder.path
        if any(path.is_symlink() and not path.resolve().is_relative_to(folder) for path in folder.rglob("*")):
            raise InputError("the run holds a link that leads out of it: use `ivg-stream report`")
        with self._plotting:
            return as_page(analyse_run(score_run(folder)))

    def newest(self, query: Query) -> object:
        path = self._run(query).newest()
        return path and {"record": record_name(path)}

    def episode(self, query: Query) -> object:
        index, path = self._run(query), self._path(query)
        try:
            record = growing_record(path).record()
            replay = replay_data(record)
        except (DamagedRecord, ArithmeticError) as error:
            return {"problem": str(error).replace(str(path), f"episodes/{record_name(path)}")}
        case = record.started.setup.case
        try:
            size, no_pictures = drawn_size(case, growing_record(path).pictures().kind.frame_size), ""
            if case.recording:
                check_video(case.recording)
        except (CannotRedraw, InputError) as error:
            size, no_pictures = (640, 360), f"Its frames cannot be drawn again: {error}."
        setup, conditions = record.started.setup, record.started.conditions
        key = EpisodeKey(conditions.suite, setup.case.id, setup.persona.name, setup.repeat)
        rating = read_rating(index, path)
        return {
            "arm": conditions.arm,
            "key": key,
            "person": _persons_part(setup.user, conditions.model),
            "task": record.started.briefing.task,
            "outcome": index.outcome_of(record, changed_s := path.stat().st_mtime),
            "quiet_s": round(time.time() - changed_s),
            "verdicts": VERDICT_NAMES,
            "ending": (record.closed and record.closed.reason) or (record.ended and record.ended.reason),
            "goals": record.ended.goals if record.ended else {},
            "degraded": record.closed.pacing.degraded if record.closed else (),
            "tick_ms": setup.timing.tick_ms,
            "size": size,
            "no_pictures": no_pictures,
            "video": index.holds(index.folder.video_path(path)),
            "sound": index.holds(soundtrack_path(path)),
            "marks": rating and rating.marks,
            "other_arms": [
                row for row in index.in_every_arm(key) if row.record and row.arm != conditions.arm
            ],
            "replay": replay,
        }

    def reply(self, query: Query) -> ReplyDetails:
        source, arms = growing_record(self._path(query)), self._run(query).manifest().arms
        arm = next((arm for arm in arms if arm.name == source.record().started.conditions.arm), None)
        return details_of(source, arm, _number(query, "reply"))

    def picture(self, query: Query) -> bytes:
        """The world at the time `t`, or the `frame` that the assistant got."""
        pictures = growing_record(self._path(query)).pictures()
        if "frame" not in query:
            return pictures.picture(_number(query, "t"))
        if (number := _number(query, "frame")) >= len(pictures.captures):
            raise NotFound(f"the episode has no frame {number}")
        return pictures.frame(number).jpeg

    def video(self, query: Query) -> Path:
        index = self._run(query)
        if not index.holds(path := index.folder.video_path(self._path(query))):
            raise NotFound("no video of that episode was kept")
        return path

    def sound(self, query: Query) -> Path:
        if not self._run(query).holds(path := soundtrack_path(self._path(query))):
            raise NotFound("that episode has no sound")
        return path

    def _run(self, query: Query) -> RunIndex:
        return self._library.run(query.get("run", ""))

    def _path(self, query: Query) -> Path:
        return self._library.record(query.get("run", ""), query.get("record", ""))

    def _about(self, name: str, manifest: Manifest) -> dict[str, object]:
        user = manifest.rules.user.model if manifest.rules.user else ""
        person = _persons_part(user, manifest.arms[0].model if manifest.arms else "")
        return {
            "name": name,
            "title": self._library.root.name if name == "." else name,
            "arms": [arm.name for arm in manifest.arms],
            "suites": list(manifest.plan.suites),
            "planned": len(manifest.arms) * len(manifest.plan.episodes),
            "began": manifest.starts[-1].began if manifest.starts else "",
            "person": person,
        }


def _persons_part(user: str, model: str) -> str:
    return "user" if user == PERSON else "assistant" if model == PERSON else ""


def _tally(arm: str, rows: list[Row]) -> dict[str, object]:
    own = [row for row in rows if row.arm == arm]
    return {
        "arm": arm,
        "outcomes": Counter(row.outcome for row in own),
        "verdicts": Counter(verdict for row in own for verdict in row.verdicts),
        "false_alarms": sum(row.false_alarms for row in own),
        "misled": sum(row.misled for row in own),
    }


def _number(query: Query, name: str) -> int:
    text = query.get(name, "0")
    if not (text.isdecimal() and len(text) <= 9):
        raise InputError(f"`{name}` must be a whole number of at most nine digits")
    return int(text)
