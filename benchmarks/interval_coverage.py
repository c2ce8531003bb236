"""How often the 95% interval of a paired difference holds the true difference, in simulation.

A case is easy, middling or hard for both arms, and each arm also suits some cases better than others.
"""

import numpy as np

from ivg_stream.bench.scores.intervals import Sample

SETTINGS = [
    (50, 3, 0.5, 0.5), (50, 3, 0.4, 0.55), (50, 3, 0.3, 0.7), (50, 1, 0.4, 0.55), (50, 3, 0.95, 0.98),
    (50, 3, 0.02, 0.98), (25, 3, 0.4, 0.55), (10, 3, 0.4, 0.55), (6, 1, 0.4, 0.55),
]  # fmt: skip


def coverage(
    cases: int, personas: int, first: float, second: float, trials: int = 4000, seed: int = 0
) -> float:
    random, rates, covered = np.random.default_rng(seed), np.array([first, second]), 0
    for _ in range(trials):
        # Both shifts average zero and keep a chance within 0 to 1, so the true rates are exactly those given.
        shift = 0.6 * random.integers(-1, 2, (cases, 1)) + 0.4 * random.uniform(-1, 1, (cases, 2))
        won = random.binomial(personas, rates + shift * np.minimum(rates, 1 - rates))
        gaps = ((case, int(b - a), personas) for case, (a, b) in enumerate(won))
        low, high = Sample(gaps, (-1, 1)).interval()
        covered += low <= second - first <= high
    return covered / trials


if __name__ == "__main__":
    print("| cases | personas | true rates | covered |\n|---|---|---|---|")
    for cases, personas, first, second in SETTINGS:
        share = coverage(cases, personas, first, second)
        print(f"| {cases} | {personas} | {first:.0%} and {second:.0%} | {share:.1%} |", flush=True)
