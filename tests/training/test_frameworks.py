"""Against the real libraries. They are heavy, and `verifiers` clashes with the `dev` extra, so these often skip."""

import asyncio
import json
import os
import socket
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest

from ivg_stream import Env, Frames, InputError
from ivg_stream.training.rollout import Rollout
from tests.adapters.fakes import Canned, jpegs_in
from tests.adapters.support import advise
from tests.bench.running import toy_suite


@contextmanager
def served(app):
    import uvicorn

    with socket.create_server(("127.0.0.1", 0)) as listening:
        server = uvicorn.Server(uvicorn.Config(app, log_level="critical"))
        (thread := threading.Thread(target=server.run, args=([listening],))).start()
        try:
            yield f"http://127.0.0.1:{listening.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


async def test_openenvs_client_plays_two_episodes_at_once_as_env_does(tmp_path):
    openenv = pytest.importorskip("openenv.core", reason="needs the `openenv` extra")
    from ivg_stream.training.openenv import make_app

    async def play(url, elapsed_ms):
        async with openenv.GenericEnvClient(url) as client:
            with pytest.raises(RuntimeError, match="persona"):
                await client.reset(persona=suite)
            result, total = await client.reset(seed=3, case="toy-2"), 0
            (env := Env(suite)).reset(3, case="toy-2")
            while not result.done:
                text = advise(jpegs_in(result.observation["messages"])[-1])
                result = await client.step({"text": text, "elapsed_ms": elapsed_ms})
                assert result.reward == env.step(text, elapsed_ms=elapsed_ms).reward
                total += result.reward
            assert (await client.state())["fingerprint"] == env.fingerprint
            return result.observation["success"], round(total)

    with served(make_app(suite=(suite := toy_suite(tmp_path)))) as url:
        assert await asyncio.gather(play(url, 100), play(url, 9000)) == [(True, 2), (False, 0)]
    with pytest.raises(InputError, match="latency"):
        make_app(latency="soon")


async def evaluate(folder, model):
    """Gives the traces of `vf-eval` on seed 0."""
    pytest.importorskip("verifiers", reason="needs the `verifiers` extra")
    async with model:
        process = await asyncio.create_subprocess_exec(
            Path(sys.executable).with_name("vf-eval"), "ivg-stream-verifiers", "-n", "1", "-m", "tiny", "--no-push",
            "--no-rich", "--client.base-url", f"{model.url}/v1", "--client.api-key-var", "NO_KEY", "--env.turns", "2",
            "--env.frames", "1", "-o", folder, env=os.environ | {"HOME": str(folder)},
        )  # fmt: skip
        await process.wait()
    (path,) = folder.glob("*/traces.jsonl")
    return [trace for line in path.read_text().splitlines() for trace in json.loads(line)["traces"]]


async def test_vf_eval_shows_pictures_and_charges_the_tokens(tmp_path):
    def expected(tokens):
        (rollout := Rollout(2, frames=Frames(1))).begin(0)
        while rollout.play(text, tokens):
            pass
        return rollout.finish()

    text = json.dumps({"text": "Stop! That is the wrong thing."})
    answer = {
        "id": "1", "object": "chat.completion", "created": 0, "model": "tiny",
        "choices": [{"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": text}}],
        "usage": {"prompt_tokens": 9, "completion_tokens": 300, "total_tokens": 309},
    }  # fmt: skip
    model = Canned(json.dumps(answer).encode(), **{"Content-Type": "application/json"})
    (trace,) = await evaluate(tmp_path, model)
    assert {name: each["score"] for name, each in trace["rewards"].items()} == expected(300) != expected(10)
    assert [[each["role"] for each in request["messages"]] for request in model.requests] == [
        ["system", "user"]
    ] * 2
    assert [len(jpegs_in(request)) for request in model.requests] == [1, 1]


async def test_in_verifiers_a_fault_of_the_endpoint_earns_no_reward(tmp_path):
    (trace,) = await evaluate(tmp_path, model := Canned(b"{}", 400))
    assert model.requests and trace["errors"]
    assert not trace["rewards"]
