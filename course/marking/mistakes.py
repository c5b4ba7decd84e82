"""The mistakes that have a name, and the step of a lesson that explains each.

The words are ASCII, so that any terminal and any spreadsheet can show them.
"""

from __future__ import annotations

from typing import NamedTuple

CONDITIONALS = "energy?step=3"
FREE_ENERGY = "energy?step=4"
PARTITION_FUNCTION = "partition-function?step=1"
UPDATE_RULE = "two-phases?step=4"
GIBBS_SAMPLING = "sampling?step=1"
ALGORITHM = "cd-k?step=4"
PERSISTENT_CHAINS = "when-cd-misleads?step=2"
ANNEALING = "estimating-z?step=3"
MEAN_WEIGHT = "estimating-z?step=4"


class Mistake(NamedTuple):
    words: str
    step: str = ""


class Wrong(Exception):
    """Ends a function's check."""

    def __init__(self, *mistakes: Mistake) -> None:
        super().__init__()
        self.mistakes = tuple(dict.fromkeys(mistakes))


NOT_WRITTEN = Mistake("not written yet")

TRANSPOSED = Mistake("W is transposed: it has a row for each hidden unit", CONDITIONALS)
INPUT_SIGN = Mistake("wrong sign inside the sigmoid: a larger input makes a unit likelier to be on", CONDITIONALS)
BIAS_LEFT_OUT = Mistake("the bias is left out of the input", CONDITIONALS)
OTHER_BIAS = Mistake("the other layer's bias is used: a is the visible one, and b the hidden one", CONDITIONALS)
NO_SIGMOID = Mistake("the sigmoid is left out", CONDITIONALS)

ENERGY_SIGN = Mistake("wrong sign: the minus covers both terms of the free energy", FREE_ENERGY)
NO_VISIBLE_TERM = Mistake("the term of the visible biases is left out", FREE_ENERGY)
SOFTPLUS_OVERFLOWS = Mistake("the softplus overflows for large inputs: use np.logaddexp(0, x)", FREE_ENERGY)
LOG_Z_SIGN = Mistake("wrong sign: Z is the sum of exp(-F)", PARTITION_FUNCTION)
NO_LOG = Mistake("this is Z, and not log Z", PARTITION_FUNCTION)

PROBABILITIES = Mistake("probabilities in place of samples in the chain: draw 0 or 1 in both layers", GIBBS_SAMPLING)
ALL_ALIKE = Mistake("equal rows all end alike: they are rounded, or they share their random numbers", GIBBS_SAMPLING)
INVERTED = Mistake("the draw is the wrong way round: a unit is on if the random number is below p", GIBBS_SAMPLING)
ONE_STEP_SHORT = Mistake("the chain runs k - 1 steps, and not k", ALGORITHM)
ONE_STEP_OVER = Mistake("the chain runs k + 1 steps, and not k", ALGORITHM)
RESTARTS = Mistake("the chain restarts at each step, or ignores k: it ends one step from its start", ALGORITHM)

DATAS_HIDDEN = Mistake("the negative phase uses the data's hidden units, and not the fantasy's own", ALGORITHM)
STALE_HIDDEN = Mistake("the negative phase uses hidden units from before the last step", ALGORITHM)
NO_NEGATIVE_PHASE = Mistake("the negative phase is left out", UPDATE_RULE)
PHASES_ADDED = Mistake("wrong sign: the negative phase is added, and not taken away", UPDATE_RULE)
UPDATE_SIGN = Mistake("wrong sign: add rate * (data - fantasy)", UPDATE_RULE)
SUMMED = Mistake("a sum over the rows in place of their mean", UPDATE_RULE)
DIVIDED_TWICE = Mistake("the mean is divided by the number of rows once more", UPDATE_RULE)
NO_RATE = Mistake("the update is not multiplied by the rate", UPDATE_RULE)
NO_BIAS_UPDATE = Mistake("no bias update", UPDATE_RULE)
NO_WEIGHT_UPDATE = Mistake("the weights are not updated", UPDATE_RULE)

NOT_PERSISTENT = Mistake("the chains restart at the data: PCD goes on from the chains it is given", PERSISTENT_CHAINS)
OLD_CHAINS = Mistake("the chains are returned as they came: return them after their k steps", PERSISTENT_CHAINS)
CHAINS_USED_EARLY = Mistake("the negative phase uses the chains before their k steps", PERSISTENT_CHAINS)

MEAN_OF_LOGS = Mistake("the mean of the log-weights: take the log of the mean of the weights", MEAN_WEIGHT)
NO_BASE = Mistake("the base's log Z is left out, or a part of it: the weights give only Z / Z_base", MEAN_WEIGHT)
WEIGHTS_SUMMED = Mistake("a sum of the weights in place of their mean: take away log(runs)", MEAN_WEIGHT)
NO_ANNEALING = Mistake("far too low on a larger model, as when the runs take no Gibbs steps while they cool", ANNEALING)
NOT_AN_ESTIMATE = Mistake("this is the exact sum, and not an estimate by annealing", ANNEALING)
