import { printable } from '../engine/printable.ts';

const WIDTH = 28;
const PATIENCE_MILLISECONDS = 2000;

/** On standard error. A terminal gets one line, redrawn; a log gets a line for each tenth, and one soon after the start. */
export class ProgressBar {
  private tenthsLogged = 0;
  private firstLineDue = performance.now() + PATIENCE_MILLISECONDS;

  show(share: number, note: string): void {
    const filled = Math.round(share * WIDTH);
    const percent = String(Math.floor(share * 100)).padStart(3);
    const line = `[${'#'.repeat(filled)}${'-'.repeat(WIDTH - filled)}] ${percent}%  ${printable(note)}`;
    if (process.stderr.isTTY) {
      process.stderr.write(`\r${line.slice(0, (process.stderr.columns || 80) - 1)}\x1b[K`);
    } else if (Math.floor(share * 10) > this.tenthsLogged || performance.now() > this.firstLineDue) {
      this.firstLineDue = Infinity;
      this.tenthsLogged = Math.floor(share * 10);
      process.stderr.write(`${line}\n`);
    }
  }

  /** The next line is logged even if it is not a new tenth. */
  announce(): void {
    this.firstLineDue = 0;
  }

  clear(): void {
    if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
    this.tenthsLogged = 0;
  }
}

export async function withProgressBar<T>(
  note: string,
  work: (watching: { onProgress: (share: number) => void }) => Promise<T>,
): Promise<T> {
  const bar = new ProgressBar();
  return work({ onProgress: (share) => bar.show(share, note) }).finally(() => bar.clear());
}
