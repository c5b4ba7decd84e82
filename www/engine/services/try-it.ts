import { Data, summarizeFile, type DataSummary } from '#engine';
import { openData, type Sources } from '../data-source.ts';
import { initSync, Player, type Look } from '../extras.ts';

const MAX_EXAMPLES = 100;
const TYPICAL_ROWS = 1000;
const NOISE_ROWS = 64;

export interface Overview {
  /** Of the pictures. */
  summary: DataSummary;
  hidden: number;
  classes: string[];
  /** The model file of any frozen layers. */
  below: Uint8Array | undefined;
  /** One filter after another. */
  weights: Float32Array;
  /** Rows to try: held-out ones, if the set has any. */
  examples: Uint8Array;
  /** Free energies of evenly spaced training rows, and of random pixels. */
  dataEnergies: Float64Array;
  noiseEnergies: Float64Array;
}

/** The chains' visible units after so many steps, one chain after another. */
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

export default class TryItService {
  private readonly player: Player;
  /** Pixels can be clamped only in the first layer. */
  private readonly repairer: Player;
  private readonly training: Data;
  private readonly heldOut: Data | undefined;
  private steps = 0;

  constructor(
    module: WebAssembly.Module,
    private readonly model: Uint8Array,
    sources: Sources,
  ) {
    initSync({ module });
    this.player = new Player(model);
    this.repairer = this.player.firstLayer();
    this.training = openData(sources.training);
    this.heldOut = sources.heldOut && openData(sources.heldOut);
  }

  overview(): Overview {
    const atMost = (count: number, set: Data): Uint8Array => spread(set, Math.min(count, set.summary().rows));
    const { hidden, classes } = summarizeFile(this.model);
    return {
      summary: this.training.summary(),
      hidden,
      classes,
      below: this.player.layersBelow(),
      weights: this.player.weights(),
      examples: atMost(MAX_EXAMPLES, this.heldOut ?? this.training),
      dataEnergies: this.player.freeEnergies(atMost(TYPICAL_ROWS, this.training)),
      noiseEnergies: this.player.freeEnergies(this.player.noise(NOISE_ROWS, 0)),
    };
  }

  look(picture: Uint8Array): Look {
    return this.player.look(picture);
  }

  repairEnergy(picture: Uint8Array): number | undefined {
    return this.repairer.freeEnergies(picture)[0];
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

  startDreams(from: 'noise' | 'data', count: number, seed: number, wanted?: string): void {
    const pictures = from === 'noise' ? this.player.noise(count, seed) : spread(this.training, count, seed);
    this.player.start(pictures, wanted, seed);
    this.steps = 0;
  }

  startRepairs(picture: Uint8Array, clamped: Uint8Array, count: number, seed: number): void {
    this.repairer.startClamped(joined(Array.from({ length: count }, () => picture)), clamped, seed);
    this.steps = 0;
  }

  repairsAt(steps: number): Frame {
    return this.frameAt(this.repairer, steps, 1);
  }

  /** The first dream in every layer, from the pixels upwards. */
  descentAt(steps: number): Frame & { layers: Float32Array[] } {
    return { ...this.frameAt(this.player, steps, 1), layers: this.player.descent() };
  }

  dreamsAt(steps: number, temperature: number): DreamFrame {
    const frame = this.frameAt(this.player, steps, temperature);
    const pairs = [...this.training.nearest(this.player.chainPictures())];
    return {
      ...frame,
      nearest: joined(pairs.filter((_, at) => at % 2 === 0).map((row) => this.training.rows(row, 1))),
      distances: pairs.filter((_, at) => at % 2 === 1),
    };
  }

  /** `steps` is a total, so that asking twice does no harm. */
  private frameAt(player: Player, steps: number, temperature: number): Frame {
    const samples = player.advance(Math.max(0, steps - this.steps), temperature);
    this.steps = Math.max(steps, this.steps);
    const freeEnergies = player.freeEnergies(player.chainPictures());
    return { steps: this.steps, samples, probabilities: player.probabilities(), freeEnergies };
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
