// How the update rule is written for a run's settings: only the terms that are switched on.
import { methodSpec, type Settings } from '#engine';

/** The step is then just the gradient times the rate. Centring does not count, since it is part of the gradient. */
export function isPlainStep({ momentum, weightDecay }: Settings): boolean {
  return momentum === 0 && weightDecay === 0;
}

/** What ΔW equals. */
export function stepFormula({ momentum, weightDecay }: Settings): MathMl {
  if (!momentum) return weightDecay ? tex`\eta\,(G - d\,W)` : tex`\eta\,G`;
  return weightDecay ? tex`m\,\Delta W' + \eta\,(G - d\,W)` : tex`m\,\Delta W' + \eta\,G`;
}

export function positiveFormula({ centring }: Settings): MathMl {
  return centring
    ? tex`\data{\langle \tilde h\,\tilde v \rangle_\text{data}}`
    : tex`\data{\langle h\,v \rangle_\text{data}}`;
}

/** Only the exact method averages over the model itself. */
export function negativeFormula({ centring, method }: Settings): MathMl {
  if (methodSpec(method).origin === 'model') {
    return centring
      ? tex`\fantasy{\langle \tilde h\,\tilde v \rangle_\text{model}}`
      : tex`\fantasy{\langle h\,v \rangle_\text{model}}`;
  }
  return centring
    ? tex`\fantasy{\langle \tilde h\,\tilde v \rangle_\text{fantasy}}`
    : tex`\fantasy{\langle h\,v \rangle_\text{fantasy}}`;
}
