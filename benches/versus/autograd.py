"""The three losses of flips in PyTorch, with their gradients by autograd: float32, and one CPU thread."""

import time
from itertools import islice
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import softplus

from player import PIXELS, batches_of, read, read_digits, serve

LOSSES = {
    "pl": softplus,
    "rm": lambda gains: gains.sigmoid().square(),
    "mpf": lambda gains: (gains / 2).exp(),
}


class Autograd:
    def about(self) -> str:
        return f"PyTorch {torch.__version__}"

    def begin(self, recipe: dict[str, Any]) -> None:
        self.recipe, hidden = recipe, recipe["hidden"]
        self.batches = batches_of(torch.from_numpy(read_digits()), recipe["batch"])
        values = torch.from_numpy(read(f"model-{hidden}.floats", np.float32))
        self.parameters = [part.clone().requires_grad_() for part in values.split([hidden * PIXELS, PIXELS, hidden])]
        self.optimizer = torch.optim.SGD(self.parameters, recipe["rate"])

    def gains(self, data: Tensor) -> Tensor:
        """F(v) − F(v with one unit flipped), for each row and each unit."""
        weights, visible_bias, hidden_bias = self.parameters
        weights, signs = weights.view(-1, PIXELS).T, 1 - 2 * data
        inputs = torch.addmm(hidden_bias, data, weights)
        flipped = torch.addcmul(inputs[:, None, :], signs[:, :, None], weights)
        return signs * visible_bias + softplus(flipped).sum(2) - softplus(inputs).sum(1, keepdim=True)

    def train(self, updates: int) -> float:
        start = time.perf_counter()
        for data in islice(self.batches, updates):
            self.optimizer.zero_grad()
            LOSSES[self.recipe["method"]](self.gains(data)).sum(1).mean().backward()
            self.optimizer.step()
        return time.perf_counter() - start

    def weights(self) -> list[float]:
        return self.parameters[0].tolist()


torch.set_num_threads(1)
torch.set_flush_denormal(True)
serve(Autograd())
