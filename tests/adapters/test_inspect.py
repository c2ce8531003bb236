"""Both ways between ivg-stream and the real Inspect AI, with a model on loopback."""

import asyncio
import subprocess
import sys
import time

import pytest
from anyio import to_thread

import ivg_stream
from ivg_stream.adapters.protocol import CallTimeout, EndpointError, FatalEndpointError, Usage
from ivg_stream.adapters.registry import open_text_model
from ivg_stream.common.errors import InputError
from tests.adapters.fakes import Canned, FakeOpenAi, Turn, jpegs_in
from tests.adapters.support import JPEG, KEY, connected, observation, options

log = pytest.importorskip("inspect_ai.log")

MODEL = "openai-api/local/test-model"


@pytest.fixture(autouse=True)
def local_key(monkeypatch, tmp_path, made_up_keys):
    monkeypatch.setenv("LOCAL_API_KEY", KEY)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))


async def ask(fake, **more):
    async with fake, connected(f"inspect/{MODEL}", f"{fake.url}/v1", **more) as connection:
        return await connection.ask(observation())


async def test_only_the_successful_request_is_charged():
    await ask(FakeOpenAi())
    fake = FakeOpenAi(*[Turn(status=429, headers={"Retry-After": "0.2"})] * 4, then=Turn([0.1, "Go on."]))
    began = time.perf_counter()
    answer = await ask(fake, provider={"temperature": 0.5}, retries=4)
    assert 95 <= answer.call.elapsed_ms <= (time.perf_counter() - began - 0.8) * 1000
    assert (answer.reply.text, answer.call.usage) == ("Go on.", Usage(100, 12, 30))
    assert jpegs_in(fake.requests[-1]) == [JPEG] and fake.requests[-1]["temperature"] == 0.5


@pytest.mark.parametrize(
    ("fake", "form"),
    [
        (lambda: FakeOpenAi(Turn(["Do not"], "length")), "cut_off"),
        (lambda: FakeOpenAi(Turn(["I cannot"], "refusal")), "refused"),
        (lambda: FakeOpenAi(Turn(['{"text": ""}'])), "silent"),
        (lambda: Canned(b'{"error": {"message": "Input was flagged by moderation."}}', 403), "refused"),
    ],
)
async def test_endings_mean_what_they_do_elsewhere(fake, form):
    assert (await ask(fake())).form == form


@pytest.mark.parametrize(
    ("turn", "error"),
    [
        (Turn(status=401, message=f"Bad {KEY}."), FatalEndpointError),
        (Turn(status=400, message="Malformed."), EndpointError),
        (Turn([asyncio.Event()]), CallTimeout),
    ],
)
async def test_faults_mean_what_they_do_elsewhere(turn, error):
    with pytest.raises(EndpointError) as raised:
        await ask(FakeOpenAi(then=turn), **{"timeout_ms": 1000} if error is CallTimeout else {})
    assert type(raised.value) is error and KEY not in str(raised.value)


async def test_it_can_judge_and_an_unknown_provider_is_named():
    async with (
        FakeOpenAi(Turn(["<think>Hm.</think>Fine."])) as fake,
        open_text_model(f"inspect/{MODEL}", options(f"{fake.url}/v1")) as model,
    ):
        assert (await model.complete("", "Hello?")).text == "Fine."
    with pytest.raises(InputError, match="cannot use nobody/x"):
        async with open_text_model("inspect/nobody/x", options()):
            pass


async def test_inspect_eval_and_run_give_the_same_episodes(tmp_path):
    def look(jpeg):
        return "Stop! That does not go in this dish. Put it back." if sum(jpeg) % 5 == 0 else ""

    def play(url):
        common = ["--limit", "2", "--model"]
        theirs = [
            "inspect_ai._cli.main",
            "eval",
            "ivg_stream/kitchen",
            *common,
            MODEL,
            "--model-base-url",
            url,
        ]
        theirs += [
            "-T",
            "latency=lognormal:2s,4s",
            "-T",
            "frames={newest: 1, size: 64x36}",
            "--display",
            "none",
        ]
        ours = ["ivg_stream", "run", *common, "openai/x", "--base-url", url, "--out", "run"]
        ours += ["--latency", "lognormal:2s,4s", "--frames", "1", "--frame-size", "64x36"]
        for command in (theirs, ours):
            subprocess.run([sys.executable, "-m", *command], cwd=tmp_path, check=True)

    async with FakeOpenAi(look=look) as fake:
        await to_thread.run_sync(play, f"{fake.url}/v1")
    report, theirs = (
        ivg_stream.load_report(tmp_path / "run"),
        log.read_eval_log(next(tmp_path.glob("logs/*.eval"))),
    )
    scores = {sample.id: sample.scores["outcome"] for sample in theirs.samples}
    assert {id: (score.value, score.metadata["fingerprint"]) for id, score in scores.items()} == {
        f"{each.case}/{each.persona}": (each.success, each.fingerprint) for each in report.episodes
    }
    rates, arm = theirs.results.scores[-1].metrics, report.arms[0]
    assert (rates["success"].value, rates["prevention"].value) == pytest.approx(
        (arm.success.rate, arm.prevention.rate), abs=1e-3
    )
    assert arm.replies.spoken and "Put it back" in str(theirs.samples[0].messages)
