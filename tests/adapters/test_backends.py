"""A backend written for Interactive Visual Gym runs as it is."""

import asyncio

import pytest

from ivg_stream.adapters.protocol import Usage
from ivg_stream.common.plugins import load_object
from tests.adapters.support import episode, replies
from tests.runtime.support import WARNING, toy_case, toy_setup

SOURCE = """
from tests.adapters.support import advise

class Backend:
    name = "mine"

    def __init__(self, model="m", fails=0):
        self.fails, self.log = fails, []

    def reset_episode(self, system):
        self.log.append("reset")
        self.system = system

    def call(self, system, user, images):
        self.log.append("call")
        assert system == self.system and "No sugar." in system and f"(picture {len(images)})" in user
        if self.fails:
            self.fails -= 1
            raise RuntimeError("503")
        meta = {"latency_ms": 250, "prompt_tokens": 100, "completion_tokens": 10, "thinking_tokens": 30}
        if not (text := advise(images[-1])):
            return {}, meta | {"prompt_tokens": None, "completion_tokens": None, "thinking_tokens": None}
        return {"cook_progress": {"step": 1}, "goal_change": None, "text": text, "flag": {"error": "add_foreign"}}, meta

backend = Backend()

class Odd:
    def call(self, system, user, images):
        return {"text": "Stop."}
"""


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "theirs.py").write_text(SOURCE)
    return path


@pytest.mark.parametrize(("name", "provider"), [("backend", {}), ("Backend", {"model": "x", "fails": 2})])
async def test_a_backend_saves_the_dish(file, name, provider):
    setup = toy_setup(toy_case(window_ms=5000))
    record = await episode(f"{file}:{name}", latency="declared", setup=setup, provider=provider)
    assert record.ended.success and replies(record)[0].call.retries == provider.get("fails", 0)
    assert {
        (each.form, each.reply.text, each.reply.flag, each.call.usage, each.delay_ms)
        for each in replies(record)
    } == {
        ("silent", "", None, None, 250),
        ("spoken", WARNING, "add_foreign", Usage(100, 40), 250),
    }
    assert any("cook_progress" in (each.reply.memory or "") for each in replies(record))


async def test_episodes_take_turns_with_one_backend_that_keeps_a_session(file):
    records = await asyncio.gather(*(episode(f"{file}:backend", latency="0s") for _ in range(2)))
    assert load_object(f"{file}:backend").log == 2 * ["reset", *["call"] * len(replies(records[0]))]


@pytest.mark.parametrize(
    ("name", "provider", "reason"), [("Odd", {}, "two dicts"), ("Backend", {"fails": 9}, "503")]
)
async def test_a_broken_backend_is_void_and_never_silent(file, name, provider, reason):
    record = await episode(f"{file}:{name}", provider=provider)
    assert record.closed.status == "void" and reason in record.closed.reason
