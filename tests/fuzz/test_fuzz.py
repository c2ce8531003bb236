"""A quick, seeded share of what `benchmarks/fuzz.py` does for an hour."""

import random

import pytest

from tests.fuzz.mutating import mutated
from tests.fuzz.targets import TARGETS, run, seeds


@pytest.mark.parametrize("name", TARGETS)
def test_any_input_is_read_or_gets_a_clear_error(name):
    chance = random.Random(name)
    for _ in range(600):
        run(name, mutated(chance.choice(seeds(name)), chance))
