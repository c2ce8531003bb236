import asyncio
import base64
import json

import pytest
import typer
from typer.testing import CliRunner

from ivg_stream.adapters.frames import FramePolicy
from ivg_stream.adapters.options import AdapterOptions
from ivg_stream.adapters.probe import COLOURS
from ivg_stream.cli.doctor import doctor
from ivg_stream.cli.model_options import AssistantOptions, FrameOptions
from ivg_stream.cli.option_groups import with_groups
from ivg_stream.common.errors import InputError
from ivg_stream.streams.jpeg import decode_jpeg
from tests.adapters.conftest import made_up_keys  # noqa: F401
from tests.adapters.fakes import HTTP_FAKES, FakeOpenAi, Turn
from tests.adapters.live_fakes import LIVE_FAKES
from tests.adapters.sockets import Server, ack, say, with_acks
from tests.adapters.support import KEY, dead_port

APP = typer.Typer()
APP.command()(with_groups(doctor))


def name_colour(jpeg):
    pixels = decode_jpeg(jpeg).astype(int)
    middle = pixels[len(pixels) // 2, len(pixels[0]) // 2]
    return f"It is {min(COLOURS, key=lambda name: abs(middle - COLOURS[name]).sum())}."


async def run(*arguments):
    result = await asyncio.to_thread(CliRunner().invoke, APP, arguments, catch_exceptions=False)
    found = {line.split()[1]: line.split()[0] for line in result.stdout.splitlines() if line[:1].strip()}
    return result.exit_code, found, result.stdout


async def examine(fake, *more):
    async with fake:
        return await run("--model", fake.spec, "--base-url", fake.url, "--frame-size", "64x36", *more)


@pytest.mark.parametrize("kind", [*HTTP_FAKES, *LIVE_FAKES])
async def test_a_healthy_model(kind):
    status, found, text = await examine(kind(look=name_colour))
    assert (status, found) == (0, dict.fromkeys(("reachable", "sees", "format", "speed"), "ok"))
    assert "100 tokens in (30 cached), 12 out" in text


@pytest.mark.parametrize("kind", LIVE_FAKES)
async def test_a_healthy_model_in_native_mode(kind):
    status, found, _ = await examine(kind(look=name_colour), "--mode", "native")
    assert (status, found["sees"]) == (0, "ok")


@pytest.mark.parametrize(
    ("turn", "check", "verdict", "advice"),
    [
        (Turn(['{"text": "It is red."}']), "sees", "fail", "--mmproj"),
        (Turn(['{"text": "Red, green, blue or yellow."}']), "sees", "fail", "0 of 3"),
        (Turn(["It is red."]), "format", "warn", "json_object"),
        (Turn(['{"colour": "red"}']), "format", "fail", "json_object"),
        (Turn(["<think>Hm"], "length"), "format", "fail", "--max-tokens"),
        (Turn(status=401, message=f"Bad {KEY}."), "reachable", "fail", "OPENAI_API_KEY"),
        (Turn(status=404), "reachable", "fail", "the model's name"),
    ],
)
async def test_each_failure_says_what_to_change(turn, check, verdict, advice):
    status, found, text = await examine(FakeOpenAi(then=turn))
    assert (status, found[check]) == (1, verdict) and advice in text and KEY not in text


async def test_a_server_that_takes_one_picture_a_request():
    refusal = Turn(status=400, message="At most 1 image may be provided.")
    status, found, text = await examine(FakeOpenAi(*[Turn()] * 3, refusal, look=name_colour))
    assert (status, found["sees"], found["speed"]) == (1, "ok", "fail") and "--frames 1" in text


async def test_a_dead_server():
    with dead_port() as port:
        status, found, text = await run("--model", f"ws://127.0.0.1:{port}", "--retries", "0")
    assert (status, found) == (1, {"reachable": "fail"}) and "Start the server" in text


@pytest.mark.parametrize(
    ("handlers", "verdict"),
    [
        ({}, "ok"),
        ({"on_frame": lambda _: [0.02]}, "fail"),
        ({"on_start": with_acks, "on_frame": lambda frame: [0.02, ack(frame)]}, "ok"),
    ],
)
async def test_bursts(handlers, verdict):
    def on_poll(poll):
        return [say(poll, name_colour(base64.b64decode(server.of("frame")[-1]["jpeg"])))]

    async with Server(on_poll=on_poll, **handlers) as server:
        status, found, text = await run("--model", server.url, "--frame-size", "64x36")
    assert (status, found["sees"], found["bursts"]) == (verdict == "fail", "ok", verdict)
    assert ('"acks": true' in text) == (verdict == "fail")


async def test_conformance_and_the_prompt(tmp_path):
    status, found, _ = await run("--model", "examples/python_assistant.py:quiet", "--conformance")
    assert status == 0 and found["overlap"] == "ok"
    template = CliRunner().invoke(APP, ["--show-prompt"]).stdout
    (path := tmp_path / "prompt.j2").write_bytes(template.replace("\n", "\r\n").encode("utf-16"))
    assert "{% block turn %}" in template and AssistantOptions(prompt=path).adapter().prompt == template


def test_options_become_settings():
    base = AdapterOptions(retries=1, provider={"a": {"kept": 1}})
    pairs = ["a.b=[1]", "effort=low", "gone=null", "t=0.5"]
    options = AssistantOptions(timeout="1.5s", no_stream=True, retries=0, option=pairs).adapter(base)
    assert (options.timeout_ms, options.stream, options.retries) == (1500, False, 0)
    assert (
        json.dumps(options.provider)
        == '{"a": {"kept": 1, "b": [1]}, "effort": "low", "gone": null, "t": 0.5}'
    )
    assert base.provider == {"a": {"kept": 1}} and AssistantOptions().adapter() == AdapterOptions()
    assert FrameOptions(frames=2, frame_size="320X180", look="blank").chosen().policy() == FramePolicy(
        2, 0, (320, 180), 80, "blank"
    )


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: AssistantOptions(timeout="soon").adapter(), "not a duration"),
        (lambda: AssistantOptions(timeout="0s").adapter(), "at least 1ms"),
        (lambda: AssistantOptions(option=["temperature"]).adapter(), "KEY=JSON"),
        (lambda: AssistantOptions(option=["a={b: 1}"]).adapter(), "not valid JSON"),
        (lambda: FrameOptions(frame_size="8x8").chosen().policy(), "16 to 4096"),
    ],
)
def test_bad_options_are_named(make, message):
    with pytest.raises(InputError, match=message):
        make()
