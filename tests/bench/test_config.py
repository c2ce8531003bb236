import pytest

import ivg_stream
from ivg_stream.bench.config import Arm, read_config
from ivg_stream.bench.runner import Runner
from ivg_stream.bench.store import RunFolder
from ivg_stream.common.errors import InputError
from ivg_stream.runtime.setup import Timing
from ivg_stream.users.personas import load_persona
from tests.bench.running import toy_config

ARMS = "arms: [{model: oracle}]\n"


@pytest.fixture
def read(tmp_path):
    def read(text, *protocol):
        (path := tmp_path / "run.yaml").write_text(text)
        return read_config(path, *protocol)

    return read


@pytest.mark.parametrize(
    "line", ["max_cost 5", "Max Cost 5", "max-cost=5", "max_cots 5", "limit = 3", "seed"]
)
def test_a_setting_without_its_colon_is_no_title(read, line):
    with pytest.raises(InputError, match=r"line 2: .* is no setting"):
        read(f"\n{line}\n{ARMS}")
    assert read(f"Our nightly run\n{ARMS}") == read(ARMS)


def test_nor_is_it_in_a_persona(tmp_path):
    (path := tmp_path / "me.yaml").write_text("skill 0.9\nname: me\n")
    with pytest.raises(InputError, match=r"line 1: .*`skill: VALUE`"):
        load_persona(str(path))


def test_timing_changes_only_the_fields_that_it_names(read, tmp_path):
    expected = Timing(tick_ms=1200, frame_ms=1200, poll_ms=2400, in_flight=2, words_per_minute=0)
    assert read(f"protocol: ivg\ntiming: {{In Flight: 2, tick_ms: }}\n{ARMS}").timing == expected
    assert read(f"timing: {{in_flight: 2}}\n{ARMS}", "ivg").timing == expected
    assert read(f"protocol: ivg\ntiming: {{poll_ms: 1000}}\n{ARMS}").timing.poll_ms == 1000
    config = toy_config(tmp_path, Arm("oracle"), protocol="ivg", timing=Timing(in_flight=2), limit=1)
    ivg_stream.run(config, tmp_path / "run")
    assert RunFolder(tmp_path / "run").read_manifest().rules.timing == expected


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        *((f"{name}: a\n{ARMS}", f"{name}: [a]\n{ARMS}") for name in ("suites", "personas", "cases")),
        *((f"video: {no}\n{ARMS}", f"video: none\n{ARMS}") for no in ("no", "Off", "false")),
        ("arms: {model: oracle}", ARMS),
        ("arms: [{model: a, frames: {size: 448x252}}]", "arms: [{model: a, frames: {size: [448, 252]}}]"),
        *(
            (f"arms: [{{model: a, name: {name}}}]", f"arms: [{{model: a, name: '{name}'}}]")
            for name in ("2024", "3.10", "no")
        ),
    ],
)
def test_ordinary_forms(read, written, meant):
    assert read(written) == read(meant)


def test_a_bare_latency_is_ticks_under_the_published_protocol(read, tmp_path):
    runner = Runner(read("protocol: ivg\nlimit: 1\nsuites: phone\narms: [{model: oracle, latency: 2}]"))
    assert runner.run(out := tmp_path / "run").complete
    assert ivg_stream.load_report(out).arms[0].delay_ms.median == 2400
