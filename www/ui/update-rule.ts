// How the update rule is written for a run's settings: only the terms that are switched on.
import { methodSpec, type Method, type Settings } from '#engine';
import { hasWeights } from './weighted-particles.ts';

/** The step is then just the gradient times the rate. Centring does not count, since it is part of the gradient. */
export function isPlainStep({ momentum, weightDecay }: Settings): boolean {
  return momentum === 0 && weightDecay === 0;
}

/** What ΔW equals. */
export function stepFormula({ momentum, weightDecay }: Settings): MathMl {
  if (!momentum) return weightDecay ? tex`\eta\,(G - d\,W)` : tex`\eta\,G`;
  return weightDecay ? tex`m\,\Delta W' + \eta\,(G - d\,W)` : tex`m\,\Delta W' + \eta\,G`;
}

export function positiveFormula({ centring, method }: Settings): MathMl {
  if (hasWeights({ method })) {
    return centring
      ? tex`\data{\langle w\,\tilde h\,\tilde v \rangle_\text{data}}`
      : tex`\data{\langle w\,h\,v \rangle_\text{data}}`;
  }
  return centring
    ? tex`\data{\langle \tilde h\,\tilde v \rangle_\text{data}}`
    : tex`\data{\langle h\,v \rangle_\text{data}}`;
}

/** Only the exact method averages over the model itself. */
export function negativeFormula({ centring, method }: Settings): MathMl {
  if (hasWeights({ method })) {
    return centring
      ? tex`\fantasy{\langle w\,\tilde h\,\tilde v \rangle_\text{fantasy}}`
      : tex`\fantasy{\langle w\,h\,v \rangle_\text{fantasy}}`;
  }
  if (methodSpec(method).origin === 'model') {
    return centring
      ? tex`\fantasy{\langle \tilde h\,\tilde v \rangle_\text{model}}`
      : tex`\fantasy{\langle h\,v \rangle_\text{model}}`;
  }
  return centring
    ? tex`\fantasy{\langle \tilde h\,\tilde v \rangle_\text{fantasy}}`
    : tex`\fantasy{\langle h\,v \rangle_\text{fantasy}}`;
}

const GAIN = tex`g = F(\data{v}) - F(\fantasy{v'})`;
const WEIGHTS: Partial<Record<Method, MathMl[]>> = {
  pl: [GAIN, tex`\fantasy{w} = \sigma(g)`],
  rm: [GAIN, tex`\fantasy{w} = 2\,\sigma(g)^2\,(1 - \sigma(g))`],
  mpf: [GAIN, tex`\fantasy{w} = \tfrac12 \exp(\min(g/2,\,5))`],
  nce: [tex`t = -F(v) - c - \log Q(v)`, tex`\data{w} = \sigma(-t), \quad \fantasy{w} = \sigma(t)`],
};

/** How the particles get their weights w. Nothing for a method whose particles all count the same. */
export function weightFormulas({ method }: Pick<Settings, 'method'>): MathMl[] {
  return WEIGHTS[method] ?? [];
}
