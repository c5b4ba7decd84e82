import { expect, onTestFinished, test, vi } from 'vitest';
import { Rounds } from '../../www/state/compare/rounds.ts';

/** The updates in the last of 40 rounds, for a run whose every answer takes a second to arrive. */
async function lastRound(secondsPerUpdate) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'performance'] });
  onTestFinished(() => vi.useRealTimers());
  const progress = { value: { updates: 0, seconds: 0 } };
  let more;
  const play = async (_, { updates }) => {
    more = updates - progress.value.updates;
    await new Promise((resolve) => setTimeout(resolve, 1000));
    progress.value = { updates, seconds: updates * secondsPerUpdate };
  };
  const rounds = new Rounds([{ progress, play }]);
  for (let round = 0; round < 40; round++)
    await Promise.all([rounds.next('updates', Infinity), vi.runAllTimersAsync()]);
  return more;
}

test('on a busy machine a race still makes as many updates in a round as take a quarter of a second', async () => {
  expect(await lastRound(0.004)).toBe(63);
});
