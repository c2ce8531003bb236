import inspect
import json
import re
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from ivg_stream import Arm, Env, Frames, InputError, Reply, Rewards, RunConfig, Timing
from ivg_stream.bench.runner import Runner
from ivg_stream.bench.suites import dump_suite, load_suite
from ivg_stream.training.env import Snapshot, Step
from ivg_stream.training.gym import ENV_ID, GymEnv, make_vector
from ivg_stream.training.trl import OVER, TrlEnvironment
from ivg_stream.worlds.cases import Suite
from tests.bench.running import WORLD, fingerprints, toy_config, toy_suite
from tests.runtime.support import WARNING, toy_case

SMALL = Frames(newest=2, size=(64, 36))
CASE = "burrito-compact-1"


def finish(env, policy, **cost):
    steps = [env.step(policy(), **cost)]
    while not (steps[-1].terminated or steps[-1].truncated):
        steps.append(env.step(policy(), **cost))
    return steps


@pytest.mark.parametrize(
    ("latency", "told"), [("lognormal:2s,5s", "lognormal:2s,5s"), ("2.4s", "measured"), ("2.4s", "declared")]
)
def test_env_and_run_give_the_same_fingerprint(tmp_path, latency, told):
    Runner(RunConfig((Arm("oracle", latency),), cases=(CASE,), personas=("baseline",), seed=5)).run(tmp_path)
    env = Env(latency=told, frames=SMALL, oracle=True)
    env.reset(5, case=CASE, persona="baseline")
    finish(env, env.oracle_reply, elapsed_ms=2400)
    assert [env.fingerprint] == list(fingerprints(tmp_path).values())


def test_rollouts_branch_from_one_moment_and_thinking_longer_costs_reward(tmp_path):
    env = Env(toy_suite(tmp_path), latency="tokens:100ms,50", rewards=Rewards(talk=-0.01))
    env.reset(case="toy-2", persona="baseline")
    env.step()
    moment, rewards = env.snapshot(), []
    for tokens in (10, 500, 10):
        assert env.restore(moment).t_ms == 1000
        steps = [env.step(WARNING, tokens=tokens)]
        steps += [] if steps[0].terminated else finish(env, Reply)
        rewards.append({name: sum(step.parts[name] for step in steps) for name in steps[0].parts})
    quick = {"completion": 1, "prevention": 1, "false_alarms": 0, "talk": -0.04}
    assert rewards == [quick, dict.fromkeys(quick, 0), quick]


def test_a_branch_of_a_kitchen_episode_leaves_its_snapshot_untouched():
    env = Env(split="validation", frames=SMALL, oracle=True)
    env.reset(1)
    for _ in range(20):
        env.step(env.oracle_reply())
    moment, ends = env.snapshot(), []
    for policy in (env.oracle_reply, Reply, env.oracle_reply):
        env.restore(moment)
        ends.append((finish(env, policy)[-1].success, env.fingerprint))
    assert ends[0] == ends[2]
    assert (ends[0][0], ends[1][0]) == (True, False)


@pytest.mark.parametrize("suite", ["workshop", "kitchen-hard", "everyday-hard"])
def test_a_harder_suite_gives_new_cases_of_its_own_tasks(suite):
    env = Env(suite, split="train", latency="0s", frames=Frames(1, size=(64, 36)), oracle=True)
    cases = load_suite(suite).cases
    for seed in (2, 1, 0):
        env.reset(seed)
        case = env._state.episode.setup.case
        assert (case.task, case.camera) in {(each.task, each.camera) for each in cases}
        assert case.layout not in {each.layout for each in cases}
    moment = env.snapshot()
    helped = finish(env, env.oracle_reply)
    env.restore(moment)
    assert helped[-1].success and sum(step.reward for step in helped) > 0.5
    assert not any(env.step().reward for _ in range(5))


def test_frame_counts_that_are_not_given_are_the_suites():
    assert Env("everyday", frames=Frames(quality=50)).frames == Frames(8, 24, quality=50)
    assert Env("everyday", frames=Frames(newest=2)).frames == Frames(2, 0)


