"""The top of a report: who helped most, what delay cost, what harm was done, and how sure we can be."""

from collections.abc import Iterator

from ivg_stream.bench.lab.compared_arms import ComparedArm
from ivg_stream.bench.lab.settings_tables import settings_sentences
from ivg_stream.bench.pages.analysis import Analysis, candidates
from ivg_stream.bench.pages.findings import contrast_sentence
from ivg_stream.bench.reports.shapes import ArmReport
from ivg_stream.bench.reports.wording import counted, harms, percent, points, seconds
from ivg_stream.bench.scores.intervals import ALPHA, Rate

FEW_EPISODES = 30
MOST_NAMED = 2


def headline(analysis: Analysis) -> dict[str, str]:
    if not (ranked := analysis.ranked):
        return {"So far": "No episode has been scored yet."}
    if analysis.sweep.settings:
        return dict(settings_sentences(analysis.sweep.settings, analysis.sweep.target))
    best = candidates(ranked)[0]
    parts = {
        "Help": _help(analysis, best),
        "Delay": _delay(analysis, best),
        "Harm": _harm(analysis, best),
        "Taking turns": _turn_taking(analysis.arms[best]),
        "How sure": _doubts(analysis, best),
    }
    return {title: text for title, sentences in parts.items() if (text := " ".join(sentences))}


def help_rate(arm: ArmReport) -> Rate:
    return arm.success if arm.success.of else arm.warned_in_time


def _outcome(arm: ArmReport) -> str:
    rate = help_rate(arm)
    if arm.success.of:
        return f"the person finished {rate.count} of {counted(rate.of, 'task')} ({percent(rate.rate)})"
    return (
        f"the warning came in time for {rate.count} of {counted(rate.of, 'mistake')} ({percent(rate.rate)})"
    )


def _help(analysis: Analysis, best: ComparedArm) -> Iterator[str]:
    arm, rivals = analysis.arms[best], candidates(analysis.ranked)[1:]
    if not rivals:
        yield f"With {arm.id}, {_outcome(arm)}."
    elif not help_rate(arm).count:
        yield f"None stands out: even with {arm.id}, {_outcome(arm)}."
    elif arm.model == "silent":
        yield f"None did better than silence, with which {_outcome(arm)}."
    elif arm.success.of and arm.success.rate == (level := analysis.arms[rivals[0]]).success.rate:
        yield f"{arm.id} and {level.id} are level at the top: {_outcome(arm)}."
    else:
        how = "helped most" if arm.success.of else "best balanced timely warnings against false ones"
        yield f"{arm.id} {how}: {_outcome(arm)}."
    others = [analysis.arms[each] for each in analysis.ranked if each is not best][:MOST_NAMED]
    if rates := [f"{percent(help_rate(each).rate)} with {each.id}" for each in others]:
        yield f"It was {' and '.join(rates)}."
    if arm.model == "oracle":
        yield "The oracle is a control that reads every frame perfectly, so no model of its speed can do much better."


def _delay(analysis: Analysis, best: ComparedArm) -> Iterator[str]:
    arm = analysis.arms[best]
    series = [report for each, report in analysis.arms.items() if each.series == best.series]
    timed = sorted((each.delay_ms.median, help_rate(each).rate or 0) for each in series if each.delay_ms)
    if contrast := next(
        (each for each in analysis.contrasts if each.fixed.assistant == best.assistant), None
    ):
        yield contrast_sentence(contrast, analysis.arms[contrast.measured])
    elif timed and timed[0][0] < timed[-1][0]:
        (quick_ms, quick), (slow_ms, slow) = timed[0], timed[-1]
        cost = f"{round(100 * (quick - slow))} points" if quick > slow else "nothing"
        rates = f"{percent(quick)} at {seconds(quick_ms)}, and {percent(slow)} at {seconds(slow_ms)}"
        yield f"Delay cost {best.assistant} {cost}: {rates}."
    elif arm.mistakes.begun and arm.replies.spoken:
        speed = f"At a median delay of {seconds(arm.delay_ms.median)}, it" if arm.delay_ms else "It"
        mistakes = f"{arm.verdicts['prevented']} of {counted(arm.mistakes.begun, 'mistake')}"
        yield f"{speed} prevented {mistakes}, and was too late for {arm.too_slow}."
        yield "Run it at a second latency to see what delay costs in tasks."


def _harm(analysis: Analysis, best: ComparedArm) -> Iterator[str]:
    arm = analysis.arms[best]
    others = [each for each in analysis.arms.values() if each is not arm and harms(each)]
    others.sort(key=lambda each: (-each.misled.count, -(each.false_alarms_per_minute.mean or 0)))
    none = "raised no false alarm and never misled the person" if arm.misled.of else "raised no false alarm"
    yield f"{arm.id} {harms(arm) or none}."
    yield from (f"{each.id} {harms(each)}." for each in others[:MOST_NAMED])


def _turn_taking(arm: ArmReport) -> Iterator[str]:
    if arm.voice and (turns := arm.voice.response_rate).of:
        yield f"{arm.id} answered {turns.count} of the person's {counted(turns.of, 'turn')}."
        if arm.voice.first_audio_ms:
            yield f"Its first sound came after a median of {seconds(arm.voice.first_audio_ms.median)}."


def _doubts(analysis: Analysis, best: ComparedArm) -> Iterator[str]:
    arm = analysis.arms[best]
    if (lead := analysis.lead) and lead.difference > 0 and lead.ci:
        low, high = map(points, lead.ci)
        chance = "is more than chance" if lead.p_holm < ALPHA else "could be chance"
        yield f"Its lead over {lead.first} {chance}: the true gap is likely {low} to {high} points."
    elif interval := help_rate(arm).ci:
        yield f"The true rate of {arm.id} is likely between {percent(interval[0])} and {percent(interval[1])}."
    if arm.void:
        yield f"{counted(arm.void, 'void episode')} of {arm.id} could not be counted."
    if (most := max(each.scored for each in analysis.arms.values())) < FEW_EPISODES:
        yield f"With {counted(most, 'episode')} an arm, the figures are rough: play more before quoting them."
