import { summarizeFile, type Data, type SettingsInput } from '#engine';
import { openData, type DataSource } from '../data-source.ts';
import { initSync, Outputs, type Scores } from '../extras.ts';

export interface Sampling {
  steps: number;
  class?: string | undefined;
  seed: number;
  probabilities: boolean;
}

/** Use it through outputs.ts. */
export default class OutputsService {
  private readonly outputs: Outputs;
  private readonly classes: string[];
  private data: Data | undefined;

  constructor(module: WebAssembly.Module, model: Uint8Array) {
    initSync({ module });
    this.outputs = new Outputs(model);
    this.classes = summarizeFile(model).classes;
  }

  /** Chooses the set that the next three methods work on, and gives its number of rows and the labels in play. */
  open(source: DataSource, choice: SettingsInput): { total: number; allLabels: string[] } {
    this.data = openData(source).forTraining(choice);
    const { rows, columns } = this.data.summary();
    this.outputs.checkWidth(columns);
    return { total: rows, allLabels: [...new Set([...this.data.labels(0, rows), ...this.classes])] };
  }

  features(first: number, count: number): Float32Array {
    return this.outputs.features(this.pictures(first, count));
  }

  reconstruct(first: number, count: number): Float32Array {
    return this.outputs.reconstruct(this.pictures(first, count));
  }

  score(first: number, count: number): Scores {
    return this.outputs.score(this.pictures(first, count));
  }

  labels(first: number, count: number): string[] {
    return this.data?.labels(first, count) ?? [];
  }

  sample(block: number, count: number, { steps, class: wanted, seed, probabilities }: Sampling): Float32Array {
    return this.outputs.sample(count, steps, wanted, seed, block, probabilities);
  }

  private pictures(first: number, count: number): Uint8Array {
    return this.data?.rows(first, count) ?? new Uint8Array();
  }
}
