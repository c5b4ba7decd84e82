// What the Health view would say of a run, as lines for the terminal.
import type { Trainer } from '../api/trainer.ts';
import { WARNINGS, type Health } from '../engine/health.ts';
import { onAbort } from '../engine/lifetime.ts';
import { flagFor } from './setting-flags.ts';
import { tell } from './terminal.ts';

const PATIENCE_MILLISECONDS = 3000;

/** The model is saved by now. So Ctrl-C skips the check, which is slow for a large model, and a failure is only noted. */
export async function checkHealth(trainer: Trainer, interruption: AbortSignal): Promise<Health | undefined> {
  onAbort(interruption, () => trainer.close());
  const timer = setTimeout(() => tell("checking the run's health; Ctrl-C skips this"), PATIENCE_MILLISECONDS);
  try {
    return await trainer.health();
  } catch (error) {
    if (!interruption.aborted) tell(`note: the run's health could not be checked: ${(error as Error).message}`);
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}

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
