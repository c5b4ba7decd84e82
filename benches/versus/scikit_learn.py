"""scikit-learn's BernoulliRBM, in float32 on one thread. Its only method is PCD-1."""

import time
from itertools import islice
from typing import Any

import numpy as np
import sklearn
from scipy.special import expit
from sklearn.neural_network import BernoulliRBM
from threadpoolctl import threadpool_info, threadpool_limits

from player import batches_of, probe_of, read_digits, serve


class ScikitLearn:
    def __init__(self) -> None:
        self.digits = read_digits()
        self.random = np.random.RandomState(1)

    def about(self) -> str:
        kernels = sorted({pool["architecture"] for pool in threadpool_info() if "architecture" in pool})
        return f"scikit-learn {sklearn.__version__} (NumPy {np.__version__}, OpenBLAS {'/'.join(kernels)})"

    def begin(self, recipe: dict[str, Any]) -> None:
        batch = recipe["batch"]
        self.batches = batches_of(self.digits, batch)
        self.model = BernoulliRBM(
            recipe["hidden"], batch_size=batch, learning_rate=recipe["rate"], n_iter=0, random_state=1
        )
        self.model.fit(self.digits[:batch])

    def train(self, updates: int) -> float:
        start = time.perf_counter()
        for data in islice(self.batches, updates):
            # The body of `fit`'s loop. `partial_fit` would also check each batch, and `fit` would start again.
            self.model._fit(data, self.random)
        return time.perf_counter() - start

    def reconstructionError(self) -> float:
        probe = probe_of(self.digits)
        p_hidden = self.model.transform(probe)
        hidden = self.random.uniform(size=p_hidden.shape) < p_hidden
        rebuilt = expit(hidden @ self.model.components_ + self.model.intercept_visible_)
        return float(np.square(probe - rebuilt).sum(1).mean())


with threadpool_limits(1):
    serve(ScikitLearn())
