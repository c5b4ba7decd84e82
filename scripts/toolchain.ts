// Finds or installs what compiles Rust to WebAssembly. Installs go to the user's cache, so every clone shares them.
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fail, findProgram, outputOf, putFirstOnPath, run } from './shell.ts';

export const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'rbm-lab');
export const WASM_TARGET = 'wasm32-unknown-unknown';

const CONDA_TOOLCHAIN = join(CACHE, 'toolchain');
const CONDA_PACKAGES = ['rust=1.96', `rust-std-${WASM_TARGET}=1.96`, 'wasm-pack', 'binaryen', 'geckodriver'];

export interface Toolchain {
  /** With rustup, wasm-pack downloads its own helpers. Without, nothing can be assumed to download. */
  wasmPackMode: 'normal' | 'no-install';
}

export function setUpToolchain(): Toolchain {
  // conda-forge has every tool, whereas wasm-pack's own downloads fail on a closed network even where rustup's work.
  const usesConda = hasCondaToolchain() || (process.platform !== 'win32' && findProgram('micromamba'));
  if (!usesConda) {
    if (!rustupProvidesTarget()) {
      fail(`Building needs Rust with the ${WASM_TARGET} target. Install rustup (https://rustup.rs) or micromamba.`);
    }
    putFirstOnPath(join(CACHE, 'wasm-pack', 'bin'));
    if (!findProgram('wasm-pack')) cargoInstall('wasm-pack', 'wasm-pack', []);
    return { wasmPackMode: 'normal' };
  }
  if (!hasCondaToolchain()) installCondaToolchain();
  // First, or cargo would silently take rustup's rustc, which lacks the target.
  putFirstOnPath(join(CONDA_TOOLCHAIN, 'bin'));
  setUpWasmBindgen();
  return { wasmPackMode: 'no-install' };
}

function hasCondaToolchain(): boolean {
  return [join('bin', 'wasm-pack'), join('lib', 'rustlib', WASM_TARGET)].every((part) =>
    existsSync(join(CONDA_TOOLCHAIN, part)),
  );
}

function rustupProvidesTarget(): boolean {
  const installed = outputOf('rustup', ['target', 'list', '--installed']);
  if (installed === undefined) return false;
  if (installed.includes(WASM_TARGET)) return true;
  console.log(`Installing Rust's ${WASM_TARGET} target with rustup`);
  return outputOf('rustup', ['target', 'add', WASM_TARGET]) !== undefined;
}

function installCondaToolchain(): void {
  console.log(`Installing ${CONDA_PACKAGES.join(', ')} into ${CONDA_TOOLCHAIN}`);
  run('micromamba', ['create', '--yes', '--quiet', '-p', CONDA_TOOLCHAIN, '-c', 'conda-forge', ...CONDA_PACKAGES]);
}

/** Its version must be the library's exactly. */
function setUpWasmBindgen(): void {
  const version = /name = "wasm-bindgen"\r?\nversion = "(.+)"/.exec(readFileSync('Cargo.lock', 'utf8'))?.[1];
  if (!version) fail('Cargo.lock does not list wasm-bindgen.');
  const folder = `wasm-bindgen-${version}`;
  putFirstOnPath(join(CACHE, folder, 'bin'));
  if (outputOf('wasm-bindgen', ['--version']) !== `wasm-bindgen ${version}`) {
    cargoInstall('wasm-bindgen-cli', folder, ['--version', version]);
  }
}

function cargoInstall(crate: string, folder: string, args: string[]): void {
  const root = join(CACHE, folder);
  console.log(`Installing ${crate} into ${root} (a few minutes, once)`);
  // These tools run for a second; optimizing them would take minutes.
  run('cargo', ['install', crate, '--root', root, ...args], { CARGO_PROFILE_RELEASE_OPT_LEVEL: '0' });
}
