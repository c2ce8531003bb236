import subprocess
import sys
import textwrap

import numpy as np
import pytest

from ivg_stream.adapters.declared import with_declared
from ivg_stream.adapters.protocol import Call, EndpointError, FatalEndpointError, Usage
from ivg_stream.adapters.registry import check_spec, open_assistant, open_text_model
from ivg_stream.adapters.watcher.network import load_weights
from ivg_stream.common.errors import InputError
from ivg_stream.streams.messages import Reply
from tests.adapters.support import POLICY, connected, episode, observation, options, replies
from tests.runtime.support import play_episode, toy_case, toy_setup

HEAD = "import asyncio, sys, threading, time; from ivg_stream.streams.messages import Reply\n"


@pytest.fixture
def write(tmp_path):
    def write(code):
        (path := tmp_path / "mine.py").write_text(HEAD + textwrap.dedent(code).strip())
        return f"{path}:it"

    return write


@pytest.mark.parametrize(
    "code",
    [
        "def it(seen): return look(seen)",
        "async def it(seen): return Reply(look(seen))",
        "class it:\n  def reply(self, seen): return {'text': look(seen)}",
        "class it:\n  async def __call__(self, seen): return look(seen) or None",
    ],
)
async def test_each_kind_of_assistant_saves_the_dish(write, code):
    spec = write(
        f"from tests.adapters.support import advise\nlook = lambda s: advise(s.frames[-1].jpeg)\n{code}"
    )
    record = await episode(spec, setup=toy_setup(toy_case(window_ms=5000)))
    assert record.ended.success and {reply.form for reply in replies(record)} == {"silent", "spoken"}


async def test_a_class_is_made_once_an_episode_with_its_options_and_keeps_to_one_thread(write):
    spec = write("""
        class it:
            def __init__(self, step): self.step, self.count, self.thread = step, 0, threading.get_ident()
            def reply(self, seen):
                assert threading.get_ident() == self.thread != threading.main_thread().ident
                self.count += self.step
                return Reply(memory=f"{seen.memory}{self.count}")
    """)
    async with open_assistant(spec, options(provider={"step": 2}), POLICY) as assistant:
        for _ in range(2):
            record = await play_episode(assistant)
            assert [reply.reply.memory for reply in replies(record)][:3] == ["2", "24", "246"]


async def test_text_is_read_as_a_models_would_be(write):
    raw = '```json\n{"text": "Stop \\ud800", "flag": "stall"}\n```'
    async with connected(write(f"def it(seen): time.sleep(0.03); return {raw!r}")) as connection:
        answer = await connection.ask(observation())
    assert (answer.reply, answer.call.raw) == (Reply("Stop ?", "stall"), raw) and answer.call.elapsed_ms >= 30


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("def it(seen):\n  return 1 / 0", "ZeroDivisionError at {}, line 3: division by zero"),
        ("async def it(seen):\n  __import__('json').loads('')", "JSONDecodeError at {}, line 3"),
        ("def it(seen): sys.exit(3)", "SystemExit at {}, line 2"),
        ("def it(seen): next(iter(()))", "StopIteration at {}, line 2"),
        ("class it:\n  def __init__(self): raise OSError('no GPU')\n  reply = 1", "{}, line 3: no GPU"),
        ("def it(seen): raise OSError(__import__('os').environ['OPENAI_API_KEY'])", "line 2: [hidden]"),
        ("def it(): pass", "takes 0 positional arguments"),
        ("def it(seen): return 3", "return a Reply, a str, a dict or None"),
    ],
)
async def test_a_failure_voids_the_episode_and_says_where(write, code, reason):
    record = await episode(spec := write(code))
    assert record.closed.status == "void" and reason.format(spec.removesuffix(":it")) in record.closed.reason


