"""Shows a model of yours in rbm-lab, from a notebook or a script. It needs NumPy, and the file rbm-lab.html.

from rbm_lab import evaluate, show

show((W, a, b), X)                 # the Train screen, with this model and these rows
show(rbm, "mnist", "z")            # scikit-learn's BernoulliRBM, on Finding Z
evaluate(rbm, X)["log_likelihood"]
"""

from __future__ import annotations

import base64
import gzip
import html
import io
import json
import re
import shutil
import subprocess
import sys
import tempfile
import webbrowser
from pathlib import Path
from typing import Any

import numpy as np

Array = np.ndarray[Any, Any]

OFFLINE_FILE = "rbm-lab.html"
HERE = Path(__file__).resolve().parent


def show(model: Any, data: Any = "mnist", screen: str = "train", *, height: int = 680, page: Any = None) -> None:
    """Puts the page in the notebook's cell, with the model open. Outside a notebook, it opens in the browser.

    model:  (W, a, b), with W hidden x visible, or a fitted BernoulliRBM.
    data:   the name of a built-in set; or an array with an example in each row, or a stack of pictures.
            Its values lie between 0 and 1, and are on from 0.5 up.
    screen: what follows "#/" in a link, such as "watch", "z" or "play?view=dream".
    page:   the path of rbm-lab.html, unless it is beside this file or in the working folder.
    """
    tensors = tensors_of(model)
    setup: dict[str, Any] = {"link": f"#/{screen.lstrip('#/')}", "model": in_base64(npz(tensors)), "data": data}
    if not isinstance(data, str):
        rows, corrections = rows_of(data, len(tensors["visible_bias"]))
        setup["data"] = {"file": in_base64(npz({"rows": rows})), "corrections": corrections}
    # With no < in it, nothing in the setup can end the element that holds it.
    text = json.dumps(setup).replace("<", "\\u003c")
    before, end, after = read_page(page).rpartition("</body>")
    document = f'{before}<script type="text/plain" id="baked-setup">{text}</script>{end}{after}'

    if "ipykernel" in sys.modules:
        from IPython.display import display

        style = f"width: 100%; height: {int(height)}px; border: 0"
        frame = f'<iframe title="rbm-lab" style="{style}" allow="fullscreen" srcdoc="{html.escape(document)}"></iframe>'
        # An untrusted notebook drops the frame, and shows what is left.
        hint = "If no page is shown below, trust this notebook or run the cell again."
        display({"text/html": f"<small>{hint}</small>{frame}", "text/plain": hint}, raw=True)
    else:
        path = Path(tempfile.mkdtemp(), OFFLINE_FILE)
        path.write_text(document, "utf8")
        print(f"Opening {path}")
        webbrowser.open(path.as_uri())


def evaluate(model: Any, data: Any = "mnist-test", **options: Any) -> dict[str, Any]:
    """What `rbm-lab eval --json` gives. The options are its flags, as in evaluate(model, X, k=5, reverse=True)."""
    tensors = tensors_of(model)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "model.npz").write_bytes(npz(tensors))
        flags = {"data": data}
        if not isinstance(data, str):
            rows, corrections = rows_of(data, len(tensors["visible_bias"]))
            np.save(Path(folder, "rows.npy"), rows)
            flags = {"data": Path(folder, "rows.npy"), **corrections}
        words = [
            f"--{name.replace('_', '-')}={str(value).lower() if isinstance(value, bool) else value}"
            for name, value in {**flags, **options}.items()
        ]
        command = [*find_command(), "eval", str(Path(folder, "model.npz")), "--json", *words]
        done = subprocess.run(command, capture_output=True, encoding="utf8", check=False)
    if done.returncode != 0:
        message = done.stderr.strip().rpartition("\n")[2]
        raise (ValueError if done.returncode == 2 else RuntimeError)(message)
    found: dict[str, Any] = json.loads(done.stdout)
    return found if isinstance(data, str) else {**found, "data": "rows", "part": "rows"}


