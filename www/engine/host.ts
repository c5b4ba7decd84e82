// Inside a worker. Each file in services/ exports one class as its default, and a worker hosts one instance.
import { transfer } from 'comlink';
import { initSync } from '#engine';
import { carryProblemsBetweenThreads } from './problems.ts';

type Methods = Record<string, ((...args: unknown[]) => unknown) | undefined>;

const SERVICES = import.meta.glob<new (...args: unknown[]) => Methods>('./services/*.ts', {
  eager: true,
  import: 'default',
});

export class Host {
  private service: Methods | undefined;

  constructor() {
    carryProblemsBetweenThreads();
  }

  open(module: WebAssembly.Module, name: string, args: unknown[]): void {
    const Service = SERVICES[`./services/${name}.ts`];
    if (!Service) throw new Error(`there is no service called ${name}`);
    initSync({ module });
    this.service = new Service(...args);
  }

  /** Typed arrays in the result are moved, not copied, so a service must not return one that it keeps. */
  async call(method: string, args: unknown[]): Promise<unknown> {
    const result = await this.service?.[method]?.(...args);
    return typeof result === 'object' && result ? transfer(result, [...new Set(buffersIn(result))]) : result;
  }
}

function buffersIn(value: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(value)) return [value.buffer as ArrayBuffer];
  return typeof value === 'object' && value ? Object.values(value).flatMap(buffersIn) : [];
}
