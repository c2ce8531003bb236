import pytest

from benchmarks.interval_coverage import coverage
from ivg_stream.bench.scores.intervals import Sample, holm, mean_of_samples


def outcomes(won, cases, personas=1):
    return Sample((case, case < won, 1) for case in range(cases) for _ in range(personas))


@pytest.mark.parametrize(
    ("won", "cases", "jeffreys"), [(0, 10, (0, 0.217)), (10, 10, (0.783, 1)), (5, 10, (0.224, 0.776))]
)
def test_one_outcome_a_case_gives_the_jeffreys_interval(won, cases, jeffreys):
    assert outcomes(won, cases).rate().ci == pytest.approx(jeffreys, abs=0.015)


@pytest.mark.parametrize(("won", "cases"), [(0, 1), (0, 10), (1, 4), (13, 50)])
def test_successes_and_failures_have_intervals_that_mirror_each_other(won, cases):
    low, high = outcomes(won, cases).rate().ci
    assert outcomes(cases - won, cases).rate().ci == pytest.approx((1 - high, 1 - low), abs=1e-9)


def test_personas_that_agree_add_no_certainty():
    assert outcomes(5, 10, personas=3).rate().ci == outcomes(5, 10).rate().ci


def test_nothing_to_count_is_null():
    assert (Sample([]).rate().rate, Sample([("a", 0, 0)]).rate().ci) == (None, None)


def test_worlds_weigh_the_same_in_their_mean():
    assert mean_of_samples([outcomes(2, 2), outcomes(0, 50), Sample([])]).mean == 0.5


def test_p_values_and_their_correction():
    assert outcomes(6, 20).p_value() == 2 / 64
    assert outcomes(0, 20).p_value() == 1
    # A sign test of 15 against 5 has p = 0.0414.
    assert Sample((case, 1 if case < 15 else -1, 1) for case in range(20)).p_value() == pytest.approx(
        0.0414, abs=0.004
    )
    assert holm([0.04, 0.01, 0.03, 0.5]) == pytest.approx([0.09, 0.04, 0.09, 0.5])


def test_a_paired_interval_covers_the_truth():
    assert 0.93 <= coverage(cases=50, personas=3, first=0.4, second=0.55, trials=1000) <= 0.97
