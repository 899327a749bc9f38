"""A DeBERTa-v3 classifier with a low-rank adapter.

Written out because the engine's upper layers update only some tokens, which a general library cannot do. It also
projects only the relative positions that a batch has.
"""

import json
import math
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

# The order of the logits that `Deberta.logits` returns.
CLASSES = ("entailment", "contradiction", "neutral")
ADAPTED = (
    "attention.self.query_proj",
    "attention.self.key_proj",
    "attention.self.value_proj",
    "attention.output.dense",
    "intermediate.dense",
    "output.dense",
)
LAYER = "deberta.encoder.layer"
UNMARKED = -1


class Deberta:
    """`adapter` has NAME.down and NAME.up, whose product is added to the tensor NAME, or NAME.delta, added as it is."""

    def __init__(self, folder: Path) -> None:
        self.config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        self.weights = {name: tensor.float() for name, tensor in load_file(folder / "model.safetensors").items()}
        self.depth: int = self.config["num_hidden_layers"]
        # The layers after this many leave the premise's tokens as they are.
        self.premise_layers = self.depth
        self.adapter: dict[str, Tensor] = {}
        # A weight for each of a token's values, and a bias. It is trained beside the adapter, and not shipped.
        self.word_head = torch.zeros(self.config["hidden_size"] + 1, requires_grad=True)
        ids = {label.lower(): int(index) for index, label in self.config["id2label"].items()}
        self.order = [ids[name] for name in CLASSES]

    def add_adapter(self, rank: int, layers: int, premise_layers: int) -> None:
        """An adapter of the top layers and the classifier, whose changes are all zero."""
        self.premise_layers = min(premise_layers, self.depth)
        adapted = range(max(0, self.depth - layers), self.depth)
        for name in [*(f"{LAYER}.{layer}.{part}" for layer in adapted for part in ADAPTED), "pooler.dense"]:
            rows, columns = self.weights[f"{name}.weight"].shape
            self.adapter[f"{name}.weight.down"] = torch.randn(rank, columns) / math.sqrt(columns)
            self.adapter[f"{name}.weight.up"] = torch.zeros(rows, rank)
        for name in ("classifier.weight", "classifier.bias"):
            self.adapter[f"{name}.delta"] = torch.zeros(self.weights[name].shape)
        for tensor in self.adapter.values():
            tensor.requires_grad_()

    def load_adapter(self, path: Path) -> None:
        self.adapter = {name: tensor.float() for name, tensor in load_file(path).items()}
        self.premise_layers = int(safe_open(path, "pt").metadata().get("premise_layers", self.depth))

    def scale_adapter(self, share: float) -> None:
        """Weights between the base's and the trained ones keep most of the gain, and more of what the base knew."""
        for name, tensor in self.adapter.items():
            if not name.endswith(".down"):
                tensor.data *= share

    def encode(self, premise: str, hypothesis: str) -> list[int]:
        ids: list[int] = self.tokenizer.encode(premise, hypothesis).ids
        return ids

    def marks(self, premise: str, hypothesis: str, wrong: str) -> list[int]:
        """For each token: 1 in the `wrong` words, 0 elsewhere in the hypothesis, and UNMARKED outside it."""
        encoding = self.tokenizer.encode(premise, hypothesis)
        start = hypothesis.lower().find(wrong.lower())
        return [
            int(bool(wrong) and first < start + len(wrong) and start < last) if text == 1 and start >= 0 else UNMARKED
            for text, (first, last) in zip(encoding.sequence_ids, encoding.offsets, strict=True)
        ]

    def logits(self, batch: list[list[int]]) -> tuple[Tensor, Tensor]:
        """Those of each pair's classes, and of each token's being wrong."""
        ends = torch.tensor([len(row) for row in batch])[:, None]
        # The marker that ends a pair also ends its premise.
        starts = torch.tensor([row.index(row[-1]) + 1 for row in batch])[:, None]
        length = int(ends.max())
        places = torch.arange(length)[None]
        ids = torch.tensor([row + [0] * (length - len(row)) for row in batch])
        hidden = self.weights["deberta.embeddings.word_embeddings.weight"][ids]
        hidden = self._norm("deberta.embeddings.LayerNorm", hidden)
        mask = torch.zeros(ids.shape).masked_fill(places >= ends, -1e9)[:, None, None, :]
        positions = self._positions(length)

        # The first token and the hypothesis: their places, and which of them each place holds.
        followed = (starts - 1 + torch.arange(int((ends - starts).max()) + 1)).clamp(max=length - 1)
        followed[:, 0] = 0
        held = (places - starts + 1).clamp(0, followed.shape[1] - 1)
        is_followed = ((places == 0) | (places >= starts))[..., None]
        pairs = torch.arange(len(batch))[:, None]
        wanted = None
        for layer in range(self.depth - 1):
            if layer < self.premise_layers:
                hidden = self._layer(layer, hidden, places, hidden, positions, mask)
            else:
                wanted = hidden[pairs, followed] if wanted is None else wanted
                wanted = self._layer(layer, wanted, followed, hidden, positions, mask)
                hidden = torch.where(is_followed, wanted.gather(1, held[..., None].expand_as(hidden)), hidden)
        first = self._layer(self.depth - 1, hidden[:, :1], places[:, :1], hidden, positions, mask)[:, 0]
        classes = self._linear("classifier", functional.gelu(self._linear("pooler.dense", first)))
        return classes[:, self.order], hidden @ self.word_head[:-1] + self.word_head[-1]

    def _positions(self, length: int) -> Tensor:
        """The embedding of each distance from 1 - length to length. Far ones share buckets."""
        buckets = self.config["position_buckets"]
        near, farthest = buckets // 2, self.config["max_position_embeddings"] - 1
        distance = torch.arange(1 - length, length + 1)
        far = (
            torch.ceil(torch.log(distance.abs().clamp(min=near) / near) / math.log(farthest / near) * (near - 1)) + near
        )
        bucket = torch.where(distance.abs() <= near, distance, far.long() * distance.sign())
        rows = self.weights["deberta.encoder.rel_embeddings.weight"][(bucket + buckets).clamp(0, 2 * buckets - 1)]
        return self._norm("deberta.encoder.LayerNorm", rows)

    def _layer(
        self, layer: int, wanted: Tensor, places: Tensor, hidden: Tensor, positions: Tensor, mask: Tensor
    ) -> Tensor:
        """Updates the `wanted` tokens, which stand at these `places` of `hidden`."""
        name = f"{LAYER}.{layer}"
        attended = self._attend(f"{name}.attention.self", wanted, places, hidden, positions, mask)
        attended = self._linear(f"{name}.attention.output.dense", attended)
        attended = self._norm(f"{name}.attention.output.LayerNorm", attended + wanted)
        inner = functional.gelu(self._linear(f"{name}.intermediate.dense", attended))
        return self._norm(f"{name}.output.LayerNorm", self._linear(f"{name}.output.dense", inner) + attended)

    def _attend(
        self, name: str, wanted: Tensor, places: Tensor, hidden: Tensor, positions: Tensor, mask: Tensor
    ) -> Tensor:
        def heads(projection: str, rows: Tensor) -> Tensor:
            """By head, then pair, then token."""
            projected = self._linear(f"{name}.{projection}_proj", rows)
            return projected.unflatten(-1, (self.config["num_attention_heads"], -1)).movedim(-2, 0).contiguous()

        def against(tokens: Tensor, projection: str) -> Tensor:
            return (tokens.flatten(1, 2) @ heads(projection, positions).mT).unflatten(1, tokens.shape[1:3])

        query, key, value = heads("query", wanted), heads("key", hidden), heads("value", hidden)
        length = hidden.shape[1]
        distance = (places[..., None] - torch.arange(length) + length - 1).expand(*query.shape[:2], -1, -1)
        to_position = against(query, "key").gather(-1, distance)
        from_position = against(key, "query").gather(-1, distance.mT).mT
        scores = query @ key.mT + to_position + from_position
        scores = torch.add(mask.transpose(0, 1), scores, alpha=(3 * query.shape[-1]) ** -0.5)
        return (scores.softmax(-1) @ value).movedim(0, 2).flatten(2)

    def _linear(self, name: str, rows: Tensor) -> Tensor:
        flat = rows.flatten(0, -2)
        result = functional.linear(flat, self._shifted(f"{name}.weight"), self._shifted(f"{name}.bias"))
        if f"{name}.weight.up" in self.adapter:
            down, up = (self.adapter[f"{name}.weight.{part}"] for part in ("down", "up"))
            result.addmm_(flat @ down.T, up.T)
        return result.unflatten(0, rows.shape[:-1])

    def _shifted(self, name: str) -> Tensor:
        weight, delta = self.weights[name], self.adapter.get(f"{name}.delta")
        return weight if delta is None else weight + delta

    def _norm(self, name: str, rows: Tensor) -> Tensor:
        weight, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return functional.layer_norm(rows, weight.shape, weight, bias, self.config["layer_norm_eps"])
