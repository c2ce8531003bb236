"""GRPO on ivg-stream's rewards, with TRL. The defaults train a tiny text model for a few steps on a CPU."""

import argparse
from functools import partial
from importlib.resources import files

from datasets import Dataset
from transformers import AutoModelForCausalLM, AutoTokenizer
from transformers.utils import get_json_schema
from trl import GRPOConfig, GRPOTrainer, SFTConfig, SFTTrainer

from ivg_stream import Frames
from ivg_stream.training.trl import TrlEnvironment

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
parser.add_argument(
    "--vision", action="store_true", help="the model takes pictures, and can call tools already"
)
parser.add_argument("--steps", type=int, default=2)
parser.add_argument("--turns", type=int, default=2)
parser.add_argument("--out", default="runs/grpo")
args = parser.parse_args()

frames = Frames(newest=1, look="clear" if args.vision else "text")
make_environment = partial(TrlEnvironment, turns=args.turns, frames=frames)
common = {"output_dir": args.out, "logging_steps": 1, "save_strategy": "no", "report_to": "none"}
common |= {"use_cpu": not args.vision, "bf16": args.vision, "gradient_checkpointing": args.vision}


def teach_tools():
    """A model this small has never called a tool, and would earn the same reward in every rollout."""
    tokenizer, model = (
        AutoTokenizer.from_pretrained(args.model),
        # Most CPUs have no bfloat16, and take ten times as long over it.
        AutoModelForCausalLM.from_pretrained(args.model, dtype="float32"),
    )
    tokenizer.chat_template = (files("trl") / "chat_templates" / "qwen2_5.jinja").read_text()
    environment, examples = make_environment(), []
    tools = [get_json_schema(tool) for tool in (environment.say, environment.stay_silent)]
    for seed, line in enumerate(["Put that back.", "", "It is still raw.", "It is burning."] * 3):
        call = (
            {"name": "say", "arguments": {"text": line}} if line else {"name": "stay_silent", "arguments": {}}
        )
        asked = [{"role": "user", "content": environment.reset(seed=10_000 + seed)}]
        answer = {"role": "assistant", "content": "", "tool_calls": [{"type": "function", "function": call}]}
        render = partial(tokenizer.apply_chat_template, tools=tools, tokenize=False)
        prompt = render(asked, add_generation_prompt=True)
        examples.append({"prompt": prompt, "completion": render([*asked, answer])[len(prompt) :].rstrip()})
    settings = SFTConfig(
        **common, per_device_train_batch_size=1, num_train_epochs=1, learning_rate=2e-4, max_length=None
    )
    SFTTrainer(model, settings, train_dataset=Dataset.from_list(examples), processing_class=tokenizer).train()
    return model, tokenizer


model, tokenizer = (args.model, None) if args.vision else teach_tools()
GRPOTrainer(
    model,
    args=GRPOConfig(
        **common,
        max_steps=args.steps,
        num_generations=4,
        per_device_train_batch_size=1,
        gradient_accumulation_steps=4,
        max_completion_length=400 * args.turns,
        max_tool_calling_iterations=args.turns,
    ),
    train_dataset=Dataset.from_list(
        [{"prompt": [{"role": "user", "content": ""}], "seed": n} for n in range(1000)]
    ),
    processing_class=tokenizer,
    environment_factory=make_environment,
).train()
