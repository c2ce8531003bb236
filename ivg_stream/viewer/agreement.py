"""How often the automatic scores rank two episodes as the person who played both did."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import combinations
from statistics import fmean

from msgspec import Struct

from ivg_stream.bench.scores.episodes import EpisodeScore, score_record
from ivg_stream.bench.scores.intervals import Rate, Sample
from ivg_stream.bench.scores.judgements import read_judgements
from ivg_stream.common.errors import InputError
from ivg_stream.runtime.record import read_record
from ivg_stream.viewer.library import Library
from ivg_stream.viewer.people import Marks, load, read_rating
from ivg_stream.viewer.study import Design, Participant, balanced_orders, study_folder

STUDY_REPORT_VERSION = 1
SCORES: dict[str, Callable[[EpisodeScore], float | None]] = {
    "success": lambda score: score.success,
    "completion": lambda score: score.completion,
    "action efficiency": lambda score: score.action_efficiency,
    "conversation efficiency": lambda score: score.conversation_efficiency,
}


class Round(Struct, frozen=True):
    arm: str
    marks: Marks
    favourite: bool
    scores: dict[str, float | None]


class Agreement(Struct, frozen=True):
    score: str
    preference: str
    agreed: Rate
    """Of the pairs that both told apart. The interval treats a participant as the unit."""
    tied: int
    """Pairs that the person told apart, and the score did not or could not."""


class ArmRatings(Struct, frozen=True):
    arm: str
    rounds: int
    succeeded: int
    favourite: int
    marks: list[float]
    restarts: int = 0
    """Its rounds that began again, among those who finished."""
    dropouts: int = 0
    """Those who have not finished, and whose last round was with this arm."""


class OrderCount(Struct, frozen=True):
    arms: tuple[str, ...]
    finished: int


class StudyReport(Struct, frozen=True):
    version: int
    enrolled: int
    finished: int
    """Only these are counted, so that every arm has the same people."""
    arms: list[ArmRatings]
    agreements: list[Agreement]
    problems: list[str]
    orders: list[OrderCount] = []
    balanced: bool = False
    """Every order was finished equally often."""


PREFERENCES: dict[str, Callable[[Round], float]] = {
    "favourite": lambda played: played.favourite,
    "mean mark": lambda played: fmean(played.marks),
}


def study_report(library: Library) -> StudyReport | None:
    folder = study_folder(library)
    if not (folder / "design.json").is_file() or not folder.resolve().is_relative_to(library.root):
        return None
    design, paths = load(folder / "design.json", Design), sorted(folder.glob("participants/*.json"))
    people, problems = [], []
    finishers, restarts, dropouts = Counter[tuple[int, ...]](), Counter[int](), Counter[int]()
    for path in paths:
        try:
            participant = load(path, Participant)
            order, begun = participant.order, [*range(len(participant.played)), *participant.restarts]
            if participant.favourite is not None:
                people.append(list(_rounds(library, design, participant)))
                finishers[order] += 1
                restarts.update(order[place] for place in participant.restarts)
            elif begun:
                dropouts[order[max(begun)]] += 1
        except (InputError, OSError, IndexError) as error:
            problems.append(f"participants/{path.name} is left out: {error}")
    played = [each for rounds in people for each in rounds]
    arms = [
        _ratings(arm, [each for each in played if each.arm == arm], restarts[at], dropouts[at])
        for at, arm in enumerate(design.arms)
    ]
    orders = [
        OrderCount(tuple(design.arms[at] for at in order), finishers[order])
        for order in balanced_orders(len(arms))
    ]
    balanced = bool(people) and len({order.finished for order in orders}) == 1
    return StudyReport(
        STUDY_REPORT_VERSION, len(paths), len(people), arms, agreements(people), problems, orders, balanced
    )


def agreements(people: list[list[Round]]) -> list[Agreement]:
    found = []
    for name in dict.fromkeys(name for rounds in people for each in rounds for name in each.scores):
        for preference, liking in PREFERENCES.items():
            pairs, tied = [], 0
            for person, rounds in enumerate(people):
                for one, other in combinations(rounds, 2):
                    first, second = one.scores.get(name), other.scores.get(name)
                    if liking(one) == liking(other):
                        continue
                    if first is None or second is None or first == second:
                        tied += 1
                    else:
                        pairs.append((person, (liking(one) > liking(other)) == (first > second), 1))
            found.append(Agreement(name, preference, Sample(pairs).rate(), tied))
    return found


def _rounds(library: Library, design: Design, participant: Participant) -> Iterator[Round]:
    for place, (run, name) in enumerate(participant.played):
        index, path, arm = library.run(run), library.record(run, name), design.arms[participant.order[place]]
        score = score_record(read_record(path))
        if (rating := read_rating(index, path)) is None:
            raise InputError(f"the rating of {name} is missing")
        scores = {title: measure(score) for title, measure in SCORES.items()}
        for judge, judgements in read_judgements(index.folder, arm, {score.key: score}).items():
            scores[f"quality, as judged by {judge}"] = judgements[score.key].mean_mark
        yield Round(arm, rating.marks, place == participant.favourite, scores)


def _ratings(arm: str, rounds: list[Round], restarts: int, dropouts: int) -> ArmRatings:
    marks = [round(fmean(column), 2) for column in zip(*(each.marks for each in rounds), strict=True)]
    succeeded = sum(bool(each.scores["success"]) for each in rounds)
    return ArmRatings(
        arm, len(rounds), succeeded, sum(each.favourite for each in rounds), marks, restarts, dropouts
    )
