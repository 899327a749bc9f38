"""The training loop, which can be stopped and resumed."""

import random
import time
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from deberta import UNMARKED, Deberta

BATCH = 16
# Batches are cut from this many shuffled examples sorted by length, so that they have little padding and still vary.
POOL = 64 * BATCH
WARM_UP = 0.03
STEPS_PER_CHECKPOINT = 50
# The share of the loss that comes from a teacher's probabilities, where there is a teacher.
TEACHER_SHARE = 0.3
# The weight of finding the wrong words beside that of the label. It shows the model where to look in a long claim.
WORDS_WEIGHT = 1.0
# Which of the model's classes each label allows.
ALLOWED = {
    "supported": [True, False, False],
    "contradicted": [False, True, False],
    "neutral": [False, False, True],
    "unsupported": [False, True, True],
}


@dataclass(frozen=True)
class Example:
    ids: list[int]
    label: str
    marks: list[int]
    teacher: list[float] | None = None


def batches_of(examples: list[Example], rng: random.Random) -> list[list[Example]]:
    shuffled = rng.sample(examples, len(examples))
    pools = [sorted(shuffled[at : at + POOL], key=lambda e: len(e.ids)) for at in range(0, len(shuffled), POOL)]
    batches = [pool[at : at + BATCH] for pool in pools for at in range(0, len(pool), BATCH)]
    return rng.sample(batches, len(batches))


def loss_of(model: Deberta, batch: list[Example]) -> Tensor:
    classes, words = model.logits([example.ids for example in batch])
    log_chances = classes.log_softmax(-1)
    allowed = torch.tensor([ALLOWED[example.label] for example in batch])
    loss = -log_chances.masked_fill(~allowed, -torch.inf).logsumexp(-1).mean()
    marks = pad_sequence([torch.tensor(example.marks) for example in batch], batch_first=True, padding_value=UNMARKED)
    if (is_marked := marks != UNMARKED).any():
        loss += WORDS_WEIGHT * functional.binary_cross_entropy_with_logits(words[is_marked], marks[is_marked].float())
    if batch[0].teacher is None:
        return loss
    imitation = -(torch.tensor([example.teacher for example in batch]) * log_chances).sum(-1).mean()
    return (1 - TEACHER_SHARE) * loss + TEACHER_SHARE * imitation


def fit(model: Deberta, batches: list[list[Example]], rate: float, minutes: float, checkpoint: Path) -> int:
    """Trains `model.adapter` until the batches or the minutes run out, and returns how many examples it saw.

    The learning rate falls to zero by whichever ends first.
    """
    trained = {**model.adapter, "word_head": model.word_head}
    optimiser = torch.optim.AdamW(trained.values(), lr=rate, weight_decay=0.01, fused=True)
    step, seconds = 0, 0.0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        for name, tensor in trained.items():
            tensor.data.copy_(saved["adapter"][name])
        optimiser.load_state_dict(saved["optimiser"])
        step, seconds = saved["step"], saved["seconds"]
    started = time.monotonic() - seconds
    losses: list[float] = []
    while (progress := max(step / len(batches), seconds / 60 / minutes)) < 1:
        optimiser.param_groups[0]["lr"] = rate * min((step + 1) / (WARM_UP * len(batches)), 1 - progress)
        loss = loss_of(model, batches[step])
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(trained.values(), 1.0)
        optimiser.step()
        losses.append(loss.item())
        step, seconds = step + 1, time.monotonic() - started
        if step % STEPS_PER_CHECKPOINT == 0:
            state = {"adapter": trained, "optimiser": optimiser.state_dict(), "step": step, "seconds": seconds}
            torch.save(state, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            print(f"step {step} of {len(batches)}, {seconds / 60:.1f} min, loss {sum(losses) / len(losses):.3f}")
            losses.clear()
    return sum(map(len, batches[:step]))
