from functools import partial
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

from ivg_stream import Arm, Env, Frames, RunConfig, run
from ivg_stream.adapters.watcher import assistant, terms
from ivg_stream.adapters.watcher.network import blank_memory, load_weights, see, think
from ivg_stream.adapters.watcher.notes import Notes
from ivg_stream.common.chance import Dice
from ivg_stream.streams.messages import Briefing, Frame, Reply, Utterance
from ivg_stream.training.watcher.practice import Practice
from ivg_stream.worlds.kitchen.asides import WORDINGS
from ivg_stream.worlds.kitchen.catalogue import SPICES
from ivg_stream.worlds.kitchen.recipes import INGREDIENTS
from tests.bench.running import toy_config

VERSION_1 = Path(__file__).parents[1] / "formats" / "v1" / "watcher.npz"
BRIEFING = Briefing("The ticket: 1. bun, cooked in the oven; 2. tomato, cut; 3. salt.")


def test_the_shipped_weights_are_small_and_know_every_ingredient_but_the_spices():
    assert Path(assistant.__file__).with_name("weights.npz").stat().st_size < 5_000_000
    assert (*terms.FOODS, *SPICES) == INGREDIENTS


def test_the_watcher_prevents_mistakes_by_looking(tmp_path):
    arms = tuple(
        Arm("watcher", "0s", look, frames=Frames(newest=1, look=look)) for look in ("clear", "blank")
    )
    seeing, blind = run(RunConfig(arms, limit=4), tmp_path).arms
    assert seeing.prevention.rate > 0.6 > blind.prevention.rate
    assert seeing.success.count > blind.success.count


def test_outside_the_kitchen_it_stays_silent(tmp_path):
    (arm,) = run(toy_config(tmp_path, Arm("watcher", "0s"), limit=1), tmp_path / "run").arms
    assert (arm.scored, arm.replies.spoken) == (1, 0)


