import { Data, Player, type DataSummary } from '#engine';
import { openData, type Sources } from '../data-source.ts';

const MOST_EXAMPLES = 100;
const TYPICAL_ROWS = 1000;
const NOISE_ROWS = 64;

export interface Overview {
  summary: DataSummary;
  /** One filter after another. */
  weights: Float32Array;
  /** Rows to try: held-out ones, if the set has any. */
  examples: Uint8Array;
  /** Free energies of evenly spaced training rows, and of random pixels. */
  dataEnergies: Float64Array;
  noiseEnergies: Float64Array;
}

/** The chains after so many steps, one picture after another. */
export interface Frame {
  steps: number;
  samples: Uint8Array;
  probabilities: Float32Array;
  freeEnergies: Float64Array;
}

export interface DreamFrame extends Frame {
  /** Each chain's nearest training row, and the number of pixels in which they differ. */
  nearest: Uint8Array;
  distances: number[];
}

export default class PlayingService {
  private readonly player: Player;
  private readonly training: Data;
  private readonly heldOut: Data | undefined;
  private steps = 0;

  constructor(model: Uint8Array, sources: Sources) {
    this.player = new Player(model);
    this.training = openData(sources.training);
    this.heldOut = sources.heldOut && openData(sources.heldOut);
  }

  overview(): Overview {
    const atMost = (count: number, set: Data): Uint8Array => spread(set, Math.min(count, set.summary().rows));
    return {
      summary: this.training.summary(),
      weights: this.player.weights(),
      examples: atMost(MOST_EXAMPLES, this.heldOut ?? this.training),
      dataEnergies: this.player.freeEnergies(atMost(TYPICAL_ROWS, this.training)),
      noiseEnergies: this.player.freeEnergies(this.player.noise(NOISE_ROWS, 0)),
    };
  }

  look(picture: Uint8Array): { hidden: Float32Array; reconstruction: Float32Array; freeEnergy: number } {
    const [freeEnergy = NaN] = this.player.freeEnergies(picture);
    return { hidden: this.player.hidden(picture), reconstruction: this.player.reconstruction(picture), freeEnergy };
  }

  pictureOf(code: Uint8Array): Float32Array {
    return this.player.visible(code);
  }

  nextCode(code: Uint8Array): Uint8Array {
    return this.player.nextCode(code);
  }

  noise(): Uint8Array {
    return this.player.noise(1, 0);
  }

  startDreams(from: 'noise' | 'data', count: number, seed: number): void {
    const pictures = from === 'noise' ? this.player.noise(count, seed) : spread(this.training, count, seed);
    this.player.start(pictures, new Uint8Array(pictures.length / count), seed);
    this.steps = 0;
  }

  startRepairs(picture: Uint8Array, clamped: Uint8Array, count: number, seed: number): void {
    this.player.start(joined(Array.from({ length: count }, () => picture)), clamped, seed);
    this.steps = 0;
  }

  /** `steps` is a total, so that asking twice does no harm. */
  frameAt(steps: number, temperature: number): Frame {
    const samples = this.player.advance(Math.max(0, steps - this.steps), temperature);
    this.steps = Math.max(steps, this.steps);
    const freeEnergies = this.player.freeEnergies(samples);
    return { steps: this.steps, samples, probabilities: this.player.probabilities(), freeEnergies };
  }

  dreamsAt(steps: number, temperature: number): DreamFrame {
    const frame = this.frameAt(steps, temperature);
    const pairs = [...this.training.nearest(frame.samples)];
    return {
      ...frame,
      nearest: joined(pairs.filter((_, at) => at % 2 === 0).map((row) => this.training.rows(row, 1))),
      distances: pairs.filter((_, at) => at % 2 === 1),
    };
  }
}

/** Evenly spaced rows. They repeat if the set has too few. */
function spread(set: Data, count: number, offset = 0): Uint8Array {
  const { rows } = set.summary();
  const rowAt = (index: number): Uint8Array => set.rows((Math.floor((index * rows) / count) + offset) % rows, 1);
  return joined(Array.from({ length: count }, (_, index) => rowAt(index)));
}

function joined(rows: Uint8Array[]): Uint8Array {
  const all = new Uint8Array(rows.length * (rows[0]?.length ?? 0));
  rows.forEach((row, index) => all.set(row, index * row.length));
  return all;
}
