"""Whether a small learned listener would hear better than the grammar.

It fine-tunes all-MiniLM-L6-v2 to score a line against each thing that it could mean, on the lines that the grammar
was tuned on, and tests both on lines that neither has seen. It needs `torch` and `transformers`.
"""

import random
from pathlib import Path

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from ivg_stream.users.hearing.labels import read_lines
from ivg_stream.users.hearing.parser import RuleListener
from ivg_stream.worlds.kitchen.lexicon import LEXICON

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
ROOT = Path(__file__).parents[1]
EPOCHS, BATCH = 4, 32


def pairs(line):
    return [
        (line.text, label.replace(":", " ").replace("|", " or "), label in line.need)
        for label in line.need + line.never
    ]


def scores(model, tokenizer, batch):
    texts, meanings, _ = zip(*batch, strict=True)
    inputs = tokenizer(
        list(texts), list(meanings), padding=True, truncation=True, max_length=64, return_tensors="pt"
    )
    return model(**inputs).logits[:, 0]


def main() -> None:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    chance = random.Random(0)
    lines = [
        line for path in sorted((ROOT / "tests/users/hearing/lines").iterdir()) for line in read_lines(path)
    ]
    examples = sorted((pair for line in lines for pair in pairs(line)), key=lambda pair: len(pair[0]))
    batches = [examples[at : at + BATCH] for at in range(0, len(examples), BATCH)]
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = AutoModelForSequenceClassification.from_pretrained(MODEL, num_labels=1).train()
    optimiser = torch.optim.AdamW(model.parameters(), 1e-4)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 1e-4, total_steps=EPOCHS * len(batches), pct_start=0.1
    )
    for _ in range(EPOCHS):
        for batch in chance.sample(batches, len(batches)):
            truth = torch.tensor([float(pair[2]) for pair in batch])
            torch.nn.functional.binary_cross_entropy_with_logits(
                scores(model, tokenizer, batch), truth
            ).backward()
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
    model.eval()
    grammar = RuleListener(LEXICON)
    for path in sorted((ROOT / "benchmarks/data").glob("hearing_kitchen*.jsonl")):
        unseen, learned, parsed = list(read_lines(path)), 0, 0
        for line in unseen:
            with torch.no_grad():
                learned += (scores(model, tokenizer, pairs(line)) > 0).tolist() == [
                    pair[2] for pair in pairs(line)
                ]
            intents = [intent for clause in grammar.hear(line.text) for intent in clause.intents]
            parsed += not (line.missed(intents) or line.forbidden(intents))
        print(
            f"{path.name}: learned {learned / len(unseen):.1%}, grammar {parsed / len(unseen):.1%} of {len(unseen)}"
        )


if __name__ == "__main__":
    main()