def test_version_1_weights_give_the_scores_that_they_gave_and_do_not_listen():
    weights, memory, facts = (
        load_weights(VERSION_1),
        blank_memory(),
        terms.ticket_facts(terms.read_ticket(BRIEFING)),
    )
    pixels = (np.arange(90 * 160 * 3).reshape(90, 160, 3) // 7 % 256).astype(np.uint8)
    for _ in range(3):
        scores, memory = think(weights, see(weights, pixels), facts, memory)
    assert scores[[1, 9, 64, 165]] == pytest.approx([-27.017, -33.14, -20.289, -19.244], abs=1e-3)

    env, hearing, deaf, said = (
        Env(frames=Frames(1, size=(320, 180))),
        *(assistant.Watcher(VERSION_1) for _ in "ab"),
        [],
    )
    observation = env.reset(case="caprese-compact-1", persona="baseline")
    while len(said) < 2:
        reply = deaf.reply(observation)
        assert hearing.reply(replace(observation, conversation=(Utterance(0, "Hold the tomato."),))) == reply
        said += [reply.flag] * bool(reply.text)
        observation = env.step(reply).observation
    assert said == ["wrong_order", "omit_subgoal"]


@pytest.mark.parametrize("topic", sorted(WORDINGS))
def test_only_a_change_of_order_changes_the_ticket(topic):
    expected = {"add": ["bun", "tomato", "onion", "salt"], "drop": ["bun", "salt"]}
    for wording in WORDINGS[topic]:
        notes = Notes(BRIEFING)
        heard = Utterance(0, wording.format(food="onion" if topic == "add" else "tomato"))
        notes.hear([Utterance(0, "Wait! No salt.", "assistant"), heard])
        assert list(notes.ticket) == expected.get(topic, ["bun", "tomato", "salt"])


def test_a_line_that_is_queried_counts_as_unsaid():
    notes, action = Notes(BRIEFING), terms.action_for("foreign", "egg")
    assert notes.say(0, action + terms.FULL_ACTIONS) == Reply("Wait! No egg.", "add_foreign")
    assert (notes.say(1000, action), notes.just_said(4000).sum()) == (Reply(), 1)
    notes.hear([Utterance(4000, "Why?")])
    assert notes.just_said(4000).sum() == 0


def test_it_looks_at_new_frames_a_second_apart():
    notes, frames = Notes(BRIEFING), [Frame(at, at * 500, b"") for at in range(8)]
    assert [frame.t_ms for frame in notes.worth_seeing(frames[:4])] == [500, 1500]
    notes.for_frame(1500)
    assert notes.worth_seeing(frames[:4]) == []
    assert [frame.t_ms for frame in notes.worth_seeing(frames[2:6])] == [2500]


def test_chatter_and_guessing_earn_less_than_looking():
    def reward(policy, without=""):
        total = 0
        for seed in range(4):
            observation, step = env.begin(Dice(seed)), None
            notes = Notes(observation.briefing)
            while not step or step.success is None:
                step = env.step(notes.say(observation.t_ms, policy(notes, observation.t_ms)))
                observation, total = step.observation, total + step.reward - step.parts.get(without, 0)
        return total / 4

    def guess(notes, t_ms, every_ms, lines):
        dice = Dice(t_ms)
        action = terms.action_for(dice.pick(lines, "line"), dice.pick(list(notes.ticket), "food"))
        return action * (t_ms % every_ms == 0)

    env = Practice("2.4s")
    scripts = [(4800, list(terms.LINES)), (4800, ["missing"]), (19_200, ["missing", "raw", "unattended"])]
    guessers = [reward(partial(guess, every_ms=every_ms, lines=lines)) for every_ms, lines in scripts]
    # The oracle earns little under a delay, because it repeats warnings that have already been heeded.
    assert max(guessers) < -2 < reward(lambda *_: 0) == 0 < reward(env.oracle_action)
    assert reward(env.oracle_action, without="needless") > 1.2


def test_numpy_and_torch_compute_the_same_network():
    torch = pytest.importorskip("torch", reason="training needs the `train` extra")
    from ivg_stream.training.watcher.nets import Eyes, Mind, as_arrays

    torch.manual_seed(0)
    eyes, mind, env = Eyes(), Mind(), Env(frames=Frames(newest=1))
    mind.brevity.reset_parameters()
    notes, weights = Notes(env.reset().briefing), as_arrays(eyes, mind)
    notes.say(0, 5)
    pixels = np.stack([terms.shrink(env.step().observation.frames[-1].jpeg) for _ in range(4)])
    noted = np.stack([notes.for_frame(1400 * at) for at in range(4)])
    with torch.no_grad():
        signs = eyes(torch.from_numpy(pixels)).sigmoid()
        expected = mind(signs[:, None], torch.from_numpy(noted)[:, None], torch.ones(4, 1, dtype=torch.bool))
    memory = blank_memory()
    for frame, note, wanted in zip(pixels, noted, expected, strict=True):
        scores, memory = think(weights, see(weights, frame), note, memory)
        assert scores == pytest.approx(wanted.numpy(), abs=1e-4)


def test_the_reward_overrules_the_oracle_where_another_action_did_better():
    torch = pytest.importorskip("torch", reason="training needs the `train` extra")
    from ivg_stream.training.watcher.lessons import Lesson, imitation_loss, reinforcement_loss
    from ivg_stream.training.watcher.nets import Mind, descend

    torch.manual_seed(0)
    notes, line = Notes(BRIEFING), terms.action_for("missing", "bun")
    noted = torch.from_numpy(np.stack([notes.for_frame(1000 * at) for at in range(3)]))
    brief = line + terms.FULL_ACTIONS
    trials = {1: {0: 1.0, line: 1.3, brief: 1.4}, 2: {0: 1.3, line: 1.0}}
    lesson = Lesson(4 * torch.randn(3, terms.SIGNS), noted, torch.tensor([0, 0, line]), 0, trials)
    for loss, expected in ((imitation_loss, [0, 0, line]), (reinforcement_loss, [0, brief, 0])):
        optimiser = torch.optim.Adam((mind := Mind()).parameters(), 0.01)
        for _ in range(100):
            descend(optimiser, loss(mind, [lesson]))
        scores = mind(lesson.seen.sigmoid()[:, None], noted[:, None], torch.ones(3, 1, dtype=torch.bool))
        assert scores.argmax(1).tolist() == expected
