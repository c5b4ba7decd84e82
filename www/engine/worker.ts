// The one way to use a worker: it starts with the first call, and ends with its owner's lifetime.
import { wrap, type Remote } from 'comlink';
import type { Host } from './host.ts';
import { onAbort } from './lifetime.ts';
import { platform, type WorkerHandle } from './platform.ts';
import { hasProblem, problemError } from './problems.ts';
import { compileModule } from './wasm.ts';

/** A service's methods, as promises. They reach it in the order in which they are called. */
export type Service<T> = {
  [Name in keyof T]: T[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

/** Rust can only trap ("unreachable") when an allocation fails. The rest is how JavaScript engines word it. */
const OUT_OF_MEMORY = /unreachable|out of memory|allocation failed|(could not|cannot) allocate/i;

/** A trap leaves the module unusable, and so does any exception that is thrown through it. */
function isFatal(error: Error): boolean {
  return error.name === 'RuntimeError' || (!hasProblem(error) && OUT_OF_MEMORY.test(error.message));
}

/**
 * `name` is a file in services/, and `Class` the type of its default export. When `lifetime` aborts, the worker ends
 * even in mid-calculation, and the calls in hand reject with an error that `wasStopped`. If it dies, they reject with
 * the cause. `onDeath` is for a worker that holds the user's work, whose loss must be told even with no call in hand.
 */
export function openWorker<Class extends new (...args: never[]) => object>(
  name: string,
  lifetime: AbortSignal,
  constructorArguments: () => ConstructorParameters<Class> | Promise<ConstructorParameters<Class>>,
  onDeath?: (error: Error) => void,
): Service<InstanceType<Class>> {
  const callsInHand = new Set<(error: Error) => void>();
  let worker: WorkerHandle | undefined;
  let starting: Promise<Remote<Host>> | undefined;
  let ended: Error | undefined;

  const end = (error: Error): void => {
    ended ??= error;
    worker?.terminate();
    for (const reject of callsInHand) reject(ended);
  };
  const die = (said?: string): void => {
    if (ended) return;
    const [reason, detail] = said ? [said] : (['it could not start', 'did-not-start'] as const);
    const error = problemError({ code: 'worker-died', reason, detail, outOfMemory: OUT_OF_MEMORY.test(reason) });
    end(error);
    onDeath?.(error);
  };
  onAbort(lifetime, () => end(new DOMException('the worker was stopped', 'AbortError')));

  const start = async (): Promise<Remote<Host>> => {
    const [module, args] = await Promise.all([compileModule('engine'), constructorArguments()]);
    if (ended) throw ended;
    worker = platform().startWorker(name, die);
    const host = wrap<Host>(worker.endpoint);
    await host.open(module, name, args).catch((error: Error) => (isFatal(error) ? die(error.message) : end(error)));
    return host;
  };

  // A dead worker never answers, so every call must be able to fail from this side.
  const call = (method: string, args: unknown[]): Promise<unknown> =>
    new Promise((resolve, reject) => {
      if (ended) return reject(ended);
      callsInHand.add(reject);
      worker?.setBusy(true);
      const fail = (error: Error): void => {
        // Without a worker it was a download that failed, and the next call may try it again.
        if (!worker) starting = undefined;
        if (isFatal(error)) die(error.message);
        else reject(error);
      };
      void (starting ??= start())
        .then((host) => host.call(method, args))
        .then(resolve, fail)
        .finally(() => {
          callsInHand.delete(reject);
          worker?.setBusy(callsInHand.size > 0);
        });
    });

  // `then` must stay undefined, or awaiting the service would call it.
  return new Proxy({} as Service<InstanceType<Class>>, {
    get: (_, method: string) => (method === 'then' ? undefined : (...args: unknown[]) => call(method, args)),
  });
}
