// The screen's state: its link, and the worker that answers for every view.
import { checkValue, methodSpec } from '#engine';
import { hasProblem } from '../../engine/problems.ts';
import type { default as SmallModelsService, Line, Machine } from '../../engine/services/small-models.ts';
import { compileModule } from '../../engine/wasm.ts';
import { openWorker, type Service } from '../../engine/worker.ts';
import type { Bound, Specs } from '../../state/link/params.ts';
import type { Workspace } from '../../state/workspace.ts';
import { useWorkspace } from '../../ui/context.ts';
import { COST, DERIVATION, LINE, NETWORK, PATTERNS, SCOPE, SCREEN, UNITS } from './params.ts';

export class SmallModels {
  readonly screen: Bound<typeof SCREEN.params>;
  readonly line: Bound<typeof LINE.params>;
  readonly network: Bound<typeof NETWORK.params>;
  /** It outlives the views, so that coming back to one does not train its model again. */
  service: Service<SmallModelsService>;
  private hasDied = false;

  constructor(private readonly workspace: Workspace) {
    const { link, lifetime, services } = workspace;
    this.screen = workspace.params(SCREEN);
    this.line = workspace.params(LINE);
    this.network = workspace.params(NETWORK);
    this.service = this.openWorker();
    services.recovery.onRecover(() => {
      if (this.hasDied) [this.service, this.hasDied] = [this.openWorker(), false];
    }, lifetime);

    const groups = [
      this.screen,
      this.line,
      this.network,
      ...[DERIVATION, COST, PATTERNS].map((schema) => workspace.params<Specs>(schema)),
    ];
    const known = groups.flatMap((group) => Object.values<{ name: string }>(group).map(({ name }) => name));
    services.notices.reportWhile(() => {
      const name = Object.keys(link.paramsOf(SCOPE)).find((given) => !known.includes(given));
      if (name === undefined) return undefined;
      return Object.assign(new Error(`there is no setting called "${name}"`), {
        problem: { code: 'unknown-setting', name },
      });
    }, lifetime);
    services.notices.reportWhile(() => {
      const { name, value } = this.network.on;
      try {
        return value
          .split(',')
          .forEach((unit) => checkValue(name, unit, { kind: 'choice', options: [...UNITS, 'none'] }));
      } catch (error) {
        return error;
      }
    }, lifetime);
  }

  get lineRecipe(): Line {
    const { distribution, drawing, bins, samples, method, hidden, rate, initialSpread, seed } = this.line;
    // Left out where the method ignores them, so that changing them does not train the same model again.
    const uses: string[] = methodSpec(method.value).uses;
    const ofMethod = Object.values(this.line).filter(({ name }) => uses.includes(name));
    const used = [method, hidden, rate, initialSpread, seed, ...ofMethod];
    return {
      shape: distribution.value === 'drawn' ? drawing.value : distribution.value,
      bits: Math.log2(Number(bins.value)),
      samples: samples.value,
      settings: Object.fromEntries(used.map(({ name, value }) => [name, value])),
    };
  }

  get machineRecipe(): Machine {
    const { visible, hidden, innerEdges, data, weights, seed, gradient } = this.network;
    return {
      ...{ visible: visible.value, hidden: hidden.value, innerEdges: innerEdges.value, weights: weights.value },
      ...{ even: data.value === 'even', seed: seed.value, bySampling: gradient.value === 'sampled' },
    };
  }

  /** Text that only the engine can check gives way to the default, as any other bad value in a link does. */
  readonly fail = (error: unknown): void => {
    this.workspace.services.notices.report(error);
    this.screen.playTo.value = 0;
    const code = hasProblem(error) ? error.problem.code : '';
    if (code === 'bad-drawing') this.line.drawing.value = this.line.drawing.fallback;
    if (code === 'bad-weight') this.network.weights.value = '';
    if (code === 'worker-died') this.hasDied = true;
  };

  private openWorker(): Service<SmallModelsService> {
    return openWorker<typeof SmallModelsService>('small-models', this.workspace.lifetime, async () => [
      await compileModule('extras'),
    ]);
  }
}

export const useSmallModels = (): SmallModels => useWorkspace().get(SmallModels);
