"""Harness time for one model call with 4 frames, beside Inspect AI on the same instant endpoint.

Needs `pip install inspect-ai`. Both are given the JPEGs ready made, and both write their logs.
"""

import base64
import tempfile
import time
from pathlib import Path

from endpoint import endpoint
from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageSystem, ChatMessageUser, ContentImage, ContentText, get_model
from inspect_ai.solver import solver

from ivg_stream import Arm, Env, RunConfig
from ivg_stream.adapters.options import AdapterOptions
from ivg_stream.bench.runner import Runner
from ivg_stream.runtime.camera import Camera
from ivg_stream.runtime.events import Replied
from ivg_stream.runtime.record import read_record
from ivg_stream.streams.messages import Frame
from ivg_stream.training.chat import training_prompt

CASE, CALLS = "cheeseburger-compact-2", 100


def ours(url: str, jpegs: list[bytes], out: Path) -> float:
    """Includes a second of simulation for each call, which Inspect does not have to do."""
    Camera.draw = lambda self, capture: Frame(capture.id, capture.t_ms, jpegs[capture.id % len(jpegs)])
    arm = Arm("openai/fake", "0s", adapter=AdapterOptions(base_url=url))
    Runner(RunConfig((arm,), cases=(CASE,), no_mistakes=True, workers=1)).run(out)
    records = [read_record(path) for path in out.glob("episodes/*/*.jsonl")]
    calls = sum(1 for record in records for _ in record.of(Replied))
    return 1000 * sum(record.closed.wall_seconds for record in records) / calls


def theirs(url: str, jpegs: list[bytes], instructions: str, out: Path) -> float:
    seconds = []

    @solver
    def watch():
        async def solve(state, generate):
            began = time.perf_counter()
            for call in range(CALLS):
                newest = (jpegs[(2 * call + back) % len(jpegs)] for back in range(4))
                images = [
                    ContentImage(image=f"data:image/jpeg;base64,{base64.b64encode(each).decode()}")
                    for each in newest
                ]
                turn = ChatMessageUser(content=[*images, ContentText(text="What do you say, if anything?")])
                await get_model().generate([ChatMessageSystem(content=instructions), turn])
            seconds.append(time.perf_counter() - began)
            return state

        return solve

    model = get_model("openai/fake", base_url=url, api_key="none", responses_api=False)
    task = Task([Sample("Watch.") for _ in range(3)], solver=watch())
    (log,) = eval(task, model, log_dir=str(out), display="none", max_samples=1)
    assert log.status == "success", log.error
    return 1000 * min(seconds) / CALLS


if __name__ == "__main__":
    env = Env()
    briefing = env.reset(case=CASE).briefing
    pictures = [frame.jpeg for _ in range(60) for frame in env.step().observation.frames[-2:]]
    with endpoint() as address, tempfile.TemporaryDirectory() as folder:
        base_url = f"http://{address}/v1"
        mine = ours(base_url, pictures, Path(folder, "ours"))
        peer = theirs(base_url, pictures, training_prompt(briefing).instructions, Path(folder, "theirs"))
    print(f"one call with 4 frames: {mine:.1f} ms, Inspect AI {peer:.1f} ms: {mine / peer:.2f} of its time")
