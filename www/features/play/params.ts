// The Play screen's part of the link.
import { signal } from '@preact/signals';
import { linkChoice, linkParam } from '../../state/link-param.ts';
import { paramsOf, whenOpened } from '../../state/link.ts';
import { report } from '../../state/notices.ts';
import { linkError } from '../../state/link-problems.ts';

const SCOPE = 'play';
export const TEMPERATURES = { min: 0.25, max: 2 };

export const params = {
  view: linkChoice(SCOPE, 'view', ['draw', 'repair', 'dream', 'units']),
  model: linkChoice(SCOPE, 'model', ['pcd', 'cd', 'train']),
  example: linkParam(SCOPE, 'example', 5, { kind: 'whole', min: 0, max: 99 }),
  region: linkChoice(SCOPE, 'region', ['bottom', 'left', 'middle', 'scattered', 'none']),
  damage: linkChoice(SCOPE, 'damage', ['erase', 'corrupt']),
  start: linkChoice(SCOPE, 'start', ['noise', 'data']),
  temperature: linkParam(SCOPE, 'temperature', 1, { kind: 'number', ...TEMPERATURES }),
  show: linkChoice(SCOPE, 'show', ['probabilities', 'samples']),
  seed: linkParam(SCOPE, 'seed', 1, { kind: 'whole', min: 0, max: 2 ** 32 - 1 }),
};

/** Rises whenever a link is opened, when all that was done by hand starts again. */
export const openings = signal(0);

function reportUnknown(): void {
  for (const name of Object.keys(paramsOf(SCOPE)).filter((name) => !Object.hasOwn(params, name))) {
    report(linkError({ code: 'unknown-parameter', name, known: Object.keys(params) }));
  }
}

whenOpened(SCOPE, () => {
  openings.value = openings.peek() + 1;
  reportUnknown();
});
reportUnknown();
