// A change after a rewind starts a new branch, and the old one is kept as a run of its own.
import { expect, test, vi } from 'vitest';
import { Trainer } from '#engine';
import { pcdFrom } from '../../www/features/watch/persistent-ending.ts';
import { recordText } from '../../www/ui/text/records.ts';
import { SMALL, trained, uninterrupted } from './browser.js';

async function branched() {
  const tab = await trained(10);
  await tab.session.apply({ method: 'pt' });
  await tab.trainTo(40);
  await tab.run.seek(20);
  await tab.settled();
  await tab.session.apply({ k: 3 });
  await tab.trainTo(30);
  return tab;
}

test('the old branch is listed under its last method, and opens with its weights and no replay', async () => {
  const tab = await branched();
  const old = (await tab.kept()).find(({ runs }) => runs[0].at === 40);
  expect(recordText.describe(old)).toContain('PT');
  const advance = vi.spyOn(Trainer.prototype, 'advance');
  await tab.resume(old);
  expect(advance).not.toHaveBeenCalled();
  advance.mockRestore();
  expect(tab.updates).toBe(40);
  expect(await tab.run.ask('model')).toEqual(await uninterrupted(SMALL, [{}, 10], [{ method: 'pt' }, 40]));
});

test("the old branch's dashed line is still there after Resume", async () => {
  const tab = await branched();
  const dashed = tab.run.measurements.abandoned.value.map(({ update }) => update);
  expect(dashed.at(-1)).toBe(40);
  await tab.load();
  await tab.resume(tab.notice('last-run').record);
  expect(tab.run.measurements.abandoned.value.map(({ update }) => update)).toEqual(dashed);
});

test('a new run does not inherit a change that nobody asked for', async () => {
  const tab = await trained(5, { method: 'cd' });
  const before = tab.session.settings.value;
  await tab.run.change(pcdFrom(5, before), { isAsked: false });
  await tab.session.apply({ k: 4 });
  tab.session.reset();
  await tab.settled();
  expect(tab.session.settings.value).toEqual({ ...before, k: 4 });
});
