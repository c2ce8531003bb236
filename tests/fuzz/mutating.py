import re

from tests.fuzz.targets import TOKENS

_VALUE = re.compile(rb'"[^"\n]*"|-?[\d.]+|\w+|\[[^\[\]]*\]|\{[^{}]*\}|[^\n]*\n')


def mutated(data, chance):
    """Whole values are swapped more often than bytes, since a torn file gets no further than its syntax."""
    for _ in range(chance.choice((1, 1, 2, 4))):
        at = chance.randrange(len(data) + 1)
        value, other = (_VALUE.search(data, place) for place in (at, chance.randrange(len(data) + 1)))
        start, end = value.span() if value and chance.random() < 0.8 else (at, at + chance.randrange(3))
        token = chance.choice(TOKENS).encode()
        piece = chance.choice(
            (token, token, other[0] if other else b"", b"", token * 300, chance.randbytes(1))
        )
        data = data[:start] + piece + data[end:]
    return data
