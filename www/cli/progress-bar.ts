const WIDTH = 28;

/** On standard error. A terminal gets one line, redrawn; a log gets a line for each tenth. */
export class ProgressBar {
  private tenthsLogged = 0;

  show(share: number, note: string): void {
    const filled = Math.round(share * WIDTH);
    const percent = String(Math.floor(share * 100)).padStart(3);
    const line = `[${'#'.repeat(filled)}${'-'.repeat(WIDTH - filled)}] ${percent}%  ${note}`;
    if (process.stderr.isTTY) {
      process.stderr.write(`\r${line.slice(0, (process.stderr.columns || 80) - 1)}\x1b[K`);
    } else if (Math.floor(share * 10) > this.tenthsLogged) {
      this.tenthsLogged = Math.floor(share * 10);
      process.stderr.write(`${line}\n`);
    }
  }

  clear(): void {
    if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
    this.tenthsLogged = 0;
  }
}
