from ivg_stream.bench.config import Arm
from ivg_stream.bench.pages.analysis import analyse_run
from ivg_stream.bench.pages.headline import headline
from ivg_stream.bench.scores.runs import score_run
from tests.bench.lab.models import command, play, spec


def top(folder, *arms, **settings):
    return headline(analyse_run(score_run(play(folder, *arms, **settings))))


def test_the_top_names_the_best_the_cost_of_delay_and_the_harm(tmp_path):
    found = top(
        tmp_path,
        Arm(spec("alarmist"), "0s", "wolf"),
        Arm(spec("sharp"), "9s", "slow"),
        Arm(spec("sharp"), "0s", "quick"),
    )
    assert found["Help"].startswith("quick helped most") and "3 of 4 tasks" in found["Help"]
    assert " 75 points: 75% at 0.0 s, and 0% at 9.0 s" in found["Delay"]
    assert found["Harm"].startswith("quick raised no false alarm") and "wolf raised" in found["Harm"]
    assert "play more" in found["How sure"]
    (run,) = tmp_path.glob("*/run.json")
    assert "wolf raised" in command("report", run.parent)


def test_a_control_does_not_outshine_the_model_under_test(tmp_path):
    found = top(tmp_path, Arm("oracle", "0s"), Arm(spec("nasty"), "9s", "mine"))
    assert found["Help"].startswith("With mine,") and "75% with oracle@0s" in found["Help"]


def test_nobody_is_called_best_when_nobody_helped(tmp_path):
    assert top(tmp_path, Arm("oracle", "9s"), Arm("silent"))["Help"].startswith("None stands out")