@pytest.mark.parametrize(
    "code",
    [
        "def it(seen): seen.poll or threading.Event().wait(5)",
        "async def it(seen): seen.poll or await asyncio.sleep(5)",
        "async def it(seen): seen.poll or time.sleep(0.25)",
    ],
)
async def test_a_slow_call_is_a_counted_timeout(write, code):
    record = await episode(write(code), timeout_ms=200)
    assert [reply.form for reply in replies(record)][:2] == ["timeout", "silent"]


def test_a_hung_assistant_does_not_keep_the_process_alive(write):
    spec = write("def it(seen): threading.Event().wait()")
    command = [sys.executable, "-m", "ivg_stream", "doctor", "--model", spec, "--timeout", "100ms"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stderr) == (1, "") and "timeout of 0.1 s" in result.stdout


async def test_a_text_model(write):
    async with open_text_model(write("def it(system, prompt): return system + prompt"), options()) as model:
        assert (await model.complete("a", "b")).text == "ab"


async def test_the_example_speaks_when_the_view_stands_still():
    setup = toy_setup(toy_case(steps=6, mistake=False))
    record = await episode("examples/python_assistant.py:Companion", setup=setup, provider={"patience_s": 2})
    assert [reply.form for reply in replies(record)][:3] == ["silent", "silent", "spoken"]


@pytest.mark.parametrize(
    ("given", "usage"),
    [
        ({"Input": np.int64(900), "output": 12, "cached": 5000}, Usage(900, 12, 900)),
        ({"input": 0, "output": 0}, Usage()),
        ({"input_tokens": 10, "cache_read_input_tokens": 2000, "output_tokens": 5}, Usage(2010, 5, 2000)),
        ({"prompt_tokens": 900, "prompt_tokens_details": {"cached_tokens": 800}}, Usage(900, 0, 800)),
        ({"words": 3}, None),
    ],
)
def test_declared_usage_is_read_as_a_providers_would_be(given, usage):
    assert with_declared(Call(), {"usage": given}, "it").usage == usage


def test_a_part_is_never_lost_to_another_with_nearly_its_name():
    with pytest.raises(EndpointError, match="first 40 characters"):
        with_declared(Call(), {"parts": {"x" * 40 + end: {"delay_ms": 900} for end in "ab"}}, "it")


def test_parts_in_a_list_are_refused_and_not_left_uncharged():
    with pytest.raises(EndpointError, match="as a list"):
        with_declared(Call(), {"parts": [{"name": "eyes", "delay_ms": 900}]}, "it")
    assert with_declared(Call(), {"parts": [{"text": "Stop."}], "delay_ms": 5}, "it").declared_ms == 5


async def test_an_array_as_a_flag_is_malformed(write):
    spec = write("import numpy\ndef it(seen): return {'text': 'Stop.', 'flag': numpy.ones(3)}")
    async with connected(spec) as connection:
        answer = await connection.ask(observation())
    assert (answer.reply, answer.form) == (Reply("Stop."), "malformed")


def test_an_assistant_never_runs_the_modules_of_another_version(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    for version, line in (("old", "Stop."), ("copy", "Stop."), ("new", "Wait.")):
        (folder := tmp_path / version).mkdir()
        (folder / "bot_lines.py").write_text(f"LINE = {line!r}")
        (folder / "bot.py").write_text("import bot_lines\ndef it(seen): return bot_lines.LINE")
    for version in ("old", "copy"):
        check_spec(f"{tmp_path / version}/bot.py:it", options())
    with pytest.raises(InputError, match=r"its own .*new.bot_lines\.py"):
        check_spec(f"{tmp_path}/new/bot.py:it", options())


async def test_the_watcher_plays_the_weights_that_are_there_now(tmp_path):
    path = tmp_path / "weights.npz"
    for version in (1, 2):
        np.savez(path, version=version)
        async with connected("watcher", provider={"weights": str(path)}):
            assert load_weights(path)["version"] == version
    path.write_bytes(b"")
    with pytest.raises(FatalEndpointError, match="cannot read the watcher's weights"):
        await episode("watcher", provider={"weights": str(path)})
