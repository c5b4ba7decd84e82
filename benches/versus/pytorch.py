"""A plain RBM in PyTorch: float32, one CPU thread, no autograd, and in place wherever that is natural."""

import math
import re
import time
from itertools import islice
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import softplus

from player import PIXELS, batches_of, probe_of, read, read_digits, serve


def sample(probabilities: Tensor) -> Tensor:
    """Faster than `torch.bernoulli`."""
    return torch.rand_like(probabilities).lt_(probabilities)


class PyTorch:
    def __init__(self) -> None:
        self.digits = torch.from_numpy(read_digits())
        self.base = torch.from_numpy(read("base.floats", np.float32))

    def about(self) -> str:
        blas = re.search(r"BLAS_INFO=(\w+)", torch.__config__.show())
        return f"PyTorch {torch.__version__} (BLAS {blas[1] if blas else 'unknown'})"

    def begin(self, recipe: dict[str, Any]) -> None:
        self.recipe = recipe
        self.batches = batches_of(self.digits, recipe["batch"])
        self.weights = 0.02 * torch.randn(recipe["hidden"], PIXELS)
        self.visible_bias = self.base.clone()
        self.hidden_bias = torch.zeros(recipe["hidden"])
        self.chains = torch.zeros(recipe["batch"], recipe["hidden"])

    def hidden_inputs(self, visible: Tensor) -> Tensor:
        return torch.addmm(self.hidden_bias, visible, self.weights.T)

    def p_visible(self, hidden: Tensor) -> Tensor:
        return torch.addmm(self.visible_bias, hidden, self.weights).sigmoid_()

    def update(self, data: Tensor) -> None:
        persistent = self.recipe["method"] == "pcd"
        p_fantasy = p_data = self.hidden_inputs(data).sigmoid_()
        for step in range(self.recipe["k"]):
            hidden = self.chains if persistent and step == 0 else sample(p_fantasy)
            fantasy = sample(self.p_visible(hidden))
            p_fantasy = self.hidden_inputs(fantasy).sigmoid_()
        if persistent:
            self.chains = sample(p_fantasy)
        share = self.recipe["rate"] / len(data)
        signed = torch.cat([p_data, -p_fantasy])
        self.weights.addmm_(signed.T, torch.cat([data, fantasy]), alpha=share)
        self.visible_bias.add_((data - fantasy).sum(0), alpha=share)
        self.hidden_bias.add_(signed.sum(0), alpha=share)

    def train(self, updates: int) -> float:
        start = time.perf_counter()
        for data in islice(self.batches, updates):
            self.update(data)
        return time.perf_counter() - start

    def reconstructionError(self) -> float:
        probe = probe_of(self.digits)
        rebuilt = self.p_visible(sample(self.hidden_inputs(probe).sigmoid_()))
        return (probe - rebuilt).square().sum(1).mean().item()

    def open(self, hidden: int) -> None:
        values = torch.from_numpy(read(f"model-{hidden}.floats", np.float32))
        weights, self.visible_bias, self.hidden_bias = values.split([hidden * PIXELS, PIXELS, hidden])
        self.weights = weights.view(hidden, PIXELS)

    def anneal(self, schedule: dict[str, Any]) -> dict[str, Any]:
        """From independent pixels with log-odds `base` to the model, in equal steps of coldness."""
        start = time.perf_counter()
        steps, chains = schedule["steps"], schedule["chains"]
        torch.manual_seed(schedule.get("seed", 1))
        excess = self.visible_bias - self.base
        visible = sample(self.base.sigmoid().repeat(chains, 1))
        logs = torch.zeros(chains, dtype=torch.float64)
        for step in range(steps):
            now, following = step / steps, (step + 1) / steps
            inputs = self.hidden_inputs(visible)
            cooled = following * inputs
            logs += (softplus(cooled) - softplus(now * inputs)).sum(1) + (following - now) * (visible @ excess)
            hidden = sample(cooled.sigmoid_())
            bias = self.base + following * excess
            visible = sample(torch.addmm(bias, hidden, self.weights, alpha=following).sigmoid_())
        base_log_z = softplus(self.base).sum().item() + len(self.hidden_bias) * math.log(2)
        log_z = base_log_z + logs.logsumexp(0).item() - math.log(chains)
        return {"seconds": time.perf_counter() - start, "logZ": log_z, "logWeights": (base_log_z + logs).tolist()}


torch.manual_seed(1)
torch.set_num_threads(1)
torch.set_flush_denormal(True)
with torch.inference_mode():
    serve(PyTorch())
