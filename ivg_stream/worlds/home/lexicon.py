"""What people call a home's things, rooms, actions and states."""

from pathlib import Path

from msgspec.structs import replace

from ivg_stream.common.files import read_yaml
from ivg_stream.worlds.home.catalogue import CATALOGUE
from ivg_stream.worlds.language import Lexicon

_LISTED = read_yaml(Path(__file__).with_name("lexicon.yaml"), Lexicon)
_NAMES = [id for id, kind in CATALOGUE.kinds.items() if "scenery" not in kind.can]
LEXICON = replace(_LISTED, things=dict.fromkeys(_NAMES, ()) | _LISTED.things)

FAMILIES: dict[str, tuple[str, ...]] = {
    "table": ("dining_table", "coffee_table", "hall_table", "desk", "nightstand"),
    "drawer": ("dresser", "sideboard", "nightstand", "filing_cabinet"),
    "tap": ("sink", "basin", "bathtub"),
    "sink": ("sink", "basin"),
    "lamp": ("lamp", "floor_lamp"),
    "chair": ("chair", "office_chair", "armchair"),
    "shelf": ("shelf", "bookshelf"),
    "cabinet": ("cabinet", "cupboard", "filing_cabinet", "sideboard"),
    "cupboard": ("cupboard", "cabinet", "wardrobe"),
    "basket": ("basket", "laundry_basket"),
    "bin": ("bin", "recycling_bin"),
    "bag": ("bag", "backpack"),
    "bowl": ("bowl", "pet_bowl"),
    "plant": ("plant", "houseplant", "cactus"),
    "pot": ("pot", "cactus"),
    "box": ("box", "parcel", "gift", "medicine", "cereal", "carton", "lunchbox", "toolbox"),
    "parcel": ("parcel", "gift"),
    "bottle": ("bottle", "spray", "shampoo", "detergent", "medicine"),
    "container": ("jar", "tin", "box", "carton", "bottle", "lunchbox"),
    "jar": ("jar", "tin"),
    "tin": ("tin", "jar"),
    "mug": ("mug", "glass"),
    "glasses": ("glasses", "glass"),
    "card": ("card", "note"),
    "note": ("note", "card"),
    "laptop": ("laptop", "tablet"),
    "seat": ("seat", "chair", "armchair", "sofa"),
    "stool": ("stool", "seat"),
    "toy_car": ("toy_car", "wagon"),
}
"""Words that are also said of other kinds. A thing of the word's own kind comes first."""
IN_EVERY_ROOM = frozenset(("lamp", "sink", "chair", "stool"))
"""With these words, a thing in the user's own room comes before one of the word's own kind."""
