import { Meter, type Accuracy, type Measurement, type Reading } from '#engine';
import { release } from '../release.ts';
import type { ModelCopy } from '../model-copies.ts';
import { advance, type Help, type Slice } from '../slices.ts';

export default class MeasuringService {
  private readonly meter: Meter;
  private likelihoods: Measurement | undefined;

  /** Every set is packed. */
  constructor(training: Uint8Array, heldOut: Uint8Array | undefined, toRecognise: Uint8Array | undefined) {
    this.meter = new Meter(training, heldOut, toRecognise);
    release(training, heldOut, toRecognise);
  }

  read({ model, fantasy, settings, update }: ModelCopy): Reading {
    const reading = this.meter.read(model, fantasy, settings, update);
    release(model, fantasy);
    return reading;
  }

  accuracy(model: Uint8Array): Accuracy | undefined {
    return this.meter.accuracy(model);
  }

  klDataModel(logLikelihood: number): number {
    return this.meter.klDataModel(logLikelihood);
  }

  /** They follow a run for as long as it lasts, and a worker of their own would need its own copy of the data. */
  beginLikelihoods({ model, fantasy, settings }: ModelCopy): void {
    const begun = this.meter.likelihoods(model, settings.seed);
    this.likelihoods?.free();
    this.likelihoods = begun;
    release(model, fantasy);
  }

  advanceLikelihoods(help: Help): Slice {
    return advance(this.likelihoods as Measurement, help);
  }
}
