#!/usr/bin/env python3
"""Prints what Hugging Face transformers computes for a short text, for the tests to compare with.

It needs torch and transformers:

    scripts/attention_fixture.py ~/.cache/mindtrack/gpt2 \
        > crates/mindtrack-attention/tests/transformers.json
"""

import argparse
import json
from pathlib import Path

import torch
import transformers

TEXT = ". Alice is eating a burger. This girl loves to play in the café's garden."
# These heads are given whole. Of every other, the last row is enough: it rests on all the rest.
WHOLE = {(1, 1), (6, 7), (11, 1), (11, 10), (11, 12)}
STATES_LAYER = 6


def rounded(values: torch.Tensor) -> list[float]:
    """The values in row-major order, to seven places."""
    return [round(value, 7) for value in values.flatten().tolist()]


def fixture(checkpoint: Path) -> dict[str, object]:
    """The tokens, attention and states of `TEXT`. Layers and heads count from 1."""
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_file=str(checkpoint / "tokenizer.json")
    )
    model = transformers.GPT2Model.from_pretrained(checkpoint, attn_implementation="eager")
    tokens = tokenizer.encode(TEXT, add_special_tokens=False)
    with torch.no_grad():
        output = model(torch.tensor([tokens]), output_attentions=True, output_hidden_states=True)
        states = model.h[STATES_LAYER - 1].ln_1(output.hidden_states[STATES_LAYER - 1])
    return {
        "transformers": transformers.__version__,
        "text": TEXT,
        "tokens": tokens,
        "last_rows": [
            rounded(weights if (layer, head) in WHOLE else weights[-1])
            for layer, heads in enumerate(output.attentions, 1)
            for head, weights in enumerate(heads[0], 1)
        ],
        "states_layer": STATES_LAYER,
        "last_state": rounded(states[0, -1]),
    }


def main() -> None:
    """Prints the fixture for the checkpoint that the command line names."""
    parser = argparse.ArgumentParser(description="Print transformers' attention as JSON.")
    parser.add_argument("checkpoint", type=Path, help="a folder that holds a GPT-2 checkpoint")
    print(json.dumps(fixture(parser.parse_args().checkpoint), separators=(",", ":")))


if __name__ == "__main__":
    main()
