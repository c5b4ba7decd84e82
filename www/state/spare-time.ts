// What the page does beside training gives way when the trainer wants all the time that it can get.
import { sleep } from '../engine/pace.ts';
import type { Run } from './run.ts';

/** The share of the time spent in updates, above which it is no longer the pace that holds training back. */
const FLAT_OUT_SHARE = 0.6;
/** One each for training, drawing and measuring. */
const ENOUGH_CORES = 3;
const POLL_MILLISECONDS = 20;
const LONGEST_REST_MILLISECONDS = 500;

const efforts = new WeakMap<Run, { share: number }>();
let measurementsInHand = 0;
let restingUntil = 0;

function followEffort(run: Run): { share: number } {
  const effort = { share: 0 };
  let before = { seconds: run.progress.peek().seconds, time: -Infinity };
  run.progress.subscribe(({ seconds }) => {
    const time = performance.now();
    effort.share = (1000 * (seconds - before.seconds)) / (time - before.time);
    before = { seconds, time };
  });
  efforts.set(run, effort);
  return effort;
}

export function isFlatOut(run: Run): boolean {
  const { share } = efforts.get(run) ?? followEffort(run);
  return share > FLAT_OUT_SHARE && run.activity.peek() !== 'paused';
}

export function isShortOfCores(run: Run): boolean {
  return isFlatOut(run) && navigator.hardwareConcurrency < ENOUGH_CORES;
}

/** While cores are short, measurements take turns, and leave half of their core for drawing. */
export async function inSpareTime<Result>(run: Run, measure: () => Promise<Result>): Promise<Result> {
  while (isShortOfCores(run) && (measurementsInHand > 0 || performance.now() < restingUntil)) {
    await sleep(POLL_MILLISECONDS);
  }
  const start = performance.now();
  measurementsInHand++;
  try {
    return await measure();
  } finally {
    measurementsInHand--;
    restingUntil = performance.now() + Math.min(performance.now() - start, LONGEST_REST_MILLISECONDS);
  }
}
