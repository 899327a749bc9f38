"""Rewrites reference.jsonl with the original model's token ids and probabilities for the pairs that are in it.

Run it in the benchmark's Python environment:  python tests/nli/reference.py MODEL_FOLDER
"""

import json
import pathlib
import sys

import tokenizers
import torch
import transformers

folder = sys.argv[1]
path = pathlib.Path(__file__).with_name("reference.jsonl")
tokenizer = tokenizers.Tokenizer.from_file(f"{folder}/tokenizer.json")
model = transformers.AutoModelForSequenceClassification.from_pretrained(folder).eval()

lines = []
for line in path.read_text().splitlines():
    pair = {key: json.loads(line)[key] for key in ("premise", "hypothesis")}
    ids = tokenizer.encode(*pair.values()).ids
    with torch.no_grad():
        probabilities = model(torch.tensor([ids])).logits[0].softmax(0).tolist()
    labelled = {model.config.id2label[index]: round(value, 4) for index, value in enumerate(probabilities)}
    lines.append(json.dumps({**pair, **labelled, "ids": ids}, separators=(",", ":")) + "\n")
path.write_text("".join(lines))
