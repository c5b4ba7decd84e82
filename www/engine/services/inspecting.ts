import { Data, methodSpec, type RunState, type HealthReport, type MapGround, type MapTrails } from '#engine';
import type { Settings, UpdateWindow } from '#engine';
import { initSync, Inspector, type DreamStatistics } from '../extras.ts';

export interface Checkup {
  update: number;
  report: HealthReport;
  /** The fantasy particles that were judged, one byte per unit. */
  fantasy: Uint8Array;
  /** They are those of the next update. */
  isPreview: boolean;
}

export interface Trails extends MapTrails {
  /** What moved the particles: training with that method, or Gibbs steps under a frozen model. */
  source: Settings['method'] | 'frozen';
}

const GIBBS_STEPS_PER_LOOK = 5;

export default class InspectingService {
  private readonly inspector: Inspector;
  private source: Trails['source'] | undefined;

  /** Both sets are packed. */
  constructor(module: WebAssembly.Module, training: Uint8Array, heldOut: Uint8Array | undefined) {
    initSync({ module });
    this.inspector = new Inspector(training, heldOut);
  }

  checkup({ update, model, step, last, isPreview }: RunState, window: UpdateWindow, settings: Settings): Checkup {
    const report = this.inspector.health(model, step, settings, window, last?.fantasy);
    const particles = last && Data.unpack(last.fantasy);
    const fantasy = particles?.rows(0, particles.summary().rows) ?? new Uint8Array();
    particles?.free();
    return { update, report, fantasy, isPreview };
  }

  dreamStatistics(...args: Parameters<Inspector['dreamStatistics']>): DreamStatistics {
    return this.inspector.dreamStatistics(...args);
  }

  ground(): MapGround {
    return this.inspector.ground();
  }

  /** Adds the particles of the run's last update to the trails. */
  look({ update, last, isPreview }: RunState): Trails | undefined {
    if (last?.method !== this.source) this.inspector.forget();
    this.source = last?.method;
    if (!last) return undefined;
    const starts = methodSpec(last.method).origin === 'data' ? last.data : undefined;
    return { ...this.inspector.look(isPreview ? update + 1 : update, last.fantasy, starts), source: last.method };
  }

  /** Moves particles on under a frozen model. Given `from`, it starts again with that model and those particles. */
  wander(seed: number, from?: RunState): Trails | undefined {
    if (from) this.source = from.last && 'frozen';
    if (from?.last) this.inspector.release(from.model, from.last.fantasy, seed);
    const trails = this.source === 'frozen' ? this.inspector.wander(GIBBS_STEPS_PER_LOOK) : undefined;
    return trails && { ...trails, source: 'frozen' };
  }
}
