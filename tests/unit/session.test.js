// The screen says what is so, however quickly the user acts.
import { expect, test } from 'vitest';
import { SMALL, smallLink, Tab, uninterrupted } from './browser.js';

const FAR = 20_000;

test.each(['loading', 'replaying'])('a setting typed while a link is %s holds from its target on', async (moment) => {
  const tab = await new Tab().load(smallLink());
  tab.open(smallLink({ changes: `${FAR - 10}:k=2`, at: FAR }));
  if (moment === 'replaying') await tab.until(() => tab.updates > 0);
  expect(tab.updates).toBeLessThan(FAR - 10);
  await tab.session.apply({ rate: 0.5 });
  await tab.settled();
  expect(tab.hash).toContain(`changes=${FAR - 10}:k=2;${FAR}:rate=0.5`);
  await tab.trainTo(FAR + 2);
  expect(await tab.run.ask('model')).toEqual(
    await uninterrupted(SMALL, [{}, FAR - 10], [{ k: 2 }, FAR], [{ rate: 0.5 }, FAR + 2]),
  );
});

test('the pace does not slow a replay', async () => {
  const tab = await new Tab().load(smallLink());
  tab.open(smallLink({ at: FAR }));
  await tab.until(() => tab.updates > 0);
  // At this pace the rest would take hours.
  tab.session.params.pace.value = '1';
  await tab.settled();
  expect(tab.updates).toBe(FAR);
});

test('a change that the trainer has not confirmed yet goes into the new run', async () => {
  const tab = await new Tab().load(smallLink());
  await Promise.all([tab.session.apply({ k: 7 }), tab.session.apply({ hidden: 5 })]);
  await tab.settled();
  expect(tab.run.settings.value).toMatchObject({ k: 7, hidden: 5 });
});

test('a refused method is taken back, and the refusal says what would work', async () => {
  const tab = await new Tab().load(smallLink({ data: 'bars-and-stripes-5', hidden: 30 }));
  await expect(tab.session.apply({ method: 'exact' })).rejects.toThrow(/20 hidden units/);
  expect(tab.session.settings.value.method).toBe('pcd');
});

test('a step that is asked for while a run loads is made by that run', async () => {
  const tab = await new Tab().load(smallLink());
  tab.session.reset();
  tab.session.step();
  await tab.settled();
  expect(tab.updates).toBe(1);
});

test('notices go with their causes', async () => {
  const tab = await new Tab().load(smallLink());
  await tab.trainTo(5);
  await tab.load(smallLink({ k: 'many', pace: 'warp' }));
  expect(tab.errors).toEqual([expect.stringContaining('pace must be'), expect.stringContaining('k must be')]);
  await tab.resume(tab.notice('last-run').record);
  expect(tab.errors).toEqual([expect.stringContaining('pace must be')]);
  tab.session.params.pace.value = '10';
  expect(tab.errors).toEqual([]);

  tab.open(smallLink({ engine: 1 }));
  await tab.settled();
  expect(tab.notice('other-engine')).toBeDefined();
  tab.session.reset();
  await tab.settled();
  expect(tab.notice('other-engine')).toBeUndefined();
});

test('hide goes when the address no longer has it, and the language stays', async () => {
  const tab = await new Tab().load(smallLink({ hide: 'weights', lang: 'zh-CN' }));
  expect(tab.page.focus.isOffered('weights')).toBe(false);
  tab.open(smallLink());
  expect(tab.page.focus.isOffered('weights')).toBe(true);
  expect(tab.hash).toContain('lang=zh-CN');
});

test('a link that cannot be opened leaves the run, and the address goes back to it', async () => {
  const tab = await new Tab().load(smallLink({ at: 3 }));
  tab.open('#/train?data=bars-and-str');
  await tab.settled();
  expect(tab.errors).toEqual([expect.stringContaining('no data set called')]);
  expect([tab.updates, tab.hash]).toEqual([3, expect.stringMatching(/data=bars-and-stripes-3.*hidden=4/)]);
});

test('a recipe without a length is paced to be watched, even after one at full speed', async () => {
  const tab = await new Tab().load(smallLink({ until: 7 }));
  await tab.session.followRecipe('bars');
  expect(tab.session.pace).toBe('auto');
  expect(tab.session.nextStop(tab.run)).toBe(Infinity);
});
