import asyncio
import sys
from itertools import chain, repeat
from types import ModuleType

import pytest

import ivg_stream
from ivg_stream import Arm, InputError, IvgStreamError
from tests.adapters.sockets import Server
from tests.bench.running import closed_records, toy_config

QUIET = "import {helper}\ndef assistant(observation):\n    return {helper}.WORDS\n"


def run(folder, model, limit=1):
    config = toy_config(folder, Arm(model, "0s"), limit=limit, no_mistakes=True)
    return ivg_stream.run(config, folder / "out").arms[0]


@pytest.mark.parametrize("edited", ["assistant", "helper"])
def test_an_edited_assistant_never_reports_its_old_score(tmp_path, edited):
    files = {"assistant": tmp_path / "mine.py", "helper": tmp_path / f"beside_{edited}.py"}
    files["assistant"].write_text(QUIET.format(helper=files["helper"].stem))
    files["helper"].write_text("WORDS = None\n")
    first = run(tmp_path, model := f"{files['assistant']}:assistant")
    again = run(tmp_path, model, limit=2)
    assert first.build and (again.build, again.attempts) == (first.build, 2)
    files[edited].write_text(files[edited].read_text().replace("None", "1234").replace("return", "raise"))
    with pytest.raises(InputError, match="another build"):
        run(tmp_path, model, limit=2)
    (tmp_path / "new").mkdir()
    assert run(tmp_path / "new", model).void == 1


def test_an_assistant_that_only_ever_crashed_can_be_mended_and_resumed(tmp_path):
    (file := tmp_path / "mine.py").write_text("def assistant(observation):\n    return 1 / 0\n")
    assert run(tmp_path, f"{file}:assistant").void == 1
    file.write_text("def assistant(observation):\n    return None\n")
    assert run(tmp_path, f"{file}:assistant").scored == 1


def test_a_notebooks_function_is_noticed_when_its_cell_changes(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "__main__", notebook := ModuleType("__main__"))
    exec(cell := "WORDS = ''\ndef assistant(observation):\n    return WORDS\n", vars(notebook))
    run(tmp_path, "__main__:assistant")
    exec(f"unrelated = 1\n{cell}", vars(notebook))
    assert run(tmp_path, "__main__:assistant").attempts == 1
    exec("WORDS = 'Hello.'", vars(notebook))
    with pytest.raises(InputError, match="another build"):
        run(tmp_path, "__main__:assistant")


def named(*builds):
    names = chain(builds, repeat(builds[-1]))
    return Server(on_start=lambda _: [{"type": "ready", "build": next(names)}])


async def test_a_server_is_asked_for_its_build_even_with_nothing_left_to_play(tmp_path):
    async with named("v1", "v1", "v2") as server:
        for _ in range(2):
            assert (await asyncio.to_thread(run, tmp_path, server.url)).build == "v1"
        with pytest.raises(InputError, match="was 'v1', and has changed to 'v2'"):
            await asyncio.to_thread(run, tmp_path, server.url)


async def test_a_server_that_changes_during_a_run_stops_it(tmp_path):
    async with named("v1", "v2") as server:
        with pytest.raises(IvgStreamError, match="from 'v1' to 'v2'"):
            await asyncio.to_thread(run, tmp_path, server.url, 3)
    found = {(closed.build, closed.status) for closed in closed_records(tmp_path / "out").values()}
    assert found == {("v1", "scored"), ("v2", "void")}