def test_misuse_is_named(tmp_path):
    env = Env(toy_suite(tmp_path))
    with pytest.raises(InputError, match="reset first"):
        env.step()
    env.reset()
    with pytest.raises(InputError, match="from zero up"):
        env.step(elapsed_ms=float("nan"))
    with pytest.raises(InputError, match="not a dict"):
        env.step({"text": WARNING})
    with pytest.raises(InputError, match=r"timing\.frame_ms"):
        Env(timing=Timing(frame_ms=0))
    with pytest.raises(InputError, match=r"frames\.size"):
        Env(frames=Frames(size=(0, 0)))
    with pytest.raises(InputError, match="turns must be"):
        TrlEnvironment(turns=0)
    finish(env, Reply)
    with pytest.raises(InputError, match="is over"):
        env.step()


@pytest.mark.parametrize("kind", [Env, Step, Snapshot, Rewards, GymEnv, TrlEnvironment])
def test_the_docs_name_every_public_member(kind):
    page = (Path(__file__).parents[2] / "docs" / "training.md").read_text(encoding="utf-8")
    named = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", page))))
    members = set(vars(kind)) - set(vars(gymnasium.Env))
    if kind in (Env, GymEnv, TrlEnvironment):
        members |= set(inspect.signature(kind).parameters) - {"settings"}
    assert {name for name in members if not name.startswith("_")} <= named


@pytest.mark.parametrize("timed", [False, True])
@pytest.mark.filterwarnings("ignore:.*symmetric and normalized")
def test_gymnasiums_checker_passes(timed):
    env = gymnasium.make(ENV_ID, frames=SMALL, timed=timed, render_mode="rgb_array").unwrapped
    check_env(env)
    assert env.reset(seed=1)[0]["frames"].shape == (2, 36, 64, 3)


def test_the_vector_form_is_the_same_in_one_process_and_in_several():
    seen = []
    for processes in (False, True):
        envs = make_vector(2, processes, frames=SMALL)
        envs.reset(seed=3)
        observation = envs.step(("", "Stop!"))[0]
        envs.close()
        seen.append(observation["frames"])
    assert np.array_equal(*seen)
    assert not np.array_equal(*seen[0])


def test_in_trl_silence_is_an_action_and_rollouts_of_one_seed_share_their_moment(tmp_path):
    (suite := tmp_path / "one.yaml").write_text(dump_suite(Suite((toy_case(window_ms=6000),))))
    environment = TrlEnvironment(turns=2, suite=str(suite), split=None, latency="0s")
    prompt = environment.reset(seed=1)
    assert [part["type"] for part in prompt].count("image") >= 1
    assert environment.stay_silent() != OVER
    assert (environment.stay_silent(), environment.get_reward()) == (OVER, 0)
    assert environment.reset(seed=1) == prompt
    environment.say("Stop! No sugar!")
    assert environment.get_reward() > 1.9


def test_an_export_holds_each_reply_with_its_frames(tmp_path):
    Runner(toy_config(tmp_path, Arm("oracle"), limit=2)).run(tmp_path / "run")
    command = [
        "export",
        tmp_path / "run",
        "--out",
        tmp_path / "data",
        "--silent-share",
        "1",
        "--world",
        WORLD,
    ]
    subprocess.run([sys.executable, "-m", "ivg_stream", *command], check=True, capture_output=True)
    rows = [json.loads(line) for line in (tmp_path / "data/train/metadata.jsonl").read_text().splitlines()]
    assert {json.loads(row["messages"][-1]["content"][0]["text"])["text"] for row in rows} == {"", WARNING}
    for row in rows:
        assert [part["type"] for part in row["messages"][1]["content"]].count("image") == len(
            row["file_names"]
        )
        assert all(
            (tmp_path / "data/train" / name).read_bytes().startswith(b"\xff\xd8")
            for name in row["file_names"]
        )


def test_what_would_train_on_one_episode_or_lose_the_text_is_refused_with_advice():
    for misuse in (lambda: TrlEnvironment(seed=1), lambda: TrlEnvironment().reset(prompt="Go.")):
        with pytest.raises(InputError, match="`seed` column"):
            misuse()
    with pytest.raises(InputError, match="make_vector"):
        gymnasium.make_vec(ENV_ID, 2, vectorization_mode="async", suite="phone", frames=SMALL)
