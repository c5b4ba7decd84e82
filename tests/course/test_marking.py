"""Right answers pass, and each planted mistake gets its own name."""

import json

import numpy as np
import pytest

from marking import annealing, exact, mistakes, sampling
from marking.chains import Chain, Spread
from marking.expectations import Rule, rules
from marking.submission import Submission
from marking.verdicts import CHECKS
from submissions import RIGHT_ANSWERS, ROOT, changed, marks_of, saved, with_body

CD_LOOP = "    for _ in range(k):\n        fantasy = gibbs_step(W, a, b, fantasy, rng)"
PCD_LOOP = "    for _ in range(k):\n        chains = gibbs_step(W, a, b, chains, rng)"
CONTRAST = "return contrast(W, a, b, v, fantasy, rate)"
LOG_MEAN = "np.logaddexp.reduce(log_weights) - np.log(runs)"
UP, DOWN = "hidden_probabilities(W, a, b, {})", "visible_probabilities(W, a, b, {})"
TENSORS = ["weights", "visible_bias", "hidden_bias"]
BOTH = ["cd_update", "pcd_update"]


def cd_step(step):
    return changed(CD_LOOP, f"    for _ in range(k):\n        fantasy = {step}")


SAMPLED_FIRST_HIDDEN = """h0 = h = sample(hidden_probabilities(W, a, b, v), rng)
for _ in range(k):
    vk = sample(visible_probabilities(W, a, b, h), rng)
    last, h = h, sample(hidden_probabilities(W, a, b, vk), rng)
return W + rate * (h0.T @ v - HK.T @ vk) / len(v), a + rate * (v - vk).mean(0), b + rate * (h0 - HK).mean(0)"""

