"""A procedure's vocabulary comes from its own names, so that its author needs no word list."""

import re
from collections import defaultdict
from functools import lru_cache
from pathlib import Path

from msgspec.structs import replace

from ivg_stream.common.files import read_yaml
from ivg_stream.worlds.language import Lexicon
from ivg_stream.worlds.workshop.procedure import TIMER, Procedure, key

SHARED = read_yaml(Path(__file__).with_name("lexicon.yaml"), Lexicon)
_TOO_COMMON = ("", "a", "in", "on", "off", "up", "one", *"0123456789")


@lru_cache(maxsize=64)
def loose_names(procedure: Procedure) -> dict[str, list[str]]:
    """Each word that is less than a full name, such as `bolt`, `M5` or `tool`, with all that it could mean."""
    found: dict[str, list[str]] = defaultdict(list)
    for article in procedure.articles.values():
        words = article.id.split("_")
        names = ["_".join(words[start:]) for start in range(1, len(words))]
        # `M5` and `220 ohm` name a thing, but `red` and `long` only describe one.
        names += [key(article.label), *re.findall(r"(.*\d.*)_", article.id)]
        names += [*map(key, article.also), *[article.role] * (article.role != "fixture")]
        for each in article.settings[article.id == TIMER :]:
            names += [
                "setting",
                key(each.lstrip("0123456789.")),
                key(each.replace(" ", "")) * ("." not in each),
            ]
        names += ["power" if state in ("on", "off") else "lid" for state in article.states]
        names += ["arrow"] * procedure.has_arrow(article.id)
        for name in dict.fromkeys(names):
            found[name].append(article.id)
    for step in procedure.steps:
        found[step.name].append(step.thing)
    return {name: ids for name, ids in found.items() if name not in (*procedure.articles, *_TOO_COMMON)}


@lru_cache(maxsize=64)
def lexicon_of(procedure: Procedure) -> Lexicon:
    own = [*procedure.articles, *loose_names(procedure)]
    things = {
        name: tuple(each for each in words if key(each) not in own) for name, words in SHARED.things.items()
    }
    purposes = [step.purpose for step in procedure.steps if step.verb == "use"]
    verbs = {
        name: tuple(each for each in words if each not in purposes) for name, words in SHARED.verbs.items()
    }
    verbs["work"] += tuple(dict.fromkeys(each for each in purposes if each not in verbs))
    return replace(SHARED, things=dict.fromkeys(own, ()) | things, verbs=verbs)
