"""Runs the two Python blocks of docs/files.md, and checks that both libraries then mean the same model."""

import json
import os
import re
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import sklearn
from sklearn.neural_network import BernoulliRBM

ROOT = Path(__file__).resolve().parents[2]
DATA = "bars-and-stripes-4"
TO_SKLEARN, FROM_SKLEARN = re.findall(r"```python\n(.*?)```", (ROOT / "docs/files.md").read_text("utf8"), re.S)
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


def main():
    program = str(ROOT / "bin/rbm-lab.js")
    rows = np.array([list(map(float, line)) for line in node(program, "data", DATA, "--rows").split()])
    for flags in [], ["--save-run"]:
        node(program, "train", "--data", DATA, "--hidden", "7", "--updates", "3000", *flags, "--out", "model.safetensors")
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
    os.chdir(ROOT)
