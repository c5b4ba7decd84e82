import type { AnnealingInput, Settings, SettingsInput } from '#engine';
import { openData, type DataSource } from '../data-source.ts';
import { againstK, evaluate, initSync, type Measurement } from '../extras.ts';

/** How often progress is reported. */
const SLICE_MILLISECONDS = 100;

export interface Subject {
  /** A model file. */
  model: Uint8Array;
  /** Gives k and the seed. */
  settings: Settings;
  data: DataSource;
  heldOut?: DataSource | undefined;
  /** What is still to be chosen from the two: their binarization, digits and size. Without it, they are used as they are. */
  choice?: SettingsInput;
  annealing?: AnnealingInput;
}

/** One measurement that takes seconds or more. Use it through `measure` in slow-measuring.ts. */
export default class SlowMeasuringService {
  private readonly measurement: Measurement;

  constructor(module: WebAssembly.Module, name: 'againstK' | 'evaluate', subject: Subject) {
    initSync({ module });
    const { model, settings, data, choice, heldOut, annealing = {} } = subject;
    const chosen = choice ? openData(data).forTraining(choice).forModel(model) : openData(data);
    const other = heldOut && (choice ? openData(heldOut).forHoldingOut(choice).encodedLike(chosen) : openData(heldOut));
    const [rows, unseen] = [chosen.packBits(), other?.packBits()];
    this.measurement =
      name === 'evaluate' ? evaluate(model, rows, unseen, settings, annealing) : againstK(model, rows, settings.seed);
  }

  advance(): { share: number; result: unknown } {
    const deadline = performance.now() + SLICE_MILLISECONDS;
    let result: unknown;
    while (result === undefined && performance.now() < deadline) result = this.measurement.advance();
    return { share: this.measurement.shareDone(), result };
  }
}
