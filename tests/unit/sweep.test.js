import { expect, test } from 'vitest';
import { Sweep } from '../../www/state/compare/sweep.ts';
import { Tab } from './browser.js';

test.each([
  ['fadeFrom=5000&fadeTo=20000', 100_000, { fadeFrom: 25_000, fadeTo: 100_000 }],
  ['fadeTo=20000', 500, { fadeTo: 500 }],
  ['fadeTo=1000', 30_000, { fadeTo: 30_000 }],
  ['fadeTo=50000', 30_000, { fadeTo: 50_000 }],
  ['rate=1', 30_000, { fadeTo: 0 }],
])('with %s, a sweep of 20,000 updates that is set to %i learns to its end', async (query, updates, fading) => {
  const tab = await new Tab().load('#/train?data=xor');
  tab.open(`#/sweep?data=xor&until=20000&${query}`);
  const sweep = tab.page.workspace.get(Sweep);
  sweep.setLength(updates);
  expect(sweep.trials.value[0][0]).toMatchObject({ updates, settings: fading });
});
