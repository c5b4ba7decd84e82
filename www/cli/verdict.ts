// What the Health view would say of a run, as lines for the terminal.
import { WARNINGS, type Health } from '../engine/health.ts';
import { flagFor } from './setting-flags.ts';

export function describeHealth({ fit, troubles, remedy }: Health): string[] {
  const { value, kind } = fit.logLikelihood;
  // A recipe is meant to end with its rate at zero.
  const warnings = troubles.filter((trouble) => trouble !== 'faded').map((trouble) => `warning: ${WARNINGS[trouble]}`);
  const flags = remedy?.map(([name, text]) => `--${flagFor(name)} ${text}`).join(' ');
  return [
    `log-likelihood of the training rows: ${value.toFixed(2)} nats, ${kind === 'exact' ? 'exact' : 'upper bound'}` +
      ` (independent pixels: ${fit.independent.toFixed(2)})`,
    ...warnings,
    ...(flags ? [`to do better, train again with ${flags}`] : []),
  ];
}
