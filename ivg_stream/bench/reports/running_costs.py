"""What a group of episodes used for each hour or second of world time.

An episode that fails ends early, so a figure for each episode would reward failing.
"""

from collections.abc import Sequence

from ivg_stream.adapters.protocol import Usage
from ivg_stream.bench.config import Prices
from ivg_stream.bench.scores.episodes import EpisodeScore, add_usage


def uplink_kbps(scores: Sequence[EpisodeScore]) -> float | None:
    sent = sum(score.traffic.sent_bytes for score in scores)
    return round(8 * sent / max(1, sum(score.traffic.sent_ms for score in scores)), 3) if sent else None


def cost_per_hour(
    scores: Sequence[EpisodeScore], prices: Prices | None, usage: Usage | None = None
) -> float | None:
    """Of the assistant, or of this share of its usage. None if it has no prices, or counted nothing."""
    if not prices or not any(score.traffic.usage or score.traffic.parts for score in scores):
        return None
    usage = usage or add_usage(score.traffic.usage for score in scores)
    return round(prices.cost(usage) * 3_600_000 / max(1, sum(score.world_ms for score in scores)), 6)
