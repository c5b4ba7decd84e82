"""rbm_lab.py, against the built command and page. tests/end-to-end/notebook.spec.js opens what `show` makes."""

import gzip

import numpy as np
import pytest
from sklearn.neural_network import BernoulliRBM

import rbm_lab
from marking import exact
from submissions import ROOT

RNG = np.random.default_rng(1)


def log_likelihood(model, rows):
    return -exact.free_energy(*model, rows).mean() - exact.log_z(*model)


# A square W, a width of one more than a square, and fewer rows than columns would each make a reader guess.
@pytest.mark.parametrize(("hidden", "shape"), [(6, (20, 6)), (3, (40, 17)), (2, (4, 12)), (3, (9, 2, 5))])
def test_evaluate_gives_the_exact_figures(hidden, shape):
    data = RNG.random(shape)
    visible = data[0].size
    model = RNG.normal(size=(hidden, visible)), RNG.normal(size=visible), RNG.normal(size=hidden)
    found = rbm_lab.evaluate(model, data, k=2)
    expected = log_likelihood(model, data.reshape(len(data), -1).round())
    assert found["log_likelihood"] == {"value": pytest.approx(expected, abs=1e-4), "kind": "exact"}
    assert (found["k"], found["rows"]) == (2, len(data))


def test_evaluate_takes_scikit_learn_s_model():
    data = RNG.integers(2, size=(50, 8)).astype(bool)
    rbm = BernoulliRBM(n_components=3, random_state=1).fit(data)
    model = rbm.components_, rbm.intercept_visible_, rbm.intercept_hidden_
    assert rbm_lab.evaluate(rbm, data)["log_likelihood"]["value"] == pytest.approx(
        log_likelihood(model, 1.0 * data), abs=1e-4
    )


SMALL = np.ones((2, 3)), np.zeros(3), np.zeros(2)


@pytest.mark.parametrize("function", [rbm_lab.show, rbm_lab.evaluate])
@pytest.mark.parametrize(
    ("model", "data", "cause"),
    [
        (BernoulliRBM(), "mnist", "has been fitted"),
        ((SMALL[0].T, *SMALL[1:]), "mnist", "hidden x visible"),
        ((SMALL[0] * np.nan, *SMALL[1:]), "mnist", "W holds nan"),
        (SMALL, np.zeros((5, 4)), "3 values each"),
        (SMALL, np.full((5, 3), 255), "between 0 and 1"),
        (SMALL, np.full((5, 3), np.nan), "between 0 and 1"),
    ],
)
def test_bad_input_names_its_cause(function, model, data, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        function(model, data)


def test_the_command_s_refusal_is_passed_on():
    with pytest.raises(ValueError, match="784"):
        rbm_lab.evaluate(SMALL, "mnist-test")


def test_digits_are_mnist_s():
    grey = np.frombuffer(
        gzip.decompress((ROOT / "data/mnist/train-images-idx3-ubyte.gz").read_bytes()), np.uint8, offset=16
    )
    assert np.array_equal(rbm_lab.digits(), grey.reshape(-1, 784) >= 128)
