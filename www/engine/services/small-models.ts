// Every answer depends only on its question. What is kept between questions only saves doing updates again.
import {
  initSync,
  LineRun,
  Network,
  PartitionSum,
  PatternRun,
  type BiasPicture,
  type ChainsPicture,
  type Derivations,
  type NetworkPicture,
  type PatternsPicture,
  type PhasesPicture,
  type SettingsInput,
  type StepsPicture,
} from '../extras.ts';

/** A long run is reached in slices of this many milliseconds, so that a newer question hardly waits. */
const SLICE = 20;

export interface Answer<Picture> {
  picture: Picture;
  /** How many updates the picture has behind it. */
  updates: number;
  /** False while there is work left: ask again. */
  done: boolean;
}

export interface Line {
  shape: string;
  bits: number;
  samples: number;
  settings: SettingsInput;
}

export interface Machine {
  visible: number;
  hidden: number;
  innerEdges: boolean;
  even: boolean;
  weights: string;
  seed: number;
  bySampling: boolean;
}

export interface Timing {
  hidden: number;
  seconds: number;
}

export interface CostPicture {
  hidden: number;
  terms: number;
  /** Absent until it has been summed, and when it is out of reach. */
  logZ: number | undefined;
  /** Why the engine will not sum it. */
  refusal: { message: string; problem: { code: string } } | undefined;
  measured: Timing[];
  /** Seconds for a size that is out of reach, at the largest measured size's time per term. */
  projected: number | undefined;
}

/** One run, taken forward while the recipe stays the same and started afresh when it does not. */
class Replay<Run extends { free(): void }> {
  private kept: { recipe: string; run: Run; updates: number } | undefined;
  private drawingTime = 0;

  reach(recipe: unknown, goal: number, start: () => Run, update: (run: Run) => void): Answer<Run> {
    const text = JSON.stringify(recipe);
    if (this.kept?.recipe !== text || this.kept.updates > goal) {
      const run = start();
      this.kept?.run.free();
      this.kept = { recipe: text, run, updates: 0 };
    }
    // A picture follows each slice, and a costly one must not take most of the time.
    const [kept, deadline] = [this.kept, performance.now() + Math.max(SLICE, 3 * this.drawingTime)];
    for (; kept.updates < goal && performance.now() < deadline; kept.updates++) update(kept.run);
    return { picture: kept.run, updates: kept.updates, done: kept.updates === goal };
  }

  draw<Picture>(reached: Answer<Run>, draw: (run: Run) => Picture): Answer<Picture> {
    const start = performance.now();
    const picture = draw(reached.picture);
    this.drawingTime = performance.now() - start;
    return { ...reached, picture };
  }
}

/** Times the exact Z of one size. A short sum is repeated, and its best time kept. */
class Stopwatch {
  logZ: number | undefined;
  seconds = Infinity;
  private sum: PartitionSum | undefined;
  private thisSum = 0;
  private inAll = 0;

  constructor(readonly hidden: number) {
    this.sum = new PartitionSum(hidden);
  }

  get done(): boolean {
    return !this.sum;
  }

  runSlice(): void {
    const ENOUGH = 400;
    if (!this.sum) return;
    const start = performance.now();
    let logZ: number | undefined;
    while (logZ === undefined && performance.now() < start + SLICE) logZ = this.sum.advance();
    this.thisSum += performance.now() - start;
    if (logZ === undefined) return;
    this.logZ = logZ;
    this.seconds = Math.min(this.seconds, this.thisSum / 1000);
    this.inAll += this.thisSum;
    this.thisSum = 0;
    this.sum.free();
    this.sum = this.inAll < ENOUGH ? new PartitionSum(this.hidden) : undefined;
  }
}

export default class SmallModelsService {
  private readonly lines = new Replay<LineRun>();
  private readonly linesAlone = new Replay<LineRun>();
  private readonly patternRuns = new Replay<PatternRun>();
  private readonly networks = new Replay<Network>();
  private readonly stopwatches: Stopwatch[] = [];
  private lastSize = 0;

  constructor(module: WebAssembly.Module) {
    initSync({ module });
  }

