import type { AnnealingInput, Settings, SettingsInput } from '#engine';
import { openData, type DataSource } from '../data-source.ts';
import { againstK, evaluate, initSync, withoutZ, type Measurement } from '../extras.ts';
import { advance, type Help, type Slice } from '../slices.ts';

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

  constructor(module: WebAssembly.Module, name: 'againstK' | 'withoutZ' | 'evaluate', subject: Subject) {
    initSync({ module });
    const { model, settings, data, choice, heldOut, annealing = {} } = subject;
    const chosen = choice ? openData(data).forTraining(choice).forModel(model) : openData(data);
    const other = heldOut && (choice ? openData(heldOut).forHoldingOut(choice).encodedLike(chosen) : openData(heldOut));
    const [rows, unseen] = [chosen.packBits(), other?.packBits()];
    this.measurement = {
      againstK: () => againstK(model, rows, settings.seed),
      withoutZ: () => withoutZ(model, rows, settings.k, settings.seed),
      evaluate: () => evaluate(model, rows, unseen, settings, annealing),
    }[name]();
  }

  advance(help: Help): Slice {
    return advance(this.measurement, help);
  }
}
