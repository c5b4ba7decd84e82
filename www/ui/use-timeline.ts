// How a screen lets its panels be recorded.
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Run } from '../state/run/run.ts';
import type { Timeline } from '../state/workspace.ts';
import { useWorkspace } from './context.ts';

const MAX_UPDATES = 1e9;

export function useTimeline(describe: () => Timeline): void {
  const [{ timeline }, latest] = [useWorkspace(), useRef(describe)];
  latest.current = describe;
  useLayoutEffect(() => {
    const offered = (timeline.value = () => latest.current());
    return () => {
      if (timeline.peek() === offered) timeline.value = undefined;
    };
  }, [timeline]);
}

/** `stop` ends whatever else would move the runs. */
export function useRunTimeline(runs: readonly Run[], stop?: () => void): void {
  useTimeline(() => ({
    position: runs[0]?.position.peek() ?? 0,
    most: MAX_UPDATES,
    async goTo(update) {
      stop?.();
      await Promise.all(runs.map((run) => run.seek(update)));
    },
  }));
}
