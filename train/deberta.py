"""A DeBERTa-v3 classifier with a low-rank adapter.

Written out to do less work than a general library does on a CPU: it projects only the relative positions that a batch
has, and the last layer computes only the first token.
"""

import json
import math
from pathlib import Path

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

# The order of the logits that `Deberta.logits` returns.
CLASSES = ("entailment", "contradiction", "neutral")
ADAPTED = (
    "attention.self.query_proj",
    "attention.self.value_proj",
    "attention.output.dense",
    "intermediate.dense",
    "output.dense",
)
LAYER = "deberta.encoder.layer"


class Deberta:
    """`adapter` has NAME.down and NAME.up, whose product is added to the tensor NAME, or NAME.delta, added as it is."""

    def __init__(self, folder: Path) -> None:
        self.config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        self.weights = {name: tensor.float() for name, tensor in load_file(folder / "model.safetensors").items()}
        self.adapter: dict[str, Tensor] = {}
        ids = {label.lower(): int(index) for index, label in self.config["id2label"].items()}
        self.order = [ids[name] for name in CLASSES]

    def add_adapter(self, rank: int, layers: int) -> None:
        """An adapter of the top layers and the classifier that changes nothing yet."""
        depth = self.config["num_hidden_layers"]
        matrices = [f"{LAYER}.{layer}.{part}" for layer in range(max(0, depth - layers), depth) for part in ADAPTED]
        for name in [*matrices, "pooler.dense"]:
            rows, columns = self.weights[f"{name}.weight"].shape
            self.adapter[f"{name}.weight.down"] = torch.randn(rank, columns) / math.sqrt(columns)
            self.adapter[f"{name}.weight.up"] = torch.zeros(rows, rank)
        for name in ("classifier.weight", "classifier.bias"):
            self.adapter[f"{name}.delta"] = torch.zeros_like(self.weights[name])
        for tensor in self.adapter.values():
            tensor.requires_grad_()

    def scale_adapter(self, share: float) -> None:
        """Weights between the base's and the trained ones keep most of the gain, and more of what the base knew."""
        for name, tensor in self.adapter.items():
            if not name.endswith(".down"):
                tensor.data *= share

    def encode(self, premise: str, hypothesis: str) -> list[int]:
        ids: list[int] = self.tokenizer.encode(premise, hypothesis).ids
        return ids

    def logits(self, batch: list[list[int]]) -> Tensor:
        length = max(map(len, batch))
        ids = torch.tensor([row + [0] * (length - len(row)) for row in batch])
        is_padding = torch.arange(length) >= torch.tensor([len(row) for row in batch])[:, None]
        mask = torch.zeros(ids.shape).masked_fill(is_padding, -1e9)[:, None, None, :]
        hidden = self.weights["deberta.embeddings.word_embeddings.weight"][ids]
        hidden = self._norm("deberta.embeddings.LayerNorm", hidden)
        positions = self._positions(length)
        depth = self.config["num_hidden_layers"]
        for layer in range(depth):
            wanted = hidden[:, :1] if layer == depth - 1 else hidden
            hidden = self._layer(f"{LAYER}.{layer}", wanted, hidden, positions, mask)
        pooled = functional.gelu(self._linear("pooler.dense", hidden[:, 0]))
        return self._linear("classifier", pooled)[:, self.order]

    def _positions(self, length: int) -> Tensor:
        """The embedding of each distance from 1 - length to length - 1. Far ones share buckets."""
        buckets = self.config["position_buckets"]
        near, farthest = buckets // 2, self.config["max_position_embeddings"] - 1
        distance = torch.arange(1 - length, length)
        far = (
            torch.ceil(torch.log(distance.abs().clamp(min=near) / near) / math.log(farthest / near) * (near - 1)) + near
        )
        bucket = torch.where(distance.abs() <= near, distance, far.long() * distance.sign())
        rows = self.weights["deberta.encoder.rel_embeddings.weight"][(bucket + buckets).clamp(0, 2 * buckets - 1)]
        return self._norm("deberta.encoder.LayerNorm", rows)

    def _layer(self, name: str, wanted: Tensor, hidden: Tensor, positions: Tensor, mask: Tensor) -> Tensor:
        attended = self._attend(f"{name}.attention.self", wanted, hidden, positions, mask)
        attended = self._linear(f"{name}.attention.output.dense", attended)
        attended = self._norm(f"{name}.attention.output.LayerNorm", attended + wanted)
        inner = functional.gelu(self._linear(f"{name}.intermediate.dense", attended))
        return self._norm(f"{name}.output.LayerNorm", self._linear(f"{name}.output.dense", inner) + attended)

    def _attend(self, name: str, wanted: Tensor, hidden: Tensor, positions: Tensor, mask: Tensor) -> Tensor:
        def heads(projection: str, rows: Tensor) -> Tensor:
            projected = self._linear(f"{name}.{projection}_proj", rows)
            return projected.unflatten(-1, (self.config["num_attention_heads"], -1)).transpose(-2, -3).contiguous()

        query, key, value = heads("query", wanted), heads("key", hidden), heads("value", hidden)
        length = hidden.shape[1]
        distance = torch.arange(wanted.shape[1])[:, None] - torch.arange(length) + length - 1
        distance = distance.expand(*query.shape[:2], -1, -1)
        to_position = (query @ heads("key", positions).mT).gather(-1, distance)
        from_position = (key @ heads("query", positions).mT).gather(-1, distance.mT).mT
        scores = torch.add(mask, query @ key.mT + to_position + from_position, alpha=(3 * query.shape[-1]) ** -0.5)
        return (scores.softmax(-1) @ value).transpose(1, 2).flatten(2)

    def _linear(self, name: str, rows: Tensor) -> Tensor:
        flat = rows.flatten(0, -2)
        result = functional.linear(flat, self._shifted(f"{name}.weight"), self._shifted(f"{name}.bias"))
        if f"{name}.weight.up" in self.adapter:
            result.addmm_(flat @ self.adapter[f"{name}.weight.down"].T, self.adapter[f"{name}.weight.up"].T)
        return result.unflatten(0, rows.shape[:-1])

    def _shifted(self, name: str) -> Tensor:
        delta = self.adapter.get(f"{name}.delta")
        return self.weights[name] if delta is None else self.weights[name] + delta

    def _norm(self, name: str, rows: Tensor) -> Tensor:
        weight, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return functional.layer_norm(rows, weight.shape, weight, bias, self.config["layer_norm_eps"])
