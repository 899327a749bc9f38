"""Rewrites the tests' reference with what the bundled adapter gives in PyTorch. Run it when the adapter changes."""

import json
from pathlib import Path

from deberta import CLASSES
from measure import predict
from pairs import Pair
from rows import json_lines
from train import open_model, pinned_base

HERE = Path(__file__).parent
TESTS = HERE.parent / "tests/nli"

model = open_model(pinned_base())
model.load_adapter(HERE / "adapter.safetensors")
rows = [row for _, row in json_lines(TESTS / "reference.jsonl")]
chances = predict(model, [Pair("", row["premise"], row["hypothesis"], "", "", False) for row in rows])
lines = (json.dumps({name: round(value, 4) for name, value in zip(CLASSES, row, strict=True)}) for row in chances)
(TESTS / "reference-adapted.jsonl").write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
