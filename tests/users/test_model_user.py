import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ivg_stream.bench.config import Arm, RunConfig, StandIn
from ivg_stream.bench.runner import Runner
from ivg_stream.common.errors import InputError
from ivg_stream.runtime.record import read_record
from ivg_stream.runtime.replay import first_difference
from ivg_stream.users.events import Consulted, Settled
from ivg_stream.users.model_user import Decision, read_choice

MODEL = """
import itertools
calls = itertools.count()

def user(system, prompt, jpegs=()):
    if next(calls) % 9 == 8:
        return "I am a helpful assistant."
    warned = prompt.split("You see")[0].strip().splitlines()[-1:]
    convinced = any("assistant said" in line and "onion" in line for line in warned)
    return '{"do": 1, "convinced": %s}' % str(convinced).lower()
"""
SUITE = (
    "cases: [{id: a, world: kitchen, task: caprese, events: [{kind: add_foreign, about: onion, at: cheese}]}]"
)


def test_a_model_plays_the_user_and_replay_needs_no_model(tmp_path):
    (model := tmp_path / "model.py").write_text(MODEL)
    (suite := tmp_path / "suite.yaml").write_text(SUITE)
    config = RunConfig((Arm("oracle"),), suites=(str(suite),), limit=1, user=StandIn(f"{model}:user"))
    assert Runner(config).run(tmp_path / "run").complete
    model.unlink()
    record = read_record(next(tmp_path.glob("run/episodes/*/*.jsonl")))
    assert record.ended.success
    assert [settled.prevented for settled in record.of(Settled)] == [True]
    assert {consulted.usable for consulted in record.of(Consulted)} == {True, False}
    assert first_difference(record) is None


def test_a_model_as_the_user_needs_the_virtual_clock(tmp_path):
    (model := tmp_path / "model.py").write_text(MODEL)
    with pytest.raises(InputError, match="virtual clock"):
        Runner(RunConfig((Arm("oracle", clock="real"),), user=StandIn(f"{model}:user")))


@pytest.mark.parametrize(
    ("text", "choice"),
    [
        ("2", Decision(2)),
        ('Sure!\n```json\n{"do": "3", "say": "Hi"}\n```', Decision(3, "Hi")),
        ('{"do": 9}', None),
        ("{}", None),
    ],
)
def test_choices_are_read_leniently(text, choice):
    assert read_choice(text, 5) == choice


@settings(max_examples=200, derandomize=True)
@given(
    st.lists(
        st.sampled_from(["{", "}", '"do"', '"say"', ":", ",", "-1", "7", "null", '"x"', "[", "٣"]), max_size=9
    )
)
def test_any_answer_is_a_possible_choice_or_none(pieces):
    choice = read_choice("".join(pieces), 5)
    assert choice is None or 0 <= choice.do <= 5
