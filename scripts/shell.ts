import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** Runs a program in view, and ends this script if it fails. */
export function run(program: string, args: string[], env: NodeJS.ProcessEnv = {}): void {
  const { status, error } = spawnSync(program, args, { stdio: 'inherit', env: { ...process.env, ...env } });
  if (status !== 0) fail(`"${[program, ...args].join(' ')}" failed${error ? `: ${error.message}` : ''}`);
}

/** A program's output, or undefined if it is missing or fails. */
export function outputOf(program: string, args: string[]): string | undefined {
  const { status, stdout } = spawnSync(program, args, { encoding: 'utf8' });
  return status === 0 ? stdout.trim() : undefined;
}

/** Runs the command of an installed npm package by its script, which works without a shell on every system. */
export function runPackage(script: string, args: string[]): void {
  run(process.execPath, [join('node_modules', script), ...args]);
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
