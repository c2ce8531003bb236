"""Shares as people type them."""

import math


def parse_share(text: str) -> float:
    """0.8 for `80%`, `80` or `0.8`. What is no number gives NaN, which is in no range."""
    try:
        number = float(text.strip().removesuffix("%"))
    except ValueError:
        return math.nan
    return number / 100 if "%" in text or number > 1 else number
