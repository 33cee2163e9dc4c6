"""The training loop that every network uses."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from rich.console import Console
from rich.progress import track
from torch import Tensor, nn

from hopespeech.files import replacing

Rows = NDArray[np.intp]
DEVICE = torch.device("cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu")
CONSOLE = Console(stderr=True, log_path=False)


@dataclass(frozen=True, kw_only=True)
class Schedule:
    """AdamW, with a rate that rises for the `warmup` share of the steps and then falls to zero."""

    epochs: int
    rate: float
    batch_size: int = 64
    warmup: float = 0.06
    weight_decay: float = 0.01
    seed: int = 0
    rate_factor: Callable[[str], float] = lambda name: 1  # by parameter name
    checkpoint_seconds: float = 300


def half_precision() -> torch.autocast:
    """Compute in bfloat16 where the hardware makes that faster."""
    fast = torch.cuda.is_bf16_supported() if DEVICE.type == "cuda" else torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(DEVICE.type, torch.bfloat16, enabled=fast and DEVICE.type != "mps")


def like_length_batches(lengths: Sequence[int], size: int, random: np.random.Generator) -> list[Rows]:
    """Shuffle rows into batches that need little padding."""
    order = np.argsort(np.asarray(lengths) + random.random(len(lengths)))
    batches = [order[start : start + size] for start in range(0, len(order), size)]
    return [batches[index] for index in random.permutation(len(batches))]


def padded(sequences: Sequence[Sequence[int] | NDArray[np.int32]], rows: Rows) -> Tensor:
    """Stack these rows' token ids on the device, padded with zeros."""
    ids = np.zeros((len(rows), max(len(sequences[row]) for row in rows)), np.int64)
    for line, row in zip(ids, rows, strict=True):
        line[: len(sequences[row])] = sequences[row]
    return torch.from_numpy(ids).to(DEVICE)


def fit(
    network: nn.Module,
    loss: Callable[[Rows], Tensor],
    lengths: Sequence[int],
    schedule: Schedule,
    checkpoint: Path,
) -> None:
    """Train `network` on rows of the given lengths, where `loss` computes a batch's loss from its row numbers.

    A run resumes from `checkpoint`, and a finished one only loads it.
    """
    random = np.random.default_rng(schedule.seed)
    batches = [b for _ in range(schedule.epochs) for b in like_length_batches(lengths, schedule.batch_size, random)]
    network.to(DEVICE).train()
    trained = {name: weights for name, weights in network.named_parameters() if weights.requires_grad}
    frozen = dict(network.named_parameters()).keys() - trained.keys()
    factors = {name: schedule.rate_factor(name) for name in trained}
    groups = [
        {"params": [trained[name] for name in trained if factors[name] == factor], "factor": factor}
        for factor in dict.fromkeys(factors.values())
    ]
    optimiser = torch.optim.AdamW(groups, schedule.rate, weight_decay=schedule.weight_decay, fused=True)
    done = 0
    if checkpoint.exists():
        state = torch.load(checkpoint, DEVICE)
        network.load_state_dict(state["weights"], strict=False)
        optimiser.load_state_dict(state["optimiser"])
        done = state["done"]

    saved, losses = time.monotonic(), []
    for step in track(range(done, len(batches)), checkpoint.stem, console=CONSOLE, transient=True):
        torch.manual_seed(schedule.seed * len(batches) + step)  # so that a resumed run draws the same dropout
        share = (step + 0.5) / len(batches)
        rate = schedule.rate * min(share / schedule.warmup, (1 - share) / (1 - schedule.warmup))
        for group in optimiser.param_groups:
            group["lr"] = rate * group["factor"]
        value = loss(batches[step])
        torch.autograd.backward(value)
        nn.utils.clip_grad_norm_(trained.values(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        losses.append(value.item())
        if step + 1 == len(batches) or time.monotonic() - saved > schedule.checkpoint_seconds:
            weights = {name: value for name, value in network.state_dict().items() if name not in frozen}
            with replacing(checkpoint) as draft:
                torch.save({"weights": weights, "optimiser": optimiser.state_dict(), "done": step + 1}, draft)
            CONSOLE.log(f"{checkpoint.stem}: step {step + 1} of {len(batches)}, loss {np.mean(losses):.4f}")
            saved, losses = time.monotonic(), []
    network.eval()
