/** Updates per second. `auto` starts slowly enough to follow by eye and then gathers speed; `story` takes longer over it. */
export type Pace = number | 'auto' | 'story' | 'max';

export function updatesPerSecond(pace: Pace, updatesDone: number): number {
  if (pace === 'max') return Infinity;
  if (pace === 'story') return Math.max(9, 0.36 * updatesDone);
  return pace === 'auto' ? Math.max(1.5, 0.85 * (updatesDone - 3)) : pace;
}

/** Lets waiting messages in. A zero timer would be slowed to 4 ms, and to a second in a background tab. */
export function breathe(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(undefined);
  });
}

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
