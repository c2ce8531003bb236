import math

import pytest

from ivg_stream.common.shares import parse_share


@pytest.mark.parametrize(
    ("text", "share"), [("80%", 0.8), (" 80 ", 0.8), ("0.8", 0.8), ("1%", 0.01), ("1", 1)]
)
def test_a_share_is_a_percentage_or_a_fraction(text, share):
    assert parse_share(text) == share


@pytest.mark.parametrize("text", ["", "%", "most", "8%%"])
def test_what_is_no_number_is_in_no_range(text):
    assert math.isnan(parse_share(text))
