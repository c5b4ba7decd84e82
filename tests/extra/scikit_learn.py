"""Runs the scikit-learn examples of docs/files.md, and checks that both libraries then mean the same model."""

import json
import os
import re
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import sklearn
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import BernoulliRBM

ROOT = Path(__file__).resolve().parents[2]
DATA = "bars-and-stripes-4"
TO_SKLEARN, FROM_SKLEARN, WRITE_FEATURES, CLASSIFY = re.findall(
    r"```(?:python|sh)\n(.*?)```", (ROOT / "docs/files.md").read_text("utf8"), re.S
)
PROGRAM = str(ROOT / "bin/rbm-lab.js")
MEASURE = f"""
import {{ readFileSync }} from 'node:fs';
import {{ createTrainer }} from '{(ROOT / "dist/api/node.js").as_uri()}';
const trainer = await createTrainer({{ data: '{DATA}', from: readFileSync('model.safetensors') }});
console.log(JSON.stringify((await trainer.measure()).dataFreeEnergy.value));
"""


def node(*args):
    return subprocess.run(["node", *args], check=True, stdout=subprocess.PIPE, text=True).stdout


def compare(direction, rbm, rows):
    ours, theirs = json.loads(node("--input-type=module", "-e", MEASURE)), rbm._free_energy(rows).mean()
    print(f"{direction}: mean free energy {ours:.5f} in rbm-lab, {theirs:.5f} in scikit-learn {sklearn.__version__}")
    assert abs(theirs) > 1 and abs(ours - theirs) < 1e-4


def rows_of(*data):
    lines = node(PROGRAM, "data", *data, "--rows").splitlines()
    return np.array([list(map(float, line.split()[0])) for line in lines])


def check_pipeline():
    for line in WRITE_FEATURES.splitlines():
        node(PROGRAM, *line.split()[1:])
    names = {}
    exec(CLASSIFY, names)
    exec(TO_SKLEARN.replace("model.safetensors", "digits.safetensors"), names)
    train, test, pixels = names["train"], names["test"], rows_of("mnist-test")
    node(PROGRAM, "features", "digits.safetensors", "--data", "mnist-test", "--out", "test.npy")
    for ours in np.load("test.npy"), test.drop(columns="label").to_numpy():
        assert np.abs(ours - names["rbm"].transform(pixels)).max() < 1e-4

    on_pixels = LogisticRegression(max_iter=1000).fit(rows_of("mnist")[: len(train)], train["label"])
    of_pixels = on_pixels.score(pixels, test["label"])
    print(f"logistic regression: {names['accuracy']:.2%} right on the features, {of_pixels:.2%} on the pixels")
    assert names["accuracy"] > of_pixels + 0.03


def main():
    rows = rows_of(DATA)
    for flags in [], ["--save-run"]:
        node(
            PROGRAM, "train", "--data", DATA, "--hidden", "7", "--updates", "3000", *flags, "--out", "model.safetensors"
        )
        names = {}
        exec(TO_SKLEARN, names)
        rbm = names["rbm"]
        compare("a run to scikit-learn" if flags else "a model to scikit-learn", rbm, rows)
        shapes = rbm.transform(rows).shape, rbm.gibbs(rows).shape, rbm.score_samples(rows).shape
        assert shapes == ((30, 7), (30, 16), (30,))

    rbm = BernoulliRBM(n_components=5, n_iter=1000, random_state=0).fit(rows)
    exec(FROM_SKLEARN, {"rbm": rbm})
    compare("from scikit-learn", rbm, rows)


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    main()
    check_pipeline()
    os.chdir(ROOT)
