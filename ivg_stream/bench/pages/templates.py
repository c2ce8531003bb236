"""Fills the pages' templates. Every value is escaped."""

from pathlib import Path

import jinja2
from markupsafe import Markup

from ivg_stream.bench.reports import wording
from ivg_stream.common.text import for_terminal


def _as_text(value: object) -> object:
    return for_terminal(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _breakable(name: str) -> Markup:
    return Markup("<wbr>").join(wording.name_parts(for_terminal(name)))


def render(template: str, **values: object) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_as_text,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["breakable"] = _breakable
    return environment.get_template(template).render(say=wording, **values)
