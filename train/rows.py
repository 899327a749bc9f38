"""Labelled claims: our own rows, a user's, and samples of public sets."""

import gzip
import hashlib
import json
import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# "unsupported" is for sets that do not tell the two before it apart.
LABELS = ("supported", "contradicted", "neutral", "unsupported")
SHORT_LABELS = {"s": "supported", "c": "contradicted", "n": "neutral"}
HELD_OUT_ONE_IN = 10

# The most rows taken from each public set. Uncapped, the large narrow ones would swamp the rest.
PUBLIC_CAPS = {
    "facts-fewrel": 1000,
    "infotabs": 400,
    "fever-dev": 600,
    "feverous-text": 400,
    "fm2": 400,
    "bump": 400,
    "defacto": 300,
    "paws": 400,
    "conjnli-human": 300,
    "hagrid-attributedqa": 300,
    "quintd-claims": 500,
    "e2e": 200,
}


class InputError(Exception):
    """A fault in what the user gave, with its cause."""


@dataclass(frozen=True)
class Row:
    kind: str
    source: Any
    claim: str
    label: str
    question: str = ""
    # The words that make the claim false, if they are marked.
    wrong: str = ""
    held_out: bool = False


def json_lines(path: Path) -> Iterator[tuple[str, Any]]:
    """Each line's place and value."""
    try:
        data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise InputError(f"cannot read {path}: {error}") from error
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        if line.strip():
            try:
                yield f"{path}:{number}", json.loads(line)
            except json.JSONDecodeError as error:
                raise InputError(f"{path}:{number}: not JSON: {error.msg}") from error


def is_held_out(group: str) -> bool:
    return int.from_bytes(hashlib.sha256(group.lower().encode()).digest()[:4], "big") % HELD_OUT_ONE_IN == 0


def rows_of(line: object, kind: str, place: str) -> Iterator[Row]:
    if not isinstance(line, dict) or not line.get("source") or not isinstance(line.get("claims"), list):
        raise InputError(f"{place}: expected an object with source and claims")
    held_out = is_held_out(str(line.get("domain") or line["source"]))
    for claim in line["claims"]:
        match claim:
            case [str(label), str(text), *marked] if SHORT_LABELS.get(label, label) in LABELS:
                question, wrong = str(line.get("question") or ""), str(marked[0]) if marked else ""
                yield Row(kind, line["source"], text, SHORT_LABELS.get(label, label), question, wrong, held_out)
            case _:
                raise InputError(f'{place}: expected ["s", "c" or "n", a sentence], not {json.dumps(claim)}')


def read_rows(paths: list[Path]) -> list[Row]:
    """The rows of these files and folders. A row's kind is its file's name without the number."""
    files = [file for path in paths for file in (sorted(path.glob("*.jsonl")) if path.is_dir() else [path])]
    rows = [
        row
        for file in files
        for place, line in json_lines(file)
        for row in rows_of(line, file.stem.rstrip("-0123456789") or file.stem, place)
    ]
    if not rows:
        raise InputError(f"no rows in {', '.join(map(str, paths))}")
    return rows


def sample_public(folder: Path, rng: random.Random) -> list[Row]:
    """Of each public set, as many supported claims as others."""
    rows: list[Row] = []
    for name, cap in PUBLIC_CAPS.items():
        sides: dict[bool, list[Row]] = defaultdict(list)
        for place, line in json_lines(folder / f"{name}.jsonl.gz"):
            match line:
                case {"source": source, "claim": str(claim), "label": label} if label in LABELS:
                    sides[label == "supported"].append(Row(name, source, claim, label))
                case _:
                    raise InputError(f"{place}: expected source, claim and a label among {', '.join(LABELS)}")
        for side in sides.values():
            rows += rng.sample(side, min(cap // 2, len(side)))
    return rows
