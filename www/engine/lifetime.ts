// Whatever runs in the background is given an AbortSignal by its owner, and ends when that aborts.

/** A lifetime that can be ended by itself, and ends with its parent at the latest. */
export function lifetimeWithin(parent: AbortSignal | undefined): AbortController {
  const child = new AbortController();
  if (parent?.aborted) child.abort();
  parent?.addEventListener('abort', () => child.abort(), { signal: child.signal });
  return child;
}

export function onAbort(lifetime: AbortSignal, end: () => void): void {
  if (lifetime.aborted) end();
  else lifetime.addEventListener('abort', end);
}

/** Gives `work` a lifetime that ends when it is done. */
export async function withLifetime<T>(work: (lifetime: AbortSignal) => Promise<T>, parent?: AbortSignal): Promise<T> {
  const lifetime = lifetimeWithin(parent);
  return work(lifetime.signal).finally(() => lifetime.abort());
}

/** Work that was stopped on purpose rejects with an error that nobody needs to see. */
export function wasStopped(error: unknown): boolean {
  return error instanceof Error && error.name === 'AbortError';
}

/** For a failure that is reported elsewhere. */
export function ignore(): undefined {
  return undefined;
}
