import { carriedSet, summarizeFile, withSets, type FileSummary } from '#engine';
import { openData, type DataSource, type Sources } from '../data-source.ts';
import { partsOf } from '../model-header.ts';

export interface SavedFile extends FileSummary {
  /** The file without its data. */
  bytes: Uint8Array;
  /** The update that a run had reached. A model counts from 0. */
  updates: number;
  /** The user's own data, if the file carries it. */
  sources?: Sources | undefined;
  /** Present if the model has learnt from the user's own data: how that was read. */
  conversion?: string | undefined;
}

const packedOf = (source?: DataSource): Uint8Array | undefined =>
  source && 'packed' in source ? source.packed : undefined;

/** Has a worker of its own, so that a huge file can cost no run. */
export default class SavedFileService {
  async read(file: Blob): Promise<SavedFile> {
    const whole = new Uint8Array(await file.arrayBuffer());
    const [training, heldOut] = [carriedSet(whole, false), carriedSet(whole, true)];
    const bytes = training ? withSets(whole) : whole;
    const [summary, { conversion, updates }] = [summarizeFile(bytes), partsOf(bytes).metadata];
    const sources = training && { training: { packed: training }, heldOut: heldOut && { packed: heldOut }, conversion };
    return { ...summary, bytes, sources, conversion, updates: summary.run ? Number(updates) : 0 };
  }

  columnsOf(source: DataSource): number {
    return openData(source).summary().columns;
  }

  addData(run: Uint8Array, { training, heldOut }: Sources): Uint8Array {
    return withSets(run, packedOf(training), packedOf(heldOut));
  }
}
