"""What else a run shows, in sentences, after its headline."""

from collections.abc import Iterator
from itertools import islice

from ivg_stream.bench.lab.tables import budget_sentence, swap_sentence
from ivg_stream.bench.pages.analysis import Analysis, Contrast
from ivg_stream.bench.reports.shapes import ArmReport
from ivg_stream.bench.reports.wording import counted, percent, seconds, spaced
from ivg_stream.bench.scores.intervals import ALPHA

OF_A_KIND = 3


def findings(analysis: Analysis) -> Iterator[str]:
    for contrast in analysis.contrasts[:OF_A_KIND]:
        yield contrast_sentence(contrast, analysis.arms[contrast.measured])
    for model in analysis.sweep.models[:OF_A_KIND]:
        yield budget_sentence(model, model.metrics[0], analysis.sweep.target)
    yield from map(swap_sentence, sorted(analysis.swaps, key=lambda swap: not swap.clear)[:OF_A_KIND])
    # A measured arm shows the model as it really is, so advice is given for those if there are any.
    advised = [report for arm, report in analysis.arms.items() if arm.measured]
    if not advised and not analysis.sweep.models:
        advised = list(analysis.arms.values())
    yield from islice(filter(None, map(_what_to_improve, advised)), OF_A_KIND)


def contrast_sentence(contrast: Contrast, measured: ArmReport) -> str:
    speed = f" (a median of {seconds(measured.delay_ms.median)})" if measured.delay_ms else ""
    success, *rest = contrast.differences
    prevention = [each for each in rest if each.metric == "prevention"]
    what = "tasks succeeded" if success.metric == "success" else "mistakes were warned of in time"
    text = (
        f"With {contrast.fixed.assistant}, {percent(success.first_rate)} of {what} at a fixed "
        f"{seconds(contrast.fixed.fixed_ms)}, and {percent(success.second_rate)} at its measured speed{speed}."
    )
    for each in prevention:
        text += (
            f" Of the same mistakes, it prevented {percent(each.first_rate)} and {percent(each.second_rate)}."
        )
    if not any(each.difference for each in contrast.differences):
        return f"{text} No difference showed."
    if clear := " and ".join(spaced(each.metric) for each in contrast.differences if each.p_holm < ALPHA):
        return f"{text} The change in {clear} is more than chance."
    return f"{text} That change could be chance."


def _what_to_improve(arm: ArmReport) -> str | None:
    slow = arm.too_slow
    wrong = arm.verdicts["missed"] - arm.missed_unseen + arm.verdicts["wrong_advice"]
    if arm.model == "silent" or not (lost := slow + wrong + arm.verdicts["refused"]):
        return None
    if not arm.replies.spoken and not arm.replies.timeouts and not arm.replies.lost:
        return f"{arm.id} never spoke, so its scores are those of a person with no help."
    text = f"Of the {counted(lost, 'mistake')} that {arm.id} did not prevent, it"
    if slow > lost / 2:
        return f"{text} was too late for {slow}: it needs to {_way_to_be_sooner(arm)}."
    if wrong > lost / 2:
        return f"{text} missed or misread {wrong}: it needs to be smarter before it needs to be faster."
    return f"{text} was too late for {slow} and missed or misread {wrong}; the person refused {lost - slow - wrong}."


def _way_to_be_sooner(arm: ArmReport) -> str:
    spent = arm.lateness.mean_spent if arm.lateness else None
    if spent and spent.queue_ms + spent.sending_ms > max(
        spent.inference_ms, spent.noticing_ms, spent.speech_ms
    ):
        return "send less, or have a faster link"
    if not spent or spent.poll_ms + spent.inference_ms >= max(spent.noticing_ms, spent.speech_ms):
        return "reply faster"
    return "notice sooner" if spent.noticing_ms > spent.speech_ms else "use fewer words"