  /** After `updates` whole updates come `alone` more with only one phase. */
  phases(line: Line, updates: number, positive: boolean, alone: number): Answer<PhasesPicture> {
    const whole = this.line(line, updates);
    if (!whole.done || alone === 0) return this.lines.draw(whole, (run) => run.phases());
    const recipe = [line, updates, positive];
    const start = (): LineRun => whole.picture.copy();
    const halves = this.linesAlone.reach(recipe, alone, start, (run) => run.update(positive ? 'positive' : 'negative'));
    return this.linesAlone.draw({ ...halves, updates: updates + halves.updates }, (run) => run.phases());
  }

  steps(line: Line, updates: number): Answer<StepsPicture> {
    return this.lines.draw(this.line(line, updates), (run) => run.steps());
  }

  bias(line: Line, updates: number, k: number): Answer<BiasPicture> {
    return this.lines.draw(this.line(line, updates), (run) => run.bias(k));
  }

  chains(line: Line, updates: number, particles: number, steps: number, draw: number): Answer<ChainsPicture> {
    return this.lines.draw(this.line(line, updates), (run) => run.chains(particles, steps, draw));
  }

  patterns(settings: SettingsInput, updates: number): Answer<PatternsPicture> {
    const start = (): PatternRun => new PatternRun(settings);
    const answer = this.patternRuns.reach(settings, updates, start, (run) => run.update());
    return this.patternRuns.draw(answer, (run) => run.picture());
  }

  network(machine: Machine, updates: number, state: number): Answer<NetworkPicture> {
    return this.networks.draw(this.machine(machine, updates), (network) => network.picture(state));
  }

  derivations(
    machine: Machine,
    updates: number,
    state: number,
    edge: string,
  ): Answer<NetworkPicture & { derivations?: Derivations }> {
    return this.networks.draw(this.machine(machine, updates), (network) => ({
      ...network.picture(state),
      derivations: network.derivations(state, edge),
    }));
  }

  /** The state after a Gibbs step of one unit, or without one of both layers. */
  sampleNetwork(machine: Machine, updates: number, state: number, unit: number | undefined, draw: number): number {
    return this.machine(machine, updates).picture.sample(state, unit, draw);
  }

  /** Times each size from `fewest` hidden units up to `hidden`, or as far towards it as is within reach. */
  cost(fewest: number, hidden: number): Answer<CostPicture> {
    const watches = this.stopwatches;
    const attempt = (units: number): CostPicture['refusal'] => {
      try {
        watches[units] ??= new Stopwatch(units);
        return undefined;
      } catch (error) {
        const { message, problem } = error as NonNullable<CostPicture['refusal']>;
        return { message, problem };
      }
    };
    const refusal = attempt(hidden);
    let next = fewest;
    while (next <= hidden && watches[next]?.done) next++;
    const done = next > hidden || attempt(next) !== undefined;
    // A new size gets its number of terms at once; the summing starts when it is asked about again.
    if (!done && hidden === this.lastSize) watches[next]?.runSlice();
    this.lastSize = hidden;

    const measured = watches.slice(fewest, next).map(({ hidden, seconds }) => ({ hidden, seconds }));
    const last = measured.at(-1);
    const projected = refusal && last && PartitionSum.projectedSeconds(hidden, last.hidden, last.seconds);
    const picture = {
      hidden,
      terms: PartitionSum.terms(hidden),
      logZ: watches[hidden]?.logZ,
      refusal,
      measured,
      projected,
    };
    return { picture, updates: 0, done };
  }

  private line(line: Line, updates: number): Answer<LineRun> {
    const start = (): LineRun => new LineRun(line.shape, line.bits, line.samples, line.settings);
    return this.lines.reach(line, updates, start, (run) => run.update(undefined));
  }

  private machine(machine: Machine, updates: number): Answer<Network> {
    const { visible, hidden, innerEdges, even, weights, seed, bySampling } = machine;
    const start = (): Network => new Network(visible, hidden, innerEdges, even, weights, seed);
    return this.networks.reach(machine, updates, start, (network) => network.update(bySampling));
  }
}
