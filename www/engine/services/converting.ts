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

  async convert(reading: number | undefined): Promise<Uint8Array<ArrayBuffer>> {
    return convertModel(readable(await fromAnyBlob(this.file, 'model')), reading) as Uint8Array<ArrayBuffer>;
  }
}
