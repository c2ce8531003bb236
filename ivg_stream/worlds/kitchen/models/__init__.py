"""How each kind of thing in a kitchen looks."""

from ivg_stream.worlds.engine.render.kit import ModelMaker
from ivg_stream.worlds.kitchen.models import appliances, foods, furniture, supplies, tools

MODELS: dict[str, ModelMaker] = {
    **foods.MODELS, **supplies.MODELS, **tools.MODELS, **appliances.MODELS, **furniture.MODELS,
}  # fmt: skip
