import { spawn, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { getPriority, setPriority } from 'node:os';
import { delimiter, join } from 'node:path';

/** Runs a program in view, and ends this script if it fails. */
export function run(program: string, args: string[], env: NodeJS.ProcessEnv = {}): void {
  const { status, error } = spawnSync(program, args, { stdio: 'inherit', env: { ...process.env, ...env } });
  if (status !== 0) fail(`"${[program, ...args].join(' ')}" failed${error ? `: ${error.message}` : ''}`);
}

export type Command = [program: string, ...args: string[]];

/** Runs a program and holds its output until it ends, so that others can run beside it without their lines mixing. */
export function runHeld(
  [program, ...args]: Command,
  env: NodeJS.ProcessEnv = {},
  priority?: number,
): Promise<{ passed: boolean; output: string }> {
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'], env: { ...process.env, ...env } });
  // Only root may raise a priority, so one that is lower already stays.
  if (child.pid && priority) setPriority(child.pid, Math.max(priority, getPriority()));
  const chunks: Buffer[] = [];
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk: Buffer) => chunks.push(chunk));
  child.on('error', ({ message }) => chunks.push(Buffer.from(message)));
  return new Promise((resolve) => {
    child.on('close', (status) => resolve({ passed: status === 0, output: Buffer.concat(chunks).toString() }));
  });
}

/** Runs a program out of view. If it fails, the error carries everything that it printed. */
export async function runQuietly(command: Command, env: NodeJS.ProcessEnv = {}, priority?: number): Promise<void> {
  const { passed, output } = await runHeld(command, env, priority);
  if (!passed) throw new Error(`${output}\n"${command.join(' ')}" failed`);
}

/** A program's output, or undefined if it is missing or fails. */
export function outputOf(program: string, args: string[]): string | undefined {
  const { status, stdout } = spawnSync(program, args, { encoding: 'utf8' });
  return status === 0 ? stdout.trim() : undefined;
}

/** The command of an installed npm package, named by its script, which works without a shell on every system. */
export function packageCommand(script: string, ...args: string[]): Command {
  return [process.execPath, join('node_modules', script), ...args];
}

/** The first of these programs that is on the PATH or, for a full path, exists. */
export function findProgram(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const places = (name: string): string[] =>
    /[\\/]/.test(name) ? [name] : folders.flatMap((folder) => [join(folder, name), join(folder, `${name}.exe`)]);
  return names.flatMap(places).find((path) => existsSync(path));
}

export function putFirstOnPath(folder: string): void {
  process.env.PATH = `${folder}${delimiter}${process.env.PATH ?? ''}`;
}

export function fail(message: string): never {
  console.error(`\n${message}`);
  process.exit(1);
}

/** Ends this script with an error's message alone. When another program has failed, our stack would only hide why. */
export function failWith(error: unknown): never {
  fail(error instanceof Error ? error.message : String(error));
}
