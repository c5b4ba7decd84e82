import { Data, type DataSummary } from '#engine';
import { initSync, isingExample, pictureRounds, type Measurement } from '../extras.ts';
import { advance, type Help, type Slice } from '../slices.ts';

const EXAMPLES = 10;
/** A model of no more units than this has all its pictures as examples. */
const MAX_LISTED_UNITS = 4;

/** A model file with its sets, which are packed. */
export interface ModelWithData {
  model: Uint8Array;
  data: Uint8Array;
  heldOut?: Uint8Array | undefined;
  /** Its exact log Z, if that is known by other means than a sum. */
  logZ?: number;
}

export interface Overview {
  model: Uint8Array;
  summary: DataSummary;
  /** A byte for each unit, row after row. */
  examples: Uint8Array;
}

export default class FindingZService {
  private readonly measurement: Measurement;
  private readonly about: Overview;

  constructor(module: WebAssembly.Module, subject: ModelWithData | 'ising', mostSteps: number, seed: number) {
    initSync({ module });
    const { model, data, heldOut, logZ }: ModelWithData = subject === 'ising' ? isingExample() : subject;
    const set = Data.unpack(heldOut ?? data);
    const summary = set.summary();
    const examples = summary.columns <= MAX_LISTED_UNITS ? allPictures(summary.columns) : set.rows(0, EXAMPLES);
    this.measurement = pictureRounds(model, data, examples, logZ, mostSteps, seed);
    this.about = { model, summary, examples };
  }

  overview(): Overview {
    return structuredClone(this.about);
  }

  advance(help: Help): Slice {
    return advance(this.measurement, help);
  }
}

function allPictures(units: number): Uint8Array {
  return Uint8Array.from({ length: units << units }, (_, at) => (Math.floor(at / units) >> (at % units)) & 1);
}
