"""The colours that have names. A thing's colour is one of these, or `#rrggbb` if nobody need speak of it."""

NAMED = {
    "red": "#cf3a30", "orange": "#e8862e", "yellow": "#f0c93f", "green": "#4f9d55", "blue": "#3a72c0",
    "purple": "#84509c", "pink": "#ee8fb0", "brown": "#8a5c3a", "black": "#26272a", "white": "#f6f4ef",
    "grey": "#8e9196", "silver": "#c4c8cc", "gold": "#d3b04f", "beige": "#dccbaa",
}  # fmt: skip


def rgb(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(NAMED.get(colour, colour)[1:]))


def mixed(colour: str, other: str, share: float) -> str:
    pairs = zip(rgb(colour), rgb(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()
