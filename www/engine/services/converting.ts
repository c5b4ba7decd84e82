import { convertModel, initSync } from '../import/module.ts';
import { fromAnyBlob, readable } from '../import/own-file.ts';

/** Turns another program's model into a model file. */
export default class ConvertingService {
  constructor(
    module: WebAssembly.Module,
    private readonly file: Blob,
  ) {
    initSync({ module });
  }

  /** Until `areSpins` is given, only our own .npz files open. */
  async convert(reading?: number, columns?: number, areSpins?: boolean): Promise<Uint8Array<ArrayBuffer>> {
    const file = readable(await fromAnyBlob(this.file, 'model'));
    return convertModel(file, reading, columns, areSpins) as Uint8Array<ArrayBuffer>;
  }
}
