"""How each kind of thing in a home looks. A kind's model is the function that has its id for a name."""

from contextlib import nullcontext
from functools import partial

from ivg_stream.worlds.engine.render.kit import Model, ModelMaker
from ivg_stream.worlds.home.catalogue import CATALOGUE
from ivg_stream.worlds.home.models import (
    appliances,
    belongings,
    clothes,
    containers,
    decor,
    devices,
    foods,
    furniture,
    packaged,
    storage,
    toys,
)  # fmt: skip
from ivg_stream.worlds.home.models.parts import plinth, tag

_THEMES = (
    appliances,
    belongings,
    clothes,
    containers,
    decor,
    devices,
    foods,
    furniture,
    packaged,
    storage,
    toys,
)


def _finished(maker: ModelMaker, m: Model) -> None:
    # A home has many more things in view than a kitchen, so its faces are coarser.
    m.patch = 0.3
    small = m.size[2] < 0.1 and maker.__module__ in (belongings.__name__, foods.__name__)
    with plinth(m) if m.text and small else nullcontext():
        maker(m)
    if m.text and m.writing is None:
        tag(m)


MODELS: dict[str, ModelMaker] = {
    name: partial(_finished, maker)
    for theme in _THEMES
    for name, maker in vars(theme).items()
    if name in CATALOGUE.kinds and getattr(maker, "__module__", "") == theme.__name__
}
