"""Rows as the model meets them: the premise and hypothesis that the built package makes of each."""

import json
import subprocess
from dataclasses import asdict, dataclass
from pathlib import Path

from rows import InputError, Row, json_lines

RECORDER = Path(__file__).with_name("premises.mjs")


@dataclass(frozen=True)
class Pair:
    kind: str
    premise: str
    hypothesis: str
    label: str
    wrong: str
    held_out: bool


def build_pairs(rows: list[Row]) -> list[Pair]:
    """Claims that rules settle are left out, as the model is never asked about them."""
    requests = "".join(json.dumps(asdict(row)) + "\n" for row in rows)
    recorder = subprocess.run(["node", RECORDER], input=requests, stdout=subprocess.PIPE, encoding="utf-8", check=False)
    if recorder.returncode:
        raise InputError("the package could not read the rows; see above, and build it first with `npm run build`")
    asked = map(json.loads, recorder.stdout.strip().split("\n"))
    pairs = (
        Pair(row.kind, premise, hypothesis, row.label, row.wrong, row.held_out)
        for row, own in zip(rows, asked, strict=True)
        for premise, hypothesis in labelled(row, own)
    )
    return list(dict.fromkeys(pairs))


def labelled(row: Row, asked: list[list[str]]) -> list[list[str]]:
    """The pairs that the row's label holds for. A reply may be split in clauses, and only one of them is false."""
    if not row.question:
        return asked[:1]
    if row.label == "supported" or (len(asked) == 1 and not row.wrong):
        return asked
    return [pair for pair in asked if row.wrong and row.wrong.lower() in pair[1].lower()][:1]


def write_pairs(pairs: list[Pair], path: Path) -> None:
    path.write_text("".join(json.dumps(asdict(pair)) + "\n" for pair in pairs), encoding="utf-8")


def read_pairs(path: Path) -> list[Pair]:
    return [Pair(**line) for _, line in json_lines(path)]
