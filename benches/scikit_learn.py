"""Times one epoch of scikit-learn's BernoulliRBM (PCD-1, float32, one thread) for each line of standard input.

Each line is JSON: {"hidden", "batch", "rate"}. Each answer is a line of JSON.
"""

import gzip
import json
import sys
import time

import numpy as np
import sklearn
from sklearn.neural_network import BernoulliRBM
from threadpoolctl import threadpool_info, threadpool_limits


def thresholded_digits(path: str) -> np.ndarray:
    with gzip.open(path) as file:
        grey = np.frombuffer(file.read(), np.uint8, offset=16)
    return (grey.reshape(-1, 784) >= 128).astype(np.float32)


def examples_per_second(digits: np.ndarray, hidden: int, batch: int, rate: float) -> float:
    model = BernoulliRBM(n_components=hidden, batch_size=batch, learning_rate=rate, n_iter=1, random_state=1)
    start = time.perf_counter()
    model.fit(digits)
    return len(digits) / (time.perf_counter() - start)


def main() -> None:
    digits = thresholded_digits(sys.argv[1])
    kernels = sorted({pool["architecture"] for pool in threadpool_info() if "architecture" in pool})
    with threadpool_limits(1):
        for line in sys.stdin:
            speed = examples_per_second(digits, **json.loads(line))
            about = f"scikit-learn {sklearn.__version__}, NumPy {np.__version__}, OpenBLAS {'/'.join(kernels)}"
            print(json.dumps({"examplesPerSecond": speed, "about": about}), flush=True)


if __name__ == "__main__":
    main()
