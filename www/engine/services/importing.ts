import type { Corrections } from '../import/corrections.ts';
import { Importer, initSync, type DataPreview, type ImportedData } from '../import/module.ts';
import { readable, type OwnFile } from '../import/own-file.ts';

const REPORT_MILLISECONDS = 50;

export default class ImportingService {
  private importer: Importer | undefined;

  /** While this worker reads it cannot be asked anything, so it announces its progress on a channel. */
  constructor(
    module: WebAssembly.Module,
    private readonly files: OwnFile[],
    private readonly known: unknown,
    private readonly channelName: string,
  ) {
    initSync({ module });
  }

  parts(): string[] {
    return this.opened().parts();
  }

  preview(corrections: Corrections): DataPreview {
    return this.opened().preview(corrections, this.known);
  }

  finish(corrections: Corrections, withGrey: boolean): ImportedData {
    return this.opened().finish(corrections, this.known, withGrey);
  }

  private opened(): Importer {
    if (this.importer) return this.importer;
    const channel = new BroadcastChannel(this.channelName);
    let reported = performance.now();
    return (this.importer = new Importer(this.files.map(readable), (share) => {
      if (performance.now() - reported < REPORT_MILLISECONDS) return;
      reported = performance.now();
      channel.postMessage(share);
    }));
  }
}
