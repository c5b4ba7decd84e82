// A run's health, for the Inspect screen, the API and the end of `train`.
import type { HealthReport, Trouble } from '#engine';
import type { Controller } from './controller.ts';
import { withLifetime } from './lifetime.ts';
import { settingsAfter } from './schedule.ts';
import type InspectingService from './services/inspecting.ts';
import type { PreparedData } from './services/training.ts';
import { compileModule } from './wasm.ts';
import { openWorker, type Service } from './worker.ts';

export type Health = Pick<HealthReport, 'fit' | 'troubles' | 'remedy'>;

/** These only say what was found. What to do about it depends on the whole run, and is the report's `remedy`. */
export const WARNINGS: Record<Trouble, string> = {
  worse: 'The model fits the data worse than independent pixels would.',
  stalled: 'The model is hardly better than independent pixels.',
  'huge-weights': 'The weights have exploded.',
  faded: 'The rate has faded to zero, so nothing more is learnt.',
  'large-steps': 'Each step rewrites much of what was learnt.',
  'small-steps': 'The weights have all but stopped.',
  dead: 'Many hidden units never come on.',
  saturated: 'Many hidden units never go off.',
  collapsed: 'The particles have bunched together.',
  stuck: 'The chains no longer leave the data, so CD cannot see what is still wrong.',
  'easy-noise': 'The noise is so easy to tell from the data that NCE has little left to learn from.',
  astray: 'The model prefers pictures of its own to the data.',
  overfitting: 'The model prefers the rows that it has seen to new ones.',
};

export function openInspector({ training, heldOut }: PreparedData, lifetime: AbortSignal): Service<InspectingService> {
  return openWorker<typeof InspectingService>('inspecting', lifetime, async () => [
    await compileModule('extras'),
    training,
    heldOut,
  ]);
}

export async function healthOf({ ask, training, schedule }: Controller, owner: AbortSignal): Promise<Health> {
  const [state, window] = await Promise.all([ask('runState', true, true), ask('updateWindow')]);
  const { report } = await withLifetime(
    (lifetime) => openInspector(training.data, lifetime).checkup(state, window, settingsAfter(schedule, Infinity)),
    owner,
  );
  return { fit: report.fit, troubles: report.troubles, remedy: report.remedy };
}
