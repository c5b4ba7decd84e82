// Outside a worker: starts one, and gives its service's methods as promises.
import { wrap } from 'comlink';
import type { host } from './host.ts';
import { platform } from './platform.ts';
import { hasProblem, problemError } from './problems.ts';
import { compileModule } from './wasm.ts';

export type Service<T> = {
  [Name in keyof T]: T[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
} & {
  /** Ends the worker at once, even mid-calculation. Calls in hand reject with an error that `wasStopped`. */
  stop(): void;
};

/** Rust can only trap ("unreachable") when an allocation fails. The rest is how JavaScript engines word it. */
const OUT_OF_MEMORY = /unreachable|out of memory|allocation failed|(could not|cannot) allocate/i;

export function wasStopped(error: unknown): boolean {
  return error instanceof Error && error.name === 'AbortError';
}

/** A trap leaves the module unusable, and so does any exception that is thrown through it. */
function isFatal(error: Error): boolean {
  return error.name === 'RuntimeError' || (!hasProblem(error) && OUT_OF_MEMORY.test(error.message));
}

/** `name` is a file in services/, and `Class` the type of its default export. */
export async function startService<Class extends new (...args: never[]) => object>(
  name: string,
  ...args: ConstructorParameters<Class>
): Promise<Service<InstanceType<Class>>> {
  const module = await compileModule('engine');
  const waiting = new Set<(error: Error) => void>();
  let ended: Error | undefined;

  const end = (error: Error): void => {
    ended ??= error;
    worker.terminate();
    for (const reject of waiting) reject(ended);
  };
  const die = (reason: string): void =>
    end(problemError({ code: 'worker-died', reason, outOfMemory: OUT_OF_MEMORY.test(reason) }));
  const stop = (): void => end(new DOMException('the worker was stopped', 'AbortError'));
  const worker = platform().startWorker(die);
  const remote = wrap<typeof host>(worker.endpoint);

  // A dead worker never answers, so every call must be able to fail from this side.
  const watched = <T>(call: () => Promise<T>): Promise<T> =>
    new Promise((resolve, reject) => {
      if (ended) return reject(ended);
      waiting.add(reject);
      worker.setBusy(true);
      const fail = (error: Error): void => (isFatal(error) ? die(error.message) : reject(error));
      void call()
        .then(resolve, fail)
        .finally(() => {
          waiting.delete(reject);
          worker.setBusy(waiting.size > 0);
        });
    });

  await watched(() => remote.open(module, name, args)).catch((error: unknown) => {
    stop();
    throw error;
  });
  // `then` must stay undefined, or awaiting the service would call it.
  const own: Record<string, unknown> = { stop, then: undefined };
  return new Proxy(own, {
    get: (_, method: string) =>
      method in own ? own[method] : (...callArgs: unknown[]) => watched(() => remote.call(method, callArgs)),
  }) as Service<InstanceType<Class>>;
}