# The source, the functions that have the mistake themselves, and all that must be said of each.
PLANTED = {
    "hidden transposed": (
        changed("sigmoid(v @ W.T + b)", "sigmoid(v @ W + b)"),
        ["hidden_probabilities"],
        [mistakes.TRANSPOSED],
    ),
    "visible transposed": (
        changed("sigmoid(h @ W + a)", "sigmoid(h @ W.T + a)"),
        ["visible_probabilities"],
        [mistakes.TRANSPOSED],
    ),
    "sigmoid's sign": (
        changed("sigmoid(v @ W.T + b)", "sigmoid(-v @ W.T - b)"),
        ["hidden_probabilities"],
        [mistakes.INPUT_SIGN],
    ),
    "no bias": (changed("sigmoid(h @ W + a)", "sigmoid(h @ W)"), ["visible_probabilities"], [mistakes.BIAS_LEFT_OUT]),
    "other bias": (
        changed("sigmoid(h @ W + a)", "sigmoid(h @ W + b)"),
        ["visible_probabilities"],
        [mistakes.OTHER_BIAS],
    ),
    "no sigmoid": (changed("sigmoid(h @ W + a)", "h @ W + a"), ["visible_probabilities"], [mistakes.NO_SIGMOID]),
    "F negated": (with_body("free_energy", "return -right(W, a, b, v)"), ["free_energy"], [mistakes.ENERGY_SIGN]),
    "F's first sign": (changed("-v @ a -", "v @ a -"), ["free_energy"], [mistakes.ENERGY_SIGN]),
    "F without a": (changed("-v @ a -", "-"), ["free_energy"], [mistakes.NO_VISIBLE_TERM]),
    "F transposed": (changed("softplus(v @ W.T + b)", "softplus(v @ W + b)"), ["free_energy"], [mistakes.TRANSPOSED]),
    "overflow": (
        changed("softplus(v @ W.T + b)", "np.log(1 + np.exp(v @ W.T + b))"),
        ["free_energy"],
        [mistakes.SOFTPLUS_OVERFLOWS],
    ),
    "Z for log Z": (with_body("log_z", "return np.exp(right(W, a, b))"), ["log_z"], [mistakes.NO_LOG]),
    "exp(F)": (changed("reduce(-free_energy", "reduce(free_energy"), ["log_z"], [mistakes.LOG_Z_SIGN]),
    "step returns probabilities": (
        changed(f"sample({DOWN.format('h')}, rng)", DOWN.format("h")),
        ["gibbs_step"],
        [mistakes.PROBABILITIES],
    ),
    "step keeps hidden probabilities": (
        changed(f"sample({UP.format('v')}, rng)", UP.format("v")),
        ["gibbs_step"],
        [mistakes.PROBABILITIES],
    ),
    "rounding": (
        with_body("gibbs_step", f"return {DOWN.format(UP.format('v') + '.round()')}.round()"),
        ["gibbs_step"],
        [mistakes.ALL_ALIKE],
    ),
    "inverted": (changed("p.shape) < p", "p.shape) > p"), ["gibbs_step"], [mistakes.INVERTED]),
    "shared draws": (changed("rng.random(p.shape)", "rng.random(p.shape[1])"), ["gibbs_step"], [mistakes.ALL_ALIKE]),
    "update's sign": (changed("+ rate *", "- rate *"), BOTH, [mistakes.UPDATE_SIGN]),
    "phases added": (
        changed("v - p_fantasy.T", "v + p_fantasy.T", "(v - fantasy)", "(v + fantasy)", "p_data - p", "p_data + p"),
        BOTH,
        [mistakes.PHASES_ADDED],
    ),
    "k - 1": (changed("range(k)", "range(k - 1)"), BOTH, [mistakes.ONE_STEP_SHORT]),
    "k - 1, but one at least": (changed("range(k)", "range(max(1, k - 1))"), BOTH, [mistakes.ONE_STEP_SHORT]),
    "k - 1, unset at k = 1": (
        with_body("cd_update", SAMPLED_FIRST_HIDDEN.replace("HK", "h").replace("(k)", "(1, k)")),
        ["cd_update"],
        [mistakes.ONE_STEP_SHORT],
    ),
    "k + 1": (changed("range(k)", "range(k + 1)"), BOTH, [mistakes.ONE_STEP_OVER]),
    "restart": (cd_step("gibbs_step(W, a, b, v, rng)"), ["cd_update"], [mistakes.RESTARTS]),
    "mean field": (cd_step(DOWN.format(UP.format("fantasy"))), ["cd_update"], [mistakes.PROBABILITIES]),
    "visible probabilities": (
        cd_step(DOWN.format(f"sample({UP.format('fantasy')}, rng)")),
        ["cd_update"],
        [mistakes.PROBABILITIES],
    ),
    "hidden probabilities": (
        cd_step(f"sample({DOWN.format(UP.format('fantasy'))}, rng)"),
        ["cd_update"],
        [mistakes.PROBABILITIES],
    ),
    "data's hidden": (changed(UP.format("fantasy"), "p_data"), BOTH, [mistakes.DATAS_HIDDEN]),
    "data's sampled hidden": (
        with_body("cd_update", SAMPLED_FIRST_HIDDEN.replace("HK", "h0")),
        ["cd_update"],
        [mistakes.DATAS_HIDDEN],
    ),
    "stale hidden": (
        with_body("cd_update", SAMPLED_FIRST_HIDDEN.replace("HK", "last")),
        ["cd_update"],
        [mistakes.STALE_HIDDEN],
    ),
    "no negative phase": (
        changed("    W = W + rate", "    fantasy, p_fantasy = 0 * fantasy, 0 * p_fantasy\n    W = W + rate"),
        BOTH,
        [mistakes.NO_NEGATIVE_PHASE],
    ),
    "no bias update": (changed("a + rate", "a + 0", "b + rate", "b + 0"), BOTH, ["no bias update (in a and b)"]),
    "no update of b": (changed("b + rate", "b + 0"), BOTH, ["no bias update (in b)"]),
    "no update of W": (changed("W + rate", "W + 0"), BOTH, [mistakes.NO_WEIGHT_UPDATE]),
    "sum": (changed(" / len(v)", "", ".mean(axis=0)", ".sum(axis=0)"), BOTH, [mistakes.SUMMED]),
    "sum in W": (changed(" / len(v)", ""), BOTH, [f"{mistakes.SUMMED.words} (in W)"]),
    "divided twice": (changed("+ rate *", "+ rate / len(v) *"), BOTH, [mistakes.DIVIDED_TWICE]),
    "no rate": (changed("+ rate *", "+"), BOTH, [mistakes.NO_RATE]),
    "gradient transposed": (changed("@ fantasy) / len(v)", "@ fantasy).T / len(v)"), BOTH, [mistakes.TRANSPOSED]),
    "update transposed": (
        with_body("cd_update", "W, a, b = right(W.T, a, b, v, k, rate, rng)\nreturn W.T, a, b"),
        ["cd_update"],
        [mistakes.TRANSPOSED],
    ),
    "two at once": (
        changed("range(k)", "range(k + 1)", "+ rate *", "- rate *"),
        BOTH,
        [mistakes.ONE_STEP_OVER, mistakes.UPDATE_SIGN],
    ),
    "PCD restarts": (changed(PCD_LOOP, f"    chains = v\n{PCD_LOOP}"), ["pcd_update"], [mistakes.NOT_PERSISTENT]),
    "PCD returns the data": (changed("rate), chains)", "rate), v)"), ["pcd_update"], [mistakes.NOT_PERSISTENT]),
    "old chains": (
        with_body("pcd_update", "return (*right(W, a, b, v, chains, k, rate, rng)[:3], chains)"),
        ["pcd_update"],
        [mistakes.OLD_CHAINS],
    ),
    "chains used early": (
        changed(PCD_LOOP, f"    old = chains\n{PCD_LOOP}", "v, chains, rate)", "v, old, rate)"),
        ["pcd_update"],
        [mistakes.CHAINS_USED_EARLY],
    ),
    "mean of logs": (changed(LOG_MEAN, "log_weights.mean()"), ["ais"], [mistakes.MEAN_OF_LOGS]),
    "no base": (changed("log_z_base + ", ""), ["ais"], [mistakes.NO_BASE]),
    "half the base": (changed(" + len(b) * np.log(2)", ""), ["ais"], [mistakes.NO_BASE]),
    "both of AIS": (
        changed("log_z_base + ", "", LOG_MEAN, "log_weights.mean()"),
        ["ais"],
        [mistakes.MEAN_OF_LOGS, mistakes.NO_BASE],
    ),
    "weights summed": (changed(" - np.log(runs)", ""), ["ais"], [mistakes.WEIGHTS_SUMMED]),
    "no Gibbs steps": (
        changed("        v = gibbs_step(c * W, a, c * b, v, rng)\n", ""),
        ["ais"],
        [mistakes.NO_ANNEALING],
    ),
    "exact sum": (with_body("ais", "return log_z(W, a, b)"), ["ais"], [mistakes.NOT_AN_ESTIMATE]),
    "AIS gives Z": (with_body("ais", "return np.exp(right(W, a, b, steps, runs, rng))"), ["ais"], [mistakes.NO_LOG]),
}

