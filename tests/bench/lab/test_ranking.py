"""Rankings of runs whose outcomes are set here, so that every figure can be counted by eye."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from ivg_stream.adapters.options import AdapterOptions
from ivg_stream.bench.config import Arm, StandIn
from ivg_stream.bench.lab.compare import compare
from ivg_stream.bench.lab.compared_arms import arms_of
from ivg_stream.bench.lab.tables import ranking_table, swap_sentence
from ivg_stream.bench.manifest import Manifest, Rules
from ivg_stream.bench.plan import EpisodeKey, Plan
from ivg_stream.bench.scores.episodes import score_record
from ivg_stream.bench.scores.judgements import JudgedLine, Judgement
from ivg_stream.bench.scores.runs import ScoredArm, ScoredRun
from ivg_stream.runtime.events import SIMULATOR_VERSION
from ivg_stream.runtime.setup import Timing
from ivg_stream.users.events import Settled
from tests.bench.scores.records import cue, record


def arm(model, wins, latency="2s", mistakes=None, marks=None, **more):
    """Each case is a letter of `wins`, a string of `mistakes` (p for prevented) and a list of a judge's marks."""
    scored = ScoredArm(Arm(model, latency, f"{model}@{latency}", **more))
    for case, won in enumerate(wins):
        outcomes = enumerate(mistakes[case] if mistakes else "")
        events = [[cue(1000 + at, at), Settled(5000, at, outcome == "p")] for at, outcome in outcomes]
        score = score_record(record(*events, success=won == "w", id=f"case-{case}"))
        scored.scores[score.key] = score
        for judge, given in (marks or {}).items():
            lines = tuple(JudgedLine(at, 0.5, (mark,) * 5) for at, mark in enumerate(given[case]))
            scored.judgements.setdefault(judge, {})[score.key] = Judgement(judge, "abc", "rubric", lines)
    return scored


def run(name, *arms, **rules):
    keys = tuple(EpisodeKey("toy", f"case-{case}", "plain") for case in range(len(arms[0].scores)))
    specs = tuple(each.arm for each in arms)
    manifest = Manifest(1, SIMULATOR_VERSION, Rules(0, Timing(), **rules), specs, Plan({}, {}, {}, keys))
    return ScoredRun(Path(name), manifest, arms)


def orders(found):
    return {each.setting: each.order for each in found.rankings}


@pytest.mark.parametrize(("role", "usual"), [("user", "simulated"), ("listener", "built-in")])
def test_two_models_change_places_between_users_or_listeners(role, usual):
    one = run("one", arm("A", "www-"), arm("B", "w---"))
    two = run("two", arm("A", "ww--"), arm("B", "www-"), **{role: StandIn("openai/other")})
    found = compare(arms_of([one, two]), ["success"])
    settings = f"2s, {role} {usual}", f"2s, {role} openai/other"
    assert orders(found) == {settings[0]: (("A", 0.75), ("B", 0.25)), settings[1]: (("B", 0.75), ("A", 0.5))}
    (swap,) = found.swaps
    assert (swap.settings, swap.leaders, swap.leads, swap.clear) == (settings, ("A", "B"), (0.5, 0.25), False)
    assert f"A leads by 50 points under {settings[0]}, and B by 25 points" in swap_sentence(swap)


def test_a_change_between_latencies_is_clear_when_both_leads_are():
    most, few = "w" * 18 + "--", "ww" + "-" * 18
    arms = arm("A", most), arm("B", few), arm("A", few, "measured"), arm("B", most, "measured")
    (swap,) = compare(arms_of([run("one", *arms)]), ["success"]).swaps
    assert (swap.settings, swap.leaders, swap.leads) == (("2s", "measured"), ("A", "B"), (0.8, 0.8))
    assert swap.clear


def test_a_tie_is_no_change_of_places():
    arms = arm("A", "ww"), arm("B", "w-"), arm("A", "w-", "8s"), arm("B", "-w", "8s")
    found = compare(arms_of([run("one", *arms)]), ["success"])
    assert [row[2] for row in ranking_table(found.rankings).rows] == [
        "A@2s (100%) > B@2s (50%)",
        "A@8s (50%) = B@8s (50%)",
    ]
    assert found.swaps == ()


def test_two_judges_rank_the_same_episodes_differently():
    first = arm("A", "www", marks={"kind": [[5, 5, 2], [5], [1]], "stern": [[2, 2, 2], [1], [5]]})
    second = arm("B", "www", marks={"kind": [[3], [3], []], "stern": [[4], [3], []]})
    mute = arm("C", "---", marks={"kind": [[], [], []], "stern": [[], [], []]})
    found = compare(arms_of([run("one", first, second, mute)]), ["success"])
    # B said nothing in the third episode, which so counts for neither. A's first is worth (5 + 5 + 2) / 3.
    assert orders(found)["2s, judge kind"] == (("A", 4.5), ("B", 3))
    assert orders(found)["2s, judge stern"] == (("B", 3.5), ("A", 1.5))
    assert [(each.metric, each.leaders, each.leads) for each in found.swaps] == [
        ("quality", ("A", "B"), (1.5, 2))
    ]


def test_prevention_is_ranked_on_the_mistakes_that_began_for_all():
    # At 8 s, A has 1 of 2 and B 4 of 6; but of the two mistakes that both met, A prevented one and B none.
    arms = (
        arm("A", "ww", mistakes=["pp", "p"]), arm("B", "ww", mistakes=["p-", "-"]),
        arm("A", "--", "8s", mistakes=["p", "-"]), arm("B", "--", "8s", mistakes=["-pp", "-pp"]),
    )  # fmt: skip
    found = compare(arms_of([run("one", *arms)]), ["prevention"])
    assert orders(found) == {"2s": (("A", 1), ("B", 1 / 3)), "8s": (("A", 0.5), ("B", 0))}
    assert ([each.of for each in found.rankings], found.swaps) == ([3, 2], ())


def test_two_prompts_under_one_name_are_two_players():
    runs = [
        run(name, replace(each, arm=replace(each.arm, name="mine")))
        for name, each in {
            "one": arm("A", "w-", adapter=AdapterOptions(prompt="Be brief.")),
            "two": arm("A", "ww", adapter=AdapterOptions(prompt="Be kind.")),
        }.items()
    ]
    assert orders(compare(arms_of(runs), ["success"])) == {"2s": (("mine #2", 1), ("mine #1", 0.5))}
