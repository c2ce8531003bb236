import asyncio
from pathlib import Path

import pandas as pd
import pytest

import ivg_stream
from ivg_stream import Arm, InputError, Prices, RunConfig
from ivg_stream.bench.suites import dump_suite
from ivg_stream.worlds.cases import Suite
from tests.adapters.sockets import Server, say
from tests.bench.lab.models import command, spec
from tests.bench.running import WORLD, toy_config
from tests.runtime.support import toy_case

EXAMPLE = Path(__file__).parents[3] / "examples" / "cascade.py"


def config(folder, *arms, **settings):
    return toy_config(folder, *arms, personas=("baseline",), **settings)


async def test_the_whole_lab_works_while_an_event_loop_is_running(tmp_path):
    out, vary = tmp_path / "out", {"fps": [1, 2], "frame_size": [(32, 18)], "latency": "0s,9s"}
    found = ivg_stream.sweep(config(tmp_path, Arm(spec("sharp"))), out, vary, target=0.5).settings
    assert found.setting(found.choice.cheapest).values == {"fps": "1", "frame-size": "32x18", "latency": "0s"}
    episodes, replies, mistakes = (
        pd.DataFrame(ivg_stream.table(out, rows)) for rows in ("episodes", "replies", "mistakes")
    )
    assert (
        episodes.groupby("varied_latency").success.sum()["9s"] == 0 and len(episodes) == len(mistakes) == 16
    )
    assert replies.groupby("varied_latency").delay_ms.mean().to_dict() == {"0s": 0, "9s": 9000}
    assert (replies.landed_ms - replies.asked_ms - replies.delay_ms).abs().max() == 0
    assert (
        len(command("report", out, "--format", "csv", "--rows", "replies").splitlines()) == len(replies) + 1
    )
    assert min(each.difference for each in ivg_stream.compare(out, baseline=found.best).differences) <= -0.5
    assert ivg_stream.gate(out, "success>=50%", arm=found.best).passed
    assert not ivg_stream.gate(out, "success>=50%").passed
    with pytest.raises(InputError, match="replies"):
        ivg_stream.table(out, "reply")


def test_without_flags_to_vary_a_sweep_finds_a_budget(tmp_path):
    (model,) = ivg_stream.sweep(
        config(tmp_path, Arm("oracle")), tmp_path / "out", latency=["1s", "9s"]
    ).models
    assert model.delays_ms == (0, 1000, 9000)


def test_each_part_of_a_cascade_has_its_own_delay_and_cost(tmp_path):
    arm = Arm(spec("cascade"), "declared+100ms", prices=Prices(2.5, 10))
    (found,) = ivg_stream.run(config(tmp_path, arm), tmp_path / "out").arms
    gate, model = found.parts["gate"], found.parts["model"]
    assert {row["delay_ms"] for row in ivg_stream.table(tmp_path / "out", "replies")} == {120, 420}
    assert (gate.share, gate.delay_ms.p90, gate.cost_per_hour, model.delay_ms.median) == (1, 20, 0, 300)
    cost = model.calls * (900 * 2.5 + 12 * 10) / 1e6
    assert found.spending["assistant"].cost == pytest.approx(cost) and 0.4 < model.share <= 0.5
    assert found.cost_per_hour == model.cost_per_hour == pytest.approx(cost * 3600 / found.world_seconds)


def test_lost_replies_do_not_hide_those_that_declared_no_delay(tmp_path):
    arm = Arm(spec("declares_at_times"), "declared+loss:50%")
    (found,) = ivg_stream.run(config(tmp_path, arm), tmp_path / "out").arms
    arrived = [row["declared_ms"] for row in ivg_stream.table(tmp_path / "out", "replies") if not row["lost"]]
    assert f"{arrived.count(None)} of {len(arrived)} replies declared no delay" in "".join(found.notes)


def test_declared_usage_counts_for_the_cap_and_for_tokens(tmp_path):
    arm = Arm(spec("cascade"), "tokens:0s,12", prices=Prices(2.5, 10))
    (found,) = ivg_stream.run(config(tmp_path, arm, max_cost=0.001), tmp_path / "out").arms
    assert (found.scored, found.planned) == (1, 4)
    assert ivg_stream.table(tmp_path / "out", "replies")[1]["delay_ms"] == 1000


@pytest.mark.parametrize(("delay_ms", "charged"), [(750, 750), (-1, None), ("soon", None)])
async def test_a_server_declares_its_delay_or_the_episode_is_void(tmp_path, delay_ms, charged):
    async with Server(on_poll=lambda poll: [say(poll, delay_ms=delay_ms)]) as server:
        settings = config(tmp_path, Arm(server.url, "declared"), limit=1)
        (arm,) = (await asyncio.to_thread(ivg_stream.run, settings, tmp_path / "out")).arms
    assert (arm.delay_ms and arm.delay_ms.median, arm.void) == (charged, not charged)


def test_the_examples_gate_spares_its_model_while_the_view_stands_still(tmp_path):
    (suite := tmp_path / "long.yaml").write_text(dump_suite(Suite((toy_case(steps=30, mistake=False),))))
    arms = tuple(Arm(f"{EXAMPLE}:{name}", "declared") for name in ("Cascade", "SlowModel"))
    cascade, alone = ivg_stream.run(
        RunConfig(arms, suites=(str(suite),), worlds=(WORLD,), limit=1), tmp_path / "out"
    ).arms
    assert cascade.parts["model"].share < alone.parts["model"].share == cascade.parts["gate"].share == 1
