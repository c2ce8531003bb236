"""Whether a small learned model tells a clause's act better than the grammar: python benchmarks/learned_listener.py

It needs `pip install torch transformers`, downloads the encoder, and takes about ten minutes on one core. The grammar
still splits the clauses and finds their things, so only the choice of act is compared.
"""

import random
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import get_args

import torch
from msgspec.structs import replace
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from ivg_stream.users.hearing.labels import LabelledLine, read_lines
from ivg_stream.users.hearing.parser import RuleListener
from ivg_stream.worlds.language import Act, Intent
from ivg_stream.worlds.registry import world_kind

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
ROOT = Path(__file__).parents[1]
ACTS = get_args(Act)
EPOCHS, BATCH = 4, 32


def clauses(line: LabelledLine) -> Iterator[tuple[str, tuple[Intent, ...]]]:
    for clause in RuleListener(world_kind(line.world).lexicon).hear(line.text):
        yield clause.text, clause.intents


def examples() -> list[tuple[str, int]]:
    """The clauses of the lines that the grammar was tuned on and hears as labelled, each with its one act."""
    found = set()
    for name in ("dev", "understood"):
        for line in read_lines(ROOT / f"tests/users/hearing/lines/{name}.jsonl"):
            for text, intents in clauses(line):
                if len(acts := {intent.act for intent in intents}) == 1:
                    found.add((text, ACTS.index(acts.pop())))
    return sorted(found)


def trained(rows: list[tuple[str, int]]) -> Callable[[str], Act]:
    torch.manual_seed(0)
    chance, tokens = random.Random(0), AutoTokenizer.from_pretrained(ENCODER)
    model = AutoModelForSequenceClassification.from_pretrained(ENCODER, num_labels=len(ACTS)).train()
    # Clauses of one length share a batch, so that little time goes on padding.
    rows = sorted(rows, key=lambda row: (len(row[0]) // 10, chance.random()))
    batches = [rows[start : start + BATCH] for start in range(0, len(rows), BATCH)]
    optimiser = torch.optim.AdamW(model.parameters(), fused=True)
    rate = torch.optim.lr_scheduler.OneCycleLR(optimiser, 1.5e-4, EPOCHS * len(batches), pct_start=0.1)
    for _ in range(EPOCHS):
        for batch in chance.sample(batches, len(batches)):
            texts, acts = zip(*batch, strict=True)
            inputs = tokens(list(texts), padding=True, return_tensors="pt")
            model(**inputs, labels=torch.tensor(acts)).loss.backward()
            optimiser.step()
            optimiser.zero_grad()
            rate.step()
    model.eval().requires_grad_(False)
    return lambda text: ACTS[int(model(**tokens(text, return_tensors="pt")).logits.argmax())]


def heard(line: LabelledLine, act_of: Callable[[str], Act] | None) -> list[Intent]:
    """A clause in which the grammar finds several acts is left to it."""
    return [
        replace(intent, act=act_of(text)) if act_of and len({each.act for each in intents}) == 1 else intent
        for text, intents in clauses(line)
        for intent in intents
    ]


def main() -> None:
    rows = examples()
    print(f"training on {len(rows)} clauses", flush=True)
    listeners = {"grammar": None, "learned": trained(rows)}
    for path in sorted(ROOT.glob("benchmarks/data/hearing_*.jsonl")):
        lines = list(read_lines(path))
        for name, act_of in listeners.items():
            results = [(line, heard(line, act_of)) for line in lines]
            passed = sum(not (line.missed(each) or line.forbidden(each)) for line, each in results)
            never = sum(bool(line.forbidden(each)) for line, each in results)
            print(f"{path.name}, {name}: {passed} of {len(lines)} pass, {never} match a `never` label")


if __name__ == "__main__":
    main()
