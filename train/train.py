"""Trains a low-rank adapter for Veracade's model on labelled claims. See docs/training.md."""

import argparse
import hashlib
import math
import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import torch
from safetensors.torch import save_file

from deberta import UNMARKED, Deberta
from fit import Example, batches_of, fit
from measure import predict, report, support_from_claims_alone, truths
from pairs import Pair, build_pairs, read_pairs, write_pairs
from rows import InputError, read_rows, sample_public

# Longer pairs cost more than they teach.
LONGEST_PAIR = 192
# A label is dropped if the teacher gives it less chance than this.
SCREENED_BELOW = 0.02
# Rows are compared by their contents, and a checkpoint suits any value of the rest.
FREE_ON_RESUMING = ("rows", "public", "out", "strength", "minutes", "threads", "premise_layers")


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("rows", nargs="*", type=Path, default=[Path(__file__).with_name("rows")], help="files or folders of rows")
    add("--base", type=Path, help="the folder of the model to adapt (default: the bundled model's base)")
    add("--out", type=Path, required=True, help="a folder for the adapter and checkpoints; a run in it is resumed")
    add("--public", type=Path, help="a folder of public sets to mix in")
    add("--teacher", type=Path, help="the folder of a larger model that screens labels and is imitated")
    add("--rank", type=int, default=24)
    add("--layers", type=int, default=10, help="how many of the top layers to adapt")
    add("--premise-layers", type=int, default=9, help="how many layers update the premise's tokens; fewer is faster")
    add("--rate", type=float, default=7e-4, help="the highest learning rate")
    add("--strength", type=float, default=0.5, help="the share of the trained change to keep")
    add("--passes", type=int, default=1)
    add("--minutes", type=float, default=math.inf, help="end by then, even if rows are left")
    add("--threads", type=int, default=1)
    add("--seed", type=int, default=0)
    options = parser.parse_args()
    for name in ("rank", "layers", "premise_layers", "rate", "strength", "passes", "minutes", "threads"):
        if not getattr(options, name) > 0:
            parser.error(f"--{name.replace('_', '-')} must be above 0")
    return options


def pinned_base() -> Path:
    """The build's own copy, which it downloads if need be."""
    script = 'console.log(await (await import("./scripts/build/model.mjs")).modelFolder())'
    command = ["node", "--input-type=module", "--eval", script]
    found = subprocess.run(command, cwd=Path(__file__).parents[1], stdout=subprocess.PIPE, text=True, check=False)
    if found.returncode:
        raise InputError("cannot find the base model; run `npm run build` first, or give --base")
    return Path(found.stdout.strip())


def open_model(folder: Path) -> Deberta:
    for name in ("config.json", "tokenizer.json", "model.safetensors"):
        if not (folder / name).is_file():
            raise InputError(f"{folder} has no {name}")
    return Deberta(folder)


def pairs_for(options: argparse.Namespace) -> list[Pair]:
    """The pairs of this run, kept in its folder. A checkpoint only suits the rows and options that it began with."""
    rows = read_rows(options.rows)
    if options.public:
        rows += sample_public(options.public, random.Random(options.seed))
    settings = {name: value for name, value in vars(options).items() if name not in FREE_ON_RESUMING}
    path = options.out / f"pairs-{hashlib.sha256(repr((rows, settings)).encode()).hexdigest()[:12]}.jsonl"
    if not path.exists():
        if (options.out / "checkpoint.pt").exists():
            raise InputError(f"{options.out} holds a run with other rows or options; give another --out")
        options.out.mkdir(parents=True, exist_ok=True)
        write_pairs(build_pairs(rows), path)
    return read_pairs(path)


def example_of(model: Deberta, pair: Pair) -> Example:
    ids = model.encode(pair.premise, pair.hypothesis)
    is_marked = pair.label == "supported" or pair.wrong
    marks = model.marks(pair.premise, pair.hypothesis, pair.wrong) if is_marked else [UNMARKED] * len(ids)
    return Example(ids, pair.label, marks)


def examples_of(model: Deberta, pairs: list[Pair], teacher: Path | None) -> list[Example]:
    encoded = [(pair, example_of(model, pair)) for pair in pairs]
    encoded = [(pair, example) for pair, example in encoded if len(example.ids) <= LONGEST_PAIR]
    if teacher is None:
        return [example for _, example in encoded]
    opinions = predict(open_model(teacher), [pair for pair, _ in encoded])
    examples = [
        replace(example, teacher=opinion)
        for (pair, example), opinion in zip(encoded, opinions, strict=True)
        if (opinion[0] if pair.label == "supported" else 1 - opinion[0]) >= SCREENED_BELOW
    ]
    print(f"the teacher rejects {len(encoded) - len(examples)} of {len(encoded)} labels")
    return examples


def write_adapter(model: Deberta, base: Path, path: Path) -> None:
    digest = hashlib.sha256((base / "model.safetensors").read_bytes()).hexdigest()
    tensors = {name: tensor.detach().half() for name, tensor in model.adapter.items()}
    metadata = {"format": "veracade-adapter", "version": "1", "base_sha256": digest}
    save_file(tensors, path, metadata={**metadata, "premise_layers": str(model.premise_layers)})


def main(options: argparse.Namespace) -> None:
    torch.set_num_threads(options.threads)
    torch.manual_seed(options.seed)
    base = options.base or pinned_base()
    model = open_model(base)
    pairs = pairs_for(options)
    trained, held_out = ([pair for pair in pairs if pair.held_out == side] for side in (False, True))
    if len(set(truths(trained))) < 2:
        raise InputError("training needs both supported and other claims that the rules leave to the model")
    examples = examples_of(model, trained, options.teacher)
    print(f"{len(examples)} pairs of {sum(len(e.ids) for e in examples)} tokens to train on, {len(held_out)} held out")

    rng = random.Random(options.seed)
    batches = [batch for _ in range(options.passes) for batch in batches_of(examples, rng)]
    model.add_adapter(options.rank, options.layers, options.premise_layers)
    seen = fit(model, batches, options.rate, options.minutes, options.out / "checkpoint.pt")
    model.scale_adapter(options.strength)
    write_adapter(model, base, options.out / "adapter.safetensors")
    print(f"wrote {options.out / 'adapter.safetensors'} after {seen} pairs")

    if held_out:
        print("\nWith the adapter", report(held_out, [chances[0] for chances in predict(model, held_out)]), sep="\n")
        print("\nFrom the claim alone", report(held_out, support_from_claims_alone(trained, held_out)), sep="\n")
        model = open_model(base)
        print("\nWithout the adapter", report(held_out, [chances[0] for chances in predict(model, held_out)]), sep="\n")


if __name__ == "__main__":
    try:
        main(arguments())
    except InputError as error:
        sys.exit(f"train: {error}")
