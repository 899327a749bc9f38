"""Figures about a model, and about the rows themselves."""

import torch
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline

from deberta import Deberta
from fit import BATCH
from pairs import Pair


def predict(model: Deberta, pairs: list[Pair]) -> list[list[float]]:
    """Each pair's chances of entailment, contradiction and neither."""
    ids = [model.encode(pair.premise, pair.hypothesis) for pair in pairs]
    order = sorted(range(len(ids)), key=lambda index: len(ids[index]))
    chances = torch.zeros(len(ids), 3)
    with torch.no_grad():
        for at in range(0, len(order), BATCH):
            batch = order[at : at + BATCH]
            chances[batch] = model.logits([ids[index] for index in batch])[0].softmax(-1)
    listed: list[list[float]] = chances.tolist()
    return listed


def truths(pairs: list[Pair]) -> list[bool]:
    return [pair.label == "supported" for pair in pairs]


def report(pairs: list[Pair], support: list[float]) -> str:
    """A table of the area under the ROC curve and the shares accepted, in per cent, by kind and for all."""
    lines = [f"{'kind':<14}{'pairs':>6}{'AUC':>7}{'true accepted':>15}{'false accepted':>16}"]
    for kind in [*sorted({pair.kind for pair in pairs}), None]:
        scored = [
            (truth, chance)
            for pair, truth, chance in zip(pairs, truths(pairs), support, strict=True)
            if kind in (None, pair.kind)
        ]
        true, false = ([chance >= 0.5 for truth, chance in scored if truth == side] for side in (True, False))
        if true and false:
            area = roc_auc_score(*zip(*scored, strict=True))
            shares = f"{100 * sum(true) / len(true):>15.1f}{100 * sum(false) / len(false):>16.1f}"
            lines.append(f"{kind or 'all':<14}{len(scored):>6}{100 * area:>7.1f}{shares}")
    return "\n".join(lines)


def support_from_claims_alone(trained: list[Pair], held_out: list[Pair]) -> list[float]:
    """What a bag of words makes of claims without their evidence. Far above chance, the wording gives labels away."""
    guesser = make_pipeline(TfidfVectorizer(ngram_range=(1, 2)), LogisticRegression())
    guesser.fit([pair.hypothesis for pair in trained], truths(trained))
    chances: list[float] = guesser.predict_proba([pair.hypothesis for pair in held_out])[:, 1].tolist()
    return chances
