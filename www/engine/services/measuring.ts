import { Meter, type Reading } from '#engine';
import type { Specimen } from '../specimens.ts';

export default class MeasuringService {
  private readonly meter: Meter;

  /** Both sets are packed. */
  constructor(training: Uint8Array, heldOut: Uint8Array | undefined) {
    this.meter = new Meter(training, heldOut);
  }

  read({ model, fantasy, settings, update }: Specimen): Reading {
    return this.meter.read(model, fantasy, settings, update);
  }
}
