/** Updates per second. `auto` starts slowly enough to follow by eye and then gathers speed. */
export type Pace = number | 'auto' | 'max';

export function updatesPerSecond(pace: Pace, updatesDone: number): number {
  if (pace === 'max') return Infinity;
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
