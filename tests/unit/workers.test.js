// The one way to use a worker, the queries that ask it, and the scheduler that shares the cores.
import { expect, test, vi } from 'vitest';
import { wasStopped } from '../../www/engine/lifetime.ts';
import { breathe } from '../../www/engine/pace.ts';
import { workerDied } from '../../www/engine/problems.ts';
import { compileModule } from '../../www/engine/wasm.ts';
import { openWorker } from '../../www/engine/worker.ts';
import { Pending } from '../../www/state/pending.ts';
import { Query } from '../../www/state/query.ts';
import { Scheduler } from '../../www/state/scheduler.ts';
import { workersNamed } from './platform.js';

const landscapeArguments = async () => [await compileModule('extras')];

function gate() {
  let open;
  return Object.assign(new Promise((resolve) => (open = resolve)), { open });
}

test('a worker starts with its first call, and its calls end with its lifetime', async () => {
  const life = new AbortController();
  const service = openWorker('small-models', life.signal, landscapeArguments);
  await breathe();
  expect(workersNamed('small-models')).toHaveLength(0);
  expect((await service.cost(15, 16)).picture.terms).toBe(2 ** 16);
  const inHand = service.cost(15, 16);
  life.abort();
  for (const call of [inHand, service.cost(15, 16)]) expect(await call.catch(wasStopped)).toBe(true);
  expect(workersNamed('small-models')).toHaveLength(0);
});

test('a failed download is tried again, and a death is final', async () => {
  const getArguments = vi.fn(landscapeArguments).mockRejectedValueOnce(new Error('no network'));
  const service = openWorker('small-models', new AbortController().signal, getArguments);
  await expect(service.cost(15, 16)).rejects.toThrow('no network');
  await service.cost(15, 16);
  workersNamed('small-models')[0].kill();
  expect(await service.cost(15, 16).catch(workerDied)).toBe(true);
});

test('a query asks one question at a time, and skips those that were overtaken', async () => {
  const [pending, first, asked, onError] = [new Pending(), gate(), [], vi.fn()];
  const query = new Query(pending, new AbortController().signal, { onError });
  const question = (name) => async (overtaken) => {
    asked.push(name);
    await first;
    overtaken.throwIfAborted();
    return name;
  };
  query.ask(question('a'));
  await breathe();
  for (const name of ['b', 'c']) query.ask(question(name));
  expect([asked, pending.isIdle.value]).toEqual([['a'], false]);
  first.open();
  await expect.poll(() => pending.isIdle.value).toBe(true);
  expect([asked, query.answer.value, onError.mock.calls]).toEqual([['a', 'c'], 'c', []]);

  query.ask(() => Promise.reject(new Error('no answer')));
  await expect.poll(() => onError.mock.calls.length).toBe(1);
  expect([query.answer.value, query.error.value.message]).toEqual(['c', 'no answer']);
});

test.each([
  [2, 0, 2],
  [2, 1, 1],
  [2, 4, 1],
  [8, 2, 5],
])('%i cores with %i busy trainers measure %i things at once', async (cores, trainers, expected) => {
  const [scheduler, work] = [new Scheduler(cores, () => trainers), vi.fn(gate)];
  for (let job = 0; job < 10; job++) void scheduler.run(() => 'asked', work);
  await breathe();
  expect(work).toHaveBeenCalledTimes(expected);
});

test('the present goes before the past, unless the past has waited long', async () => {
  const clock = vi.spyOn(performance, 'now').mockReturnValue(0);
  const [scheduler, busy, order] = [new Scheduler(1, () => 0), gate(), []];
  const job = (name, priority) =>
    scheduler.run(
      () => priority,
      async () => order.push(name),
    );
  const jobs = [
    scheduler.run(
      () => 'asked',
      () => busy,
    ),
    job('old past', 'past'),
  ];
  clock.mockReturnValue(5000);
  jobs.push(job('spare', 'spare'), job('past', 'past'), job('present', 'present'));
  busy.open();
  await Promise.all(jobs);
  clock.mockRestore();
  expect(order).toEqual(['old past', 'present', 'past', 'spare']);
});
