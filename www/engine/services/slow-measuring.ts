import { Meter, type AnnealingInput, type Measurement, type Settings, type SettingsInput } from '#engine';
import { openData, type DataSource } from '../data-source.ts';

/** How often progress is reported. */
const SLICE_MILLISECONDS = 100;

export interface Subject {
  /** A model file. */
  model: Uint8Array;
  /** Gives k and the seed. */
  settings: Settings;
  data: DataSource;
  /** What is still to be chosen from `data`: its binarization, digits and size. */
  choice?: SettingsInput;
  /** Packed, and ready to use. */
  heldOut?: Uint8Array;
  annealing?: AnnealingInput;
}

/** One measurement that takes seconds or more. Use it through `measure` in slow-measuring.ts. */
export default class SlowMeasuringService {
  private readonly measurement: Measurement;

  constructor(name: 'againstK' | 'evaluate', subject: Subject) {
    const { model, settings, data, choice = {}, heldOut, annealing = {} } = subject;
    const meter = new Meter(openData(data).forTraining(choice).packBits(), heldOut);
    this.measurement =
      name === 'evaluate' ? meter.evaluate(model, settings, annealing) : meter.againstK(model, settings.seed);
  }

  advance(): { share: number; result: unknown } {
    const deadline = performance.now() + SLICE_MILLISECONDS;
    let result: unknown;
    while (result === undefined && performance.now() < deadline) result = this.measurement.advance();
    return { share: this.measurement.shareDone(), result };
  }
}
