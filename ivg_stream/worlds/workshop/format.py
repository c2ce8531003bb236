"""A procedure file as it is written. docs/procedures.md is its reference."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from ivg_stream.worlds.engine.layout import Colour

MOST_PARTS, MOST_TOOLS, MOST_FIXTURES, MOST_STEPS, MOST_OF_A_PART = 16, 8, 6, 40, 6

Shape = Literal[
    "box", "plate", "board", "cylinder", "disc", "ring", "rod", "screw", "nut", "wire", "chip", "resistor", "bottle",
    "beaker", "wheel", "fan", "tap", "screwdriver", "wrench", "pliers", "hex_key", "hammer", "pipette", "spring",
]  # fmt: skip
Words = Annotated[str, Meta(max_length=40)]
Label = Annotated[str, Meta(max_length=8)]
Sentence = Annotated[str, Meta(max_length=200)]
Centimetres = Annotated[float, Meta(ge=0.2, le=60)]
Seconds = Annotated[float, Meta(ge=1, le=120)]


class WrittenArticle(Struct, frozen=True, forbid_unknown_fields=True):
    shape: Shape | None = None
    mesh: Sentence = ""
    size: tuple[Centimetres, Centimetres, Centimetres] | None = None
    colour: Colour = ""
    label: Label = ""
    also: Annotated[tuple[Words, ...], Meta(max_length=10)] = ()


class Part(WrittenArticle, frozen=True):
    like: Words = ""
    fitted_to: Words = ""


class Tool(WrittenArticle, frozen=True):
    like: Words = ""
    settings: Annotated[tuple[Label, ...], Meta(max_length=10)] = ()


class Fixture(WrittenArticle, frozen=True):
    settings: Annotated[tuple[Label, ...], Meta(max_length=10)] = ()
    switch: Literal["on", "off"] | None = None
    lid: Literal["open", "closed"] | None = None


class WrittenStep(Struct, frozen=True, forbid_unknown_fields=True):
    id: Words = ""
    fit: Words = ""
    remove: Words = ""
    use: Words = ""
    set: Words = ""
    turn_on: Words = ""
    turn_off: Words = ""
    open: Words = ""
    close: Words = ""
    wait: Seconds | None = None
    to: Words = ""
    on: Words = ""
    setting: Label = ""
    facing: Literal["left", "right"] | None = None
    count: Annotated[int, Meta(ge=1, le=MOST_OF_A_PART)] | None = None
    seconds: Seconds | None = None
    permanent: bool = False
    after: tuple[Words, ...] | None = None


class SafetyRule(Struct, frozen=True, forbid_unknown_fields=True):
    keep: Words
    state: Label
    during: Annotated[tuple[Words, ...], Meta(min_length=1)]
    danger: Sentence = "someone could be hurt"


class ProcedureFile(Struct, frozen=True, forbid_unknown_fields=True):
    title: Sentence
    fixtures: Annotated[dict[Words, Fixture], Meta(min_length=1, max_length=MOST_FIXTURES)]
    steps: Annotated[tuple[WrittenStep, ...], Meta(min_length=2, max_length=MOST_STEPS)]
    parts: Annotated[dict[Words, Part], Meta(max_length=MOST_PARTS)] = {}
    tools: Annotated[dict[Words, Tool], Meta(max_length=MOST_TOOLS)] = {}
    safety: Annotated[tuple[SafetyRule, ...], Meta(max_length=10)] = ()
    version: Literal[1] = 1
