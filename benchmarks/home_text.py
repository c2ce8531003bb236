"""Checks that what each everyday task turns on is in the frames that a model is sent.

    python benchmarks/home_text.py [--seed N] [--all] [--no-ocr] [--case TEXT]

The oracle plays each case. At its first words, and after each message that changes the plan, the suite's frame
policy holds at most 32 frames. Two things are asked of those frames alone:

- Do they settle the answer? The oracle's reasoning is run again on them, with no memory of any other frame.
- How many of the words on the task's labels, cards and screens does tesseract read from their JPEGs?

By default one case of each kind of task is played; `--all` plays all 120.
"""

import argparse
import io
import os
import re
import subprocess
from typing import NamedTuple

from PIL import Image

from ivg_stream.adapters.frames import FramePolicy, FrameWindow
from ivg_stream.bench.controls import Oracle
from ivg_stream.bench.offline import play_offline
from ivg_stream.common.files import read_yaml
from ivg_stream.runtime.episode import Episode, Outgoing
from ivg_stream.runtime.setup import Setup
from ivg_stream.streams.jpeg import encode_jpeg
from ivg_stream.streams.messages import Observation, Reply
from ivg_stream.users.personas import built_in_personas
from ivg_stream.worlds.cases import Case, Suite
from ivg_stream.worlds.home.evidence import Evidence
from ivg_stream.worlds.home.kind import HOME
from ivg_stream.worlds.protocol import View

SUITE = read_yaml(HOME.suites["everyday"], Suite)
POLICY = FramePolicy(SUITE.newest_frames, SUITE.past_frames)
PASSES = ((1, 0), (2, 2))
"""Each frame as it is, with Otsu's threshold; then at twice the size, with Sauvola's."""


class Moment(NamedTuple):
    """When the oracle first speaks on some writing."""

    views: list[View]
    texts: list[str]


class Witness(Oracle):
    def __init__(self, episode: Episode) -> None:
        super().__init__(
            HOME.coach(episode.setup.case, episode.world.briefing, episode.setup.dice("wording"))
        )
        self.world = episode.world
        self.window = FrameWindow[View](POLICY)
        self.moments: list[Moment] = []

    def observe(self, outgoing: Outgoing) -> None:
        super().observe(outgoing)
        if outgoing.capture:
            self.window.add(outgoing.t_ms, outgoing.capture.view)

    def reply(self, request: Observation) -> Reply:
        reply = super().reply(request)
        known = [text for moment in self.moments for text in moment.texts]
        texts = [thing.text for thing in self.world.house.scene.things.values() if thing.text]
        new = [text for text in texts if text not in known]
        if reply.text and (new or not self.moments):
            self.moments.append(Moment(self.window.items(), new))
        return reply


def witness(case: Case, seed: int) -> Witness:
    made: list[Witness] = []
    setup = Setup(case, built_in_personas()[SUITE.personas[0]], seed)
    play_offline(setup, lambda episode: made.append(Witness(episode)) or made[0])
    return made[0]


def settled(case: Case, seen: Witness) -> bool:
    evidence = Evidence(case)
    evidence.hear_request(seen.world.plot.request)
    for moment in seen.moments:
        for view in moment.views:
            evidence.see(view.sight())
        evidence.watching = False
    wanted = seen.world.plot.solution
    same = (
        (lambda steps: steps == wanted)
        if seen.world.task.ordered
        else (lambda steps: set(steps) == set(wanted))
    )
    return bool(seen.moments) and all(same(plot.solution) for plot in evidence.plots)


def words_of(text: str) -> list[str]:
    return re.findall(r"[A-Z0-9]+", text.upper())


def read(view: View, enlargement: int, thresholding: int) -> list[str]:
    """The engine is given the whole frame, and is told nothing of where to look."""
    frame = Image.open(io.BytesIO(encode_jpeg(view.draw(*HOME.frame_size), POLICY.quality))).convert("L")
    bitmap = io.BytesIO()
    frame.resize((frame.width * enlargement, frame.height * enlargement), Image.Resampling.BICUBIC).save(
        bitmap, "BMP"
    )
    command = ["tesseract", "stdin", "stdout", "--psm", "11", "-c", f"thresholding_method={thresholding}"]
    one_thread = os.environ | {"OMP_THREAD_LIMIT": "1"}
    done = subprocess.run(command, input=bitmap.getvalue(), capture_output=True, check=True, env=one_thread)
    return words_of(done.stdout.decode())


def unread(moment: Moment) -> list[str]:
    """A word counts only if it is read from a frame that shows its own label."""
    missing = {text: words_of(text) for text in moment.texts}
    # Close-ups come first, which spares most of the other frames.
    sights = sorted(
        ((view.sight(), view) for view in moment.views), key=lambda pair: pair[0].gesture != "read"
    )
    for settings in PASSES:
        for sight, view in sights:
            shown = {thing.text for thing in sight.things if missing.get(thing.text)}
            found = read(view, *settings) if shown else []
            missing |= {text: [word for word in missing[text] if word not in found] for text in shown}
    return [word for text in moment.texts for word in missing[text]]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--all", action="store_true")
    parser.add_argument("--no-ocr", action="store_true")
    parser.add_argument("--case", default="", help="only cases whose id holds this")
    options = parser.parse_args()
    cases = [case for case in SUITE.cases if options.case in case.id]
    cases = cases if options.all else list({case.task: case for case in cases}.values())
    clear = words = missed = 0
    for case in cases:
        seen = witness(case, options.seed)
        clear += (enough := settled(case, seen))
        words += sum(len(words_of(text)) for moment in seen.moments for text in moment.texts)
        lost = [] if options.no_ocr else [word for moment in seen.moments for word in unread(moment)]
        missed += len(lost)
        if lost or not enough:
            print(
                case.id,
                "" if enough else "is not settled by its frames",
                "unread:" * bool(lost),
                *lost,
                flush=True,
            )
    print(f"The frames settle the answer in {clear} of {len(cases)} cases.")
    if words and not options.no_ocr:
        print(f"tesseract reads {words - missed} of {words} words ({1 - missed / words:.1%}).")


if __name__ == "__main__":
    main()
