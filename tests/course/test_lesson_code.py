"""The NumPy that ends the lesson on CD-k is right, and the checker's links lead to steps that exist."""

import json

import numpy as np

from marking import exact, mistakes, sampling
from submissions import ROOT, changed

CODE = (ROOT / "www/features/inspect/slow-motion/cd-in-numpy.txt").read_text("utf8")


def names_after(code):
    names = {}
    exec(code, names)
    return names


def test_it_runs_as_it_stands_and_learns_its_data():
    names = names_after(CODE)
    model = names["W"], names["a"], names["b"]
    # Each of the two rows had 1/16 at the start, and can have 1/2 at the most.
    assert np.exp(-exact.free_energy(*model, names["data"]) - exact.log_z(*model)).min() > 0.3


def test_its_update_passes_the_homework():
    sampling.check_cd_update(names_after(CODE)["cd_update"], np.random.default_rng(1))


def test_with_p0_for_p_the_hidden_biases_never_move():
    assert names_after(CODE)["b"].any()
    assert not names_after(changed("p = sigmoid(v @ W.T + b)", "p = p0", source=CODE))["b"].any()


def test_each_link_leads_to_a_step_that_speaks_of_its_subject():
    subjects = {
        mistakes.CONDITIONALS: "sigmoid",
        mistakes.FREE_ENERGY: "overflow",
        mistakes.PARTITION_FUNCTION: "partition function",
        mistakes.UPDATE_RULE: "means, and not sums",
        mistakes.GIBBS_SAMPLING: "0s and 1s",
        mistakes.ALGORITHM: "own hidden units",
        mistakes.PERSISTENT_CHAINS: "does not restart",
        mistakes.ANNEALING: "Gibbs step",
        mistakes.MEAN_WEIGHT: "mean weight",
    }
    assert {value.step for value in vars(mistakes).values() if isinstance(value, mistakes.Mistake)} == {"", *subjects}
    for link, subject in subjects.items():
        name, number = link.split("?step=")
        (lesson,) = (ROOT / "lessons").glob(f"*[0-9]-{name}.json")
        assert subject in json.dumps(json.loads(lesson.read_text("utf8"))["steps"][int(number) - 1])
