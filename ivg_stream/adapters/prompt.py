"""The one prompt, from a Jinja2 template with the blocks `instructions` and `turn`."""

import secrets
from functools import lru_cache
from importlib import resources
from typing import Any, Literal

import jinja2
from jinja2 import nodes
from jinja2.sandbox import ImmutableSandboxedEnvironment

from ivg_stream.adapters.options import AdapterOptions
from ivg_stream.common.errors import InputError
from ivg_stream.common.text import encodable
from ivg_stream.streams.messages import Briefing, Frame, Observation, Utterance

TextOrImage = str | bytes
"""Words, or a JPEG."""
ReplyAs = Literal["json", "speech", "message"]
"""`message` is for a WebSocket server, whose replies already have fields."""

MAX_TEMPLATE_CHARS = 100_000
# Random, so that nothing a user or a model says can pass for the place of a picture.
_PICTURE = f"<{secrets.token_hex(12)}>"


def prompt_template(options: AdapterOptions) -> str:
    """The text of the template in force."""
    if options.prompt is not None:
        return options.prompt
    return resources.files(__package__).joinpath("prompt.j2").read_text(encoding="utf-8")


@lru_cache(maxsize=32)
def _compile(text: str | None) -> jinja2.Template:
    if text is not None and not 0 < len(text.strip()) <= MAX_TEMPLATE_CHARS:
        raise InputError(f"the prompt template must have 1 to {MAX_TEMPLATE_CHARS:,} characters")
    environment = ImmutableSandboxedEnvironment(
        undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    source = prompt_template(AdapterOptions(prompt=text))
    try:
        template = environment.from_string(source)
    except jinja2.TemplateSyntaxError as error:
        raise InputError(f"the prompt template, line {error.lineno}: {error.message}") from None
    except (RecursionError, SyntaxError):
        raise InputError("the prompt template is nested too deeply") from None
    if unknown_blocks := template.blocks.keys() - {"instructions", "turn"}:
        raise InputError(
            f"the prompt template has a block {min(unknown_blocks)!r}: use instructions and turn"
        )
    if template.blocks and (line := _line_outside_blocks(environment.parse(source))):
        raise InputError(
            f"the prompt template, line {line}: move this into a block, or it would never be sent"
        )
    return template


def _line_outside_blocks(tree: nodes.Template) -> int | None:
    for node in tree.body:
        for part in node.nodes if isinstance(node, nodes.Output) else [node]:
            is_blank = isinstance(part, nodes.TemplateData) and not part.data.strip()
            if not is_blank and not isinstance(part, nodes.Block):
                return part.lineno
    return None


class Prompt:
    """The prompt for one episode."""

    def __init__(
        self, options: AdapterOptions, briefing: Briefing, reply_as: ReplyAs = "json", aloud: bool = False
    ) -> None:
        self._text = options.prompt
        self._use_memory = options.memory
        self._values = {
            "task": briefing.task,
            "rules": briefing.rules,
            "preferences": briefing.preferences,
            "flags": briefing.flags,
            "reply_as": reply_as,
            "aloud": aloud,
            "use_memory": options.memory,
        }
        # Caches match from the first token, so the tag has to lead.
        tag = f"[{secrets.token_hex(4)}]\n" if options.cache_guard and reply_as != "message" else ""
        self.instructions = tag + self._render("instructions", self._values)

    def turn(self, observation: Observation) -> list[TextOrImage]:
        frames = [
            {
                "seconds": _seconds(frame.t_ms),
                "view": f"{_PICTURE}{at}{_PICTURE}" if frame.jpeg else frame.scene,
            }
            for at, frame in enumerate(observation.frames)
        ]
        conversation = [
            {"seconds": _seconds(line.t_ms), "speaker": line.speaker, "text": line.text}
            for line in observation.conversation
        ]
        values = {
            "seconds": _seconds(observation.t_ms),
            "frames": frames,
            "conversation": conversation,
            "memory": observation.memory if self._use_memory else "",
        }
        pieces = self._render("turn", self._values | values).split(_PICTURE)
        # Every second piece is the number of a frame.
        return [
            observation.frames[int(piece)].jpeg if at % 2 else piece.strip()
            for at, piece in enumerate(pieces)
            if piece.strip()
        ]

    def _render(self, block: str, values: dict[str, Any]) -> str:
        """A template with no blocks is all instructions. A block that it lacks is the built-in one."""
        template = _compile(self._text)
        if block not in template.blocks and (template.blocks or block == "turn"):
            template = _compile(None)
        try:
            if block in template.blocks:
                return encodable("".join(template.blocks[block](template.new_context(values)))).strip()
            return encodable(template.render(values)).strip()
        except Exception as error:
            raise InputError(f"the prompt template: {error}; it can use {', '.join(values)}") from None


def check_prompt(options: AdapterOptions) -> None:
    """Render every part of a user's template once, so that a mistake in it stops the run before it starts."""
    briefing = Briefing("task", ("rule",), ("preference",), {"flag": "meaning"})
    observation = Observation(0, briefing, (Frame(0, 0, b"jpeg"),), (Utterance(0, "line"),), "note")
    if b"jpeg" not in Prompt(options, briefing).turn(observation):
        raise InputError("the prompt template's turn block never shows a frame: use {{ frame.view }}")


def _seconds(t_ms: int) -> str:
    return f"{t_ms / 1000:.1f}"