UNKNOWN = {
    "mean over hidden units": (changed(".sum(axis=1)", ".mean(axis=1)"), "free_energy"),
    "log base 10": (with_body("log_z", "return right(W, a, b) / np.log(10)"), "log_z"),
    "two steps": (with_body("gibbs_step", "return right(W, a, b, right(W, a, b, v, rng), rng)"), "gibbs_step"),
    "half the rate": (changed(CONTRAST, CONTRAST.replace("rate", "rate / 2")), "cd_update"),
    "first row only": (
        with_body("cd_update", "return right(W, a, b, np.tile(v[0], (len(v), 1)), k, rate, rng)"),
        "cd_update",
    ),
    "product of means": (
        changed(
            "(p_data.T @ v - p_fantasy.T @ fantasy) / len(v)",
            "(np.outer(p_data.mean(0), v.mean(0)) - np.outer(p_fantasy.mean(0), fantasy.mean(0)))",
        ),
        "pcd_update",
    ),
    "chain at full coldness": (changed("gibbs_step(c * W, a, c * b", "gibbs_step(W, a, b"), "ais"),
    "stops short": (changed("np.linspace(0, 1, steps + 1)", "np.arange(steps) / steps"), "ais"),
    "weights' sign": (changed("log_weights +=", "log_weights -="), "ais"),
    "nan": (with_body("ais", "return np.nan"), "ais"),
}


@pytest.mark.parametrize("path", RIGHT_ANSWERS, ids=lambda path: path.stem)
def test_right_answers_pass(path):
    assert marks_of(path) == {}