def digits(page: Any = None) -> Array:
    """MNIST's 60,000 training digits, as the page has them: a row of 784 pixels, each 0 or 1, for every digit."""
    holder = re.search(r'data-asset="mnist/train-bits.gz"[^>]*>([^<]+)', read_page(page))
    if not holder:
        raise ValueError(f"this is not rbm-lab's {OFFLINE_FILE}: it holds no digits")
    packed = gzip.decompress(base64.b64decode(holder[1]))
    # The format is described in src/data/packed.rs. The bits are in vertical bands, 8 pixels wide.
    rows, width, height = np.frombuffer(packed, "<u4", count=3, offset=8).tolist()
    bands = np.frombuffer(packed, np.uint8, count=-(-width // 8) * rows * height, offset=24).reshape(-1, rows, height)
    pixels = np.unpackbits(bands.transpose(1, 2, 0), axis=2, count=width, bitorder="little")
    return pixels.reshape(rows, -1).astype(np.float32)


def tensors_of(model: Any) -> dict[str, Array]:
    """Under the names of rbm-lab's own format, so that a square W needs no guessing."""
    if hasattr(model, "components_"):
        model = model.components_, model.intercept_visible_, model.intercept_hidden_
    if not isinstance(model, (tuple, list)) or len(model) != 3:
        raise TypeError("the model must be (W, a, b), or a BernoulliRBM that has been fitted")
    W, a, b = (np.ascontiguousarray(part, dtype=np.float32) for part in model)
    a, b = a.ravel(), b.ravel()
    if W.shape != (len(b), len(a)):
        raise ValueError(f"W must be hidden x visible, which by b and a is {(len(b), len(a))}, and it is {W.shape}")
    for name, part in zip("Wab", (W, a, b)):
        if not np.isfinite(part).all():
            raise ValueError(f"{name} holds nan or inf: training has overflowed, so try a lower rate")
    return {"weights": W, "visible_bias": a, "hidden_bias": b, "rbm_lab_format": np.array("1")}


def rows_of(data: Any, visible: int) -> tuple[Array, dict[str, Any]]:
    """The data as bits, and the corrections which leave rbm-lab's reader nothing to guess."""
    values = np.asarray(data.toarray() if hasattr(data, "toarray") else data, dtype=np.float32)
    if values.ndim not in (2, 3) or len(values) == 0 or values[0].size != visible:
        raise ValueError(f"the model needs examples of {visible} values each, and the data has shape {values.shape}")
    if not (values.min() >= 0 and values.max() <= 1):
        raise ValueError(f"the data must lie between 0 and 1, and it goes from {values.min():g} to {values.max():g}")
    corrections: dict[str, Any] = {"columns": False, "label": "none", "ignore": "none", "scale": "0..1"}
    if values.ndim == 3:
        corrections["shape"] = f"{values.shape[2]}x{values.shape[1]}"
    return (values >= 0.5).astype(np.uint8).reshape(len(values), -1), corrections


def npz(arrays: dict[str, Any]) -> bytes:
    file = io.BytesIO()
    np.savez_compressed(file, **arrays)
    return file.getvalue()


def in_base64(file: bytes) -> str:
    return base64.b64encode(file).decode("ascii")


def find_page() -> Path | None:
    """Looks beside this file, in the working folder, in a built copy of the project, and in the installed command."""
    command = shutil.which("rbm-lab")
    installed = [Path(command).resolve().parent.parent / "dist"] if command else []
    folders = [HERE, Path.cwd(), HERE.parent / "dist", *installed]
    return next((folder / OFFLINE_FILE for folder in folders if (folder / OFFLINE_FILE).is_file()), None)


def read_page(page: Any) -> str:
    path = Path(page) if page else find_page()
    if path is None:
        raise FileNotFoundError(
            f"put {OFFLINE_FILE} in {HERE}. Any copy of the page offers it, under File > Download for offline use"
        )
    text = path.read_text("utf8")
    if "baked-setup" not in text:
        raise ValueError(f"{path} is not rbm-lab's offline file, or is from an older version that cannot take a model")
    return text


def find_command() -> list[str]:
    command, node = shutil.which("rbm-lab"), shutil.which("node")
    if command:
        return [command]
    if node and (HERE.parent / "dist" / OFFLINE_FILE).is_file():
        return [node, str(HERE.parent / "bin" / "rbm-lab.js")]
    raise FileNotFoundError(
        "evaluate needs the command rbm-lab, which is not installed. show(model, data, 'z') does not"
    )
