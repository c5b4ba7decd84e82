// Checks the user's own Rust, and has rustup add the parts that it lacks.
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fail, findProgram, outputOf, run } from './shell.ts';

/** What is installed here is shared by every clone. */
export const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'rbm-lab');
export const WASM_TARGET = 'wasm32-unknown-unknown';

export function setUpToolchain(): void {
  checkVersion();
  if (hasWasmTarget()) return;
  if (findProgram('rustup')) run('rustup', ['target', 'add', WASM_TARGET]);
  // A system's own Rust can stand before rustup's on the PATH, and then rustup's target is of no use to it.
  if (!hasWasmTarget()) {
    fail(
      `${findProgram('rustc')} has no ${WASM_TARGET} target. Install the target in the way that you installed Rust,` +
        ' or put the Rust of rustup (https://rustup.rs) first on the PATH.',
    );
  }
}

export function setUpRustLinters(): void {
  if (['clippy', 'fmt'].every((command) => outputOf('cargo', [command, '--version']))) return;
  run('rustup', ['component', 'add', 'clippy', 'rustfmt']);
}

function checkVersion(): void {
  const oldest = /^rust-version = "(.+)"/m.exec(readFileSync('Cargo.toml', 'utf8'))?.[1] ?? '';
  const found = outputOf('cargo', ['--version'])?.split(' ')[1];
  if (!found) fail(`Building needs Rust ${oldest} or later, and no cargo answers. Install it from https://rustup.rs`);
  if (found.localeCompare(oldest, 'en', { numeric: true }) < 0) {
    fail(`Building needs Rust ${oldest} or later, and this is ${found}. With rustup, run "rustup update".`);
  }
}

function hasWasmTarget(): boolean {
  const folder = outputOf('rustc', ['--print', 'target-libdir', '--target', WASM_TARGET]);
  return folder !== undefined && existsSync(folder);
}