@pytest.mark.parametrize("name", PLANTED)
def test_a_planted_mistake_is_named(name, tmp_path):
    source, functions, expected = PLANTED[name]
    marks = marks_of(saved(tmp_path, source))
    words = "; ".join(getattr(mistake, "words", mistake) for mistake in expected)
    assert {function: marks.pop(function, "pass") for function in functions} == dict.fromkeys(functions, words)
    # Whatever else fails is told where the cause lies.
    if name not in ("inverted", "shared draws"):
        assert all(said.startswith("it calls ") and said.endswith(words) for said in marks.values()), marks


def test_every_named_mistake_is_planted():
    planted = [getattr(mistake, "words", mistake) for _, _, expected in PLANTED.values() for mistake in expected]
    named = [value.words for value in vars(mistakes).values() if isinstance(value, mistakes.Mistake) and value.step]
    assert [words for words in named if not any(said.startswith(words) for said in planted)] == []


@pytest.mark.parametrize("name", UNKNOWN)
def test_an_unknown_mistake_fails_with_what_was_expected(name, tmp_path):
    source, function = UNKNOWN[name]
    said = marks_of(saved(tmp_path, source))[function]
    assert said.startswith("expected ") and ", and got " in said


def test_a_mistake_of_its_own_is_named_although_a_function_that_it_calls_is_wrong(tmp_path):
    source = changed("sigmoid(v @ W.T + b)", "sigmoid(v @ W + b)", "range(k)", "range(k - 1)")
    assert marks_of(saved(tmp_path, source))["cd_update"] == mistakes.ONE_STEP_SHORT.words


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("raise NotImplementedError", "not written yet"),
        ("pass", "not written yet: it returns None"),
        ("return W", "expected it to return W, a, b, and got one value"),
        ("return W, a, b[:, None]", "expected b of shape (3,), and got shape (3, 1)"),
        ("return 'W', a, b", "expected numbers for W, and got a str"),
        ("return W, a, b", "W, a and b are returned as they came"),
        ("return 1 / 0", "it crashes: ZeroDivisionError: division by zero (line "),
    ],
)
def test_what_cannot_be_compared_is_described(body, said, tmp_path):
    marks = marks_of(saved(tmp_path, with_body("cd_update", body)))
    assert list(marks) == ["cd_update"] and marks["cd_update"].startswith(said)


def test_the_exact_values_are_those_of_the_reference_files():
    cases = [json.loads(path.read_text()) for path in (ROOT / "tests/fixtures/reference").glob("*.json")]
    cases = [case for case in cases if "model" in case and "steps" in case]
    assert cases
    for case in cases:
        model = exact.Model.of(*(case["model"][name] for name in TENSORS))
        data = Spread.evenly(np.array([list(row) for row in case["data"]], dtype=float))
        assert exact.log_z(*model) == pytest.approx(case["log_z"])
        for step in case["steps"]:
            for name, part in zip(TENSORS, Rule(Chain(model)).gradient(data, data, step["k"])):
                assert part == pytest.approx(np.array(step["expected_cd_gradient"][name]), abs=1e-9)


@pytest.mark.parametrize("is_persistent", [False, True])
def test_every_known_mistake_is_twice_the_tolerance_from_the_right_rule(is_persistent):
    right, *wrong = (
        np.concatenate([part.ravel() for part in sampling.gradients(rule, sampling.SLOW, [1, 3], is_persistent)])
        for rule in rules(sampling.SLOW.model, is_persistent)
        if len(rule.mistakes) < 2
    )
    assert min(np.abs(gradient - right).max() for gradient in wrong) > 2 * sampling.TOLERANCE


@pytest.mark.parametrize("name", ["solution", "float32"])
def test_right_annealing_is_five_standard_deviations_inside_its_tolerances(name):
    """The other statistical checks have Hoeffding's bound."""
    path = next(path for path in RIGHT_ANSWERS if path.stem == name)
    ais, rng = Submission(path, CHECKS).names["ais"], np.random.default_rng(1)
    np.random.seed(1)
    for model, steps, runs, tolerance in (annealing.SHORT, annealing.LONG):
        errors = np.array([ais(*model, steps, runs, rng) for _ in range(30)]) - exact.log_z(*model)
        assert abs(errors.mean()) + 5 * errors.std() < tolerance
