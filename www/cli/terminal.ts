// Whatever the commands say goes through here, so that no name from a file can steer the terminal.
import { ignore } from '../engine/lifetime.ts';
import { printable, UNPRINTABLE } from '../engine/printable.ts';

export function print(...lines: string[]): void {
  process.stdout.write(lines.map((line) => `${printable(line)}\n`).join(''));
}

export function printJson(value: object): void {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  print(JSON.stringify(value).replace(UNPRINTABLE, escape));
}

/** One line on standard error. */
export function tell(message: string): void {
  process.stderr.write(`rbm-lab: ${printable(message)}\n`);
}

export function surviveClosedStreams(): void {
  // A reader such as `head` may stop early, which is no failure.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));
  // Progress that nobody can read is no reason to stop the work.
  process.stderr.on('error', ignore);
}

/** A path as a shell would take it, for a command that the user can copy. */
export function quoted(path: string): string {
  return /^[\p{L}\p{N}_./:\\-]+$/u.test(path) ? path : `'${path.replaceAll("'", String.raw`'\''`)}'`;
}
