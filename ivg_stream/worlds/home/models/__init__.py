"""How each kind of thing in a home looks."""

from ivg_stream.worlds.engine.render.kit import Model, ModelMaker
from ivg_stream.worlds.home.catalogue import KINDS, Kind


def _plain(kind: Kind) -> ModelMaker:
    def model(m: Model) -> None:
        width, depth, height = m.size
        top = min((slot[2] for slot in (*kind.on, *kind.inside)), default=height)
        m.box((width, depth, top), m.colour)
        if m.text:
            m.label(m.text, (max(width, 0.13), max(height * 0.8, 0.09)), (0, -depth / 2 - 0.003, 0.005))

    return model


MODELS: dict[str, ModelMaker] = {kind.id: _plain(kind) for kind in KINDS}
