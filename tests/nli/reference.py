"""Rewrites a reference file with what the original model gives, in PyTorch, for the texts that are in it.

Run it in the benchmark's Python environment:  python tests/nli/reference.py MODEL_FOLDER tests/nli/FILE.jsonl
`node tests/nli/tiny-model.mjs FOLDER` writes the model of reference-tiny-bert.jsonl.
"""

import json
import pathlib
import sys

import tokenizers
import torch
import transformers

TOKEN_LAYER = 8

folder, path = sys.argv[1], pathlib.Path(sys.argv[2])
rows = [json.loads(line) for line in path.read_text().splitlines()]
is_encoder = "text" in rows[0]
tokenizer = tokenizers.Tokenizer.from_file(f"{folder}/tokenizer.json")
tokenizer.no_padding()
tokenizer.no_truncation()
loader = transformers.AutoModel if is_encoder else transformers.AutoModelForSequenceClassification
model = loader.from_pretrained(folder).eval()
torch.set_num_threads(1)
torch.set_grad_enabled(False)


def classify(row: dict[str, str]) -> dict[str, object]:
    pair = {key: row[key] for key in ("premise", "hypothesis")}
    encoding = tokenizer.encode(*pair.values())
    logits = model(torch.tensor([encoding.ids]), token_type_ids=torch.tensor([encoding.type_ids])).logits[0]
    labelled = {model.config.id2label[index]: round(value, 4) for index, value in enumerate(logits.softmax(0).tolist())}
    return {**pair, **labelled, "ids": encoding.ids}


def thousandths(vector: torch.Tensor) -> list[int]:
    return (1000 * vector / vector.norm()).round().int().tolist()


def encode(row: dict[str, str]) -> dict[str, object]:
    """The vectors of the whole text and of its middle token."""
    ids = tokenizer.encode(row["text"]).ids
    states = model(torch.tensor([ids]), output_hidden_states=True).hidden_states
    tokens = states[TOKEN_LAYER][0, 1:-1]
    whole, middle = thousandths(states[-1][0].mean(0)), thousandths(tokens[len(tokens) // 2])
    return {"text": row["text"], "ids": ids[1:-1], "whole": whole, "middle": middle}


results = map(encode if is_encoder else classify, rows)
path.write_text("".join(json.dumps(result, separators=(",", ":")) + "\n" for result in results))
