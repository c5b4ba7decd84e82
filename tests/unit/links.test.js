import { expect, test, vi } from 'vitest';
import { readHistory, writeHistory } from '../../www/engine/history-file.ts';
import { lineupFromParams, lineupToParams } from '../../www/state/compare/lineup.ts';
import { readAddress, withLength, writeHash } from '../../www/engine/link/address.ts';
import { planFromParams, planToParams } from '../../www/engine/link/plan-params.ts';
import { inWidestGap, withPoint } from '../../www/state/run/points.ts';

const defined = (params) => JSON.parse(JSON.stringify(params));

test.each([
  ['', '', 'watch', '', {}],
  ['#k=2', '', 'watch', '', { k: '2' }],
  ['#/?k=2', '', 'watch', '', { k: '2' }],
  ['', '?k=2', 'watch', '', { k: '2' }],
  ['#/lessons/cd-k?step=2&utm_source=mail', '?lang=en&fbclid=x', 'lessons', 'cd-k', { lang: 'en', step: '2' }],
])('the address %j with %j is read', (hash, search, screen, detail, params) => {
  expect(readAddress(hash, search)).toEqual({ route: { screen, detail }, params, isCut: false });
});

test('a shared link knows that it was cut short, wherever the cut is', () => {
  const params = { hidden: '6', changes: '5:rate=0.25', at: '12' };
  const link = writeHash({ screen: 'train', detail: '' }, withLength(params));
  expect(readAddress(link.replace(':rate=', '%3Arate%3D'))).toMatchObject({ params, isCut: false });
  for (let end = link.indexOf('&'); end < link.length; end++) {
    const cut = readAddress(link.slice(0, end));
    expect(cut.isCut).toBe(true);
    expect(params).toMatchObject(cut.params);
  }
});

test('a plan and a lineup come back from their parameters', () => {
  const run = { method: 'pcd', hidden: '64', changes: '120:k=5,rate=0.05;300:k=1' };
  expect(defined(planToParams(planFromParams(run, expect.fail)))).toEqual({ ...run, engine: '2' });
  const race = { rate: '0.5', runs: 'data=own:a%2Cb;data=mnist' };
  expect(lineupFromParams(race, expect.fail)[0].settings.data).toBe('own:a,b');
  expect(defined(lineupToParams(lineupFromParams(race, expect.fail)))).toEqual({ ...race, engine: '2' });
});

test('each bad parameter is reported, and the good ones are kept', () => {
  const onError = vi.fn();
  const plan = planFromParams({ k: '0', hidden: '9', changes: '5:k' }, onError);
  expect(plan).toMatchObject({ settings: { k: 1, hidden: 9 }, changes: [] });
  expect(onError.mock.calls.map(([{ message }]) => message.split(' ')[0])).toEqual(['k', 'changes']);
});

test('a history keeps numbers that JSON has no words for, and a damaged one costs only itself', () => {
  const history = readHistory(
    writeHistory({ furthest: 9, points: [{ update: 3, seconds: Infinity }, null], gaps: [2, 'x'] }),
  );
  expect(history).toMatchObject({ furthest: 9, points: [{ update: 3, seconds: Infinity, k: NaN }], gaps: [2] });
  expect(readHistory('{"points":[')).toEqual({
    furthest: 0,
    points: [],
    likelihoods: [],
    gaps: [],
    abandoned: [],
    above: [],
  });
});

test('a chart is filled in where it is emptiest, and thinned without losing its ends', () => {
  expect(inWidestGap([1, 30, 900], [{ update: 0 }, { update: 1000 }])).toBe(30);
  let points = [];
  for (let update = 0; update <= 1000; update++) points = withPoint(points, { update });
  expect([points.length, points[0], points[1], points.at(-1)]).toEqual([
    400,
    { update: 0 },
    { update: 1 },
    { update: 1000 },
  ]);
});
